#pragma once

#include <string>

#include "op/op.h"
#include "op/registry.h"

// ONNX Runtime infers shapes when it loads a model, and refuses the model where that fails, though the kernels might
// run. A second pass over the graph, with the file's own input shapes and the rules here, finds where it may.
namespace shapeproof::core::onnx {

/// These take the place of the usual rules in that pass. They forget what the runtime can't know before it runs.
const Registry& loading_rules();

/// Whether the node calls for that pass.
bool may_stop_loading(const Graph& graph, const Node& node);
/// The shapes from whose entries alone a TopK's `k` is computed, if any. Where all are static, the runtime takes that
/// list for a scalar.
std::vector<ValueId> shapes_behind_k(const Graph& graph, const Node& node);

/// Whether a Resize's `sizes` has a part that is sliced at computed bounds. The runtime folds no constants before it
/// infers, so it can't tell that part's length.
bool has_sizes_of_computed_length(const Graph& graph, const Node& node);

/// How the advice from `check_on_loading` starts. It too calls for the pass, where it counts as a requirement.
inline constexpr std::string_view load_check = "the runtime checks only on loading that ";

/// For what the spec asks and the kernel doesn't, so that it matters only where the runtime can see it on loading.
template <class... Dims>
void check_on_loading(Op& op, bool holds, Phrase phrase, Dims... shown) {
    if (holds) return;
    const std::string words = std::string(load_check) + phrase.text;
    op.require_portable(false, Phrase(words.c_str(), phrase.file, phrase.line), shown...);
    op.advise(false, words.c_str(), shown...);
}

/// The kernels that join tensors pass over an empty one, but its constant dims are compared on loading.
void check_joined_on_loading(Op& op, const List<const Tensor*>& parts, Int joined_axis);

}  // namespace shapeproof::core::onnx
