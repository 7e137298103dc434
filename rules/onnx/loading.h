#pragma once

#include <string>

#include "op/op.h"

// ONNX Runtime infers shapes when it loads a model, and refuses the model where that fails, though the kernels might
// run. A second pass over the graph, with the rules in inference/, finds where it does.
namespace shapeproof::core::onnx {

std::string only_on_loading(const char* words);

/// For what the spec asks and the kernel doesn't, so that it matters only where the runtime can see it on loading.
template <class... Dims>
void check_on_loading(Op& op, bool holds, Phrase phrase, Dims... shown) {
    if (holds) return;
    const std::string words = only_on_loading(phrase.text);
    op.require_portable(false, Phrase(words.c_str(), phrase.file, phrase.line), shown...);
    op.require_on_loading(false, words.c_str(), shown...);
}

/// The kernels that join tensors pass over an empty one, but its constant dims are compared on loading.
void check_joined_on_loading(Op& op, const List<const Tensor*>& parts, Int joined_axis);

}  // namespace shapeproof::core::onnx
