#include "rules/onnx/contrib/decoding.h"
#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/values/contents.h"
#include "rules/values/real.h"

// Text generation as one op. This file has the operands and results; decoding.cpp runs the subgraphs.
namespace shapeproof::core::onnx {
namespace {

constexpr Int longest_beam_search = 4096;
constexpr Int longest_greedy_search = 16384;
constexpr Int most_beams = 128;

enum class ModelType : std::uint8_t { decoder, text_to_text, audio_to_text };

Dim search_setting(Op& op, Int index, Phrase name) {
    require_single(op, index, name);
    return op.scalar(index);
}

void require_lengths(Op& op, const Search& search, Int longest) {
    op.require(search.batch >= 1 || op.type() == "Sampling", "the batch must not be empty");
    op.require(search.prompt >= 1, "the prompt must not be empty");
    op.require(search.max_length > search.prompt, "max_length is {}, which leaves no room after a prompt of {}",
               search.max_length, search.prompt);
    op.require(search.max_length <= longest, "max_length is {}, but the runtime allows at most {}", search.max_length,
               longest);
    require_single(op, 2, "min_length");
}

/// The penalty and the three masks, which come in this order.
void require_filters(Op& op, const Search& search, Int penalty) {
    if (op.has_input(penalty) && op.input(penalty).reals && !op.input(penalty).reals->empty()) {
        op.require(real_compare(op, RealOrder::greater, op.input(penalty).reals->front(), {}),
                   "repetition_penalty must be positive");
    }
    require_shape(op, penalty + 1, {search.vocabulary}, "vocab_mask");
    require_shape(op, penalty + 2, {search.batch, search.vocabulary}, "prefix_vocab_mask");
    if (!op.has_input(penalty + 3)) return;
    op.require(same_dims(op.shape(penalty + 3), op.shape(0)), "attention_mask must have the shape of the input");
}

void output_tokens(Op& op, Shape shape) {
    Tensor tokens(ElementType::i32, std::move(shape));
    tokens.origin = Origin::data;
    op.output(0, std::move(tokens));
}

void greedy_search(Op& op) {
    op.require(op.integer("model_type", 0) == 0, "only a beam search can have an encoder, so model_type must be 0");
    const Shape& ids = op.shape(0, 2);
    const Search search{ids[0], 1, ids[1], search_setting(op, 1, "max_length"), vocabulary_size(op)};
    require_lengths(op, search, longest_greedy_search);
    require_filters(op, search, 3);
    require_shape(op, 7, {search.batch, search.vocabulary}, "presence_mask");
    output_tokens(op, {search.batch, search.max_length});
    op.output(1, Shape{search.batch, search.vocabulary}, ElementType::f32);
    decode_prompt(op, search);
}

/// The tokens that Whisper's decoder starts with.
Tensor first_tokens(Op& op, Dim batch) {
    constexpr Int decoder_input_ids = 10;
    if (op.has_input(decoder_input_ids)) {
        require_shape(op, decoder_input_ids, {batch, op.shape(decoder_input_ids, 2)[1]}, "decoder_input_ids");
        return op.input(decoder_input_ids);
    }
    const Int token = op.integer("decoder_start_token_id", -1);
    op.require(token >= 0, "there must be decoder_input_ids or a decoder_start_token_id");
    return expanded(integer_tensor(ElementType::i32, {}, {token}), {batch, 1});
}

void beam_search(Op& op) {
    const Int number = op.integer("model_type", 0);
    const bool is_whisper = op.type() == "WhisperBeamSearch";
    op.require(is_whisper ? number == 2 : number == 0 || number == 1,
               "model_type must be 0 or 1 for BeamSearch and 2 for WhisperBeamSearch, but is {}", number);
    const auto model = static_cast<ModelType>(number);
    const Shape& x = op.shape(0, is_whisper ? 3 : 2);
    const Tensor start = is_whisper ? first_tokens(op, x[0]) : Tensor();
    const Dim prompt = is_whisper ? start.dims[1] : model == ModelType::decoder ? x[1] : 1;
    const Search search{x[0], search_setting(op, 3, "num_beams"), prompt, search_setting(op, 1, "max_length"),
                        vocabulary_size(op)};
    const Dim returned = search_setting(op, 4, "num_return_sequences");
    require_lengths(op, search, longest_beam_search);
    op.require(search.beams >= 1 && search.beams <= most_beams, "num_beams must be from 1 to {}, but is {}", most_beams,
               search.beams);
    op.require(returned >= 1 && returned <= search.beams, "num_return_sequences must be from 1 to {}, but is {}",
               search.beams, returned);
    op.require(search.vocabulary >= 2, "a beam search needs a vocabulary of two tokens at least");
    op.require(op.has_input(2), "the runtime's beam search needs min_length, though the spec doesn't");
    require_single(op, 5, "length_penalty");
    require_filters(op, search, 6);

    const ElementType scores = op.has_input(5) ? op.input(5).type : ElementType::f32;
    output_tokens(op, {search.batch, returned, search.max_length});
    op.output(1, Shape{search.batch, returned}, scores);
    op.output(2, Shape{search.max_length - prompt, search.batch, search.beams, search.vocabulary}, scores);
    op.output(4, Shape{search.batch}, scores);
    if (op.has_output(3) || op.flag("decoder_output_cross_qk") || op.has_input(13)) {
        op.give_up("Whisper's cross attention scores and extra decoding ids are not modelled");
    }
    switch (model) {
        case ModelType::decoder: return decode_prompt(op, search);
        case ModelType::text_to_text: return decode_text(op, search);
        case ModelType::audio_to_text: return decode_audio(op, search, start);
    }
}

}  // namespace

void register_searches(Registry& registry) {
    registry.add(microsoft, {"BeamSearch", "WhisperBeamSearch"}, 1, beam_search).pure();
    registry.add(microsoft, "GreedySearch", 1, greedy_search).pure();
    registry.add(microsoft, "Sampling", 1, greedy_search);
}

}  // namespace shapeproof::core::onnx
