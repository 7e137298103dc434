#pragma once

#include "op/op.h"

// How the search ops run their subgraphs: once on the prompt, and then once for each new token until the contents say
// to stop. What only a later step requires is therefore a data condition.
namespace shapeproof::core::onnx {

struct Search {
    Dim batch;
    Dim beams;
    /// The tokens that each sequence starts with.
    Dim prompt;
    Dim max_length;
    Dim vocabulary;

    [[nodiscard]] Dim rows() const { return batch * beams; }
};

/// The vocabulary's size, as the attribute or the decoder's declared logits give it.
Dim vocabulary_size(Op& op);

/// A decoder alone, such as GPT-2.
void decode_prompt(Op& op, const Search& search);
/// An encoder of tokens and a decoder, such as T5 or BART.
void decode_text(Op& op, const Search& search);
/// An encoder of audio features and a decoder: Whisper. `start` holds the first tokens.
void decode_audio(Op& op, const Search& search, const Tensor& start);

}  // namespace shapeproof::core::onnx
