#include "dialects/onnx/annotations/propagation.h"

#include <algorithm>

#include "rules/onnx/operands.h"

namespace shapeproof::core::onnx {
namespace {

using Numbers = Propagation::Numbers;

constexpr int follows_lists_since = 13;
constexpr int computes_on_lists_since = 14;

std::optional<Numbers> computed(const Operator& op, const Numbers& a, const Numbers& b) {
    const Int count = std::max(a.entries.count(), b.entries.count());
    if (a.is_scalar != b.is_scalar || (!a.is_scalar && (op.version < computes_on_lists_since || op.type == "Div")) ||
        (a.entries.size() != b.entries.size() && std::min(a.entries.size(), b.entries.size()) != 1))
        return std::nullopt;
    Numbers result{.is_scalar = a.is_scalar};
    for (Int i = 0; i < count; ++i) {
        const Dim x = a.entries[i % a.entries.count()];
        const Dim y = b.entries[i % b.entries.count()];
        if (op.type == "Add" || op.type == "Sub")
            result.entries.push_back(op.type == "Add" ? x + y : x - y);
        else
            result.entries.push_back(op.type == "Mul" ? x * y : trunc_div(x, y));
    }
    return result;
}

std::optional<Numbers> picked(const Numbers& list, const Tensor& indices) {
    if (list.is_scalar || !indices.elements || indices.elements->size() != 1) return std::nullopt;
    const Int index = (*indices.elements)[0].offset();
    if (index < -list.entries.count() || index >= list.entries.count()) return std::nullopt;
    return Numbers{{list.entries[index]}, true};
}

}  // namespace

const Numbers* Propagation::find(ValueId id) const {
    const auto found = numbers_.find(id);
    return found != numbers_.end() ? &found->second : nullptr;
}

const Numbers* Propagation::follow(ValueId id, const Tensor& inferred, Engine& loaded) {
    const NodeId producer = structure_.graph().values[id].producer;
    if (producer == absent) return nullptr;
    std::optional<Numbers> numbers;
    if (!structure_.is(producer, {"Shape"}))
        numbers = result_of(producer, loaded);
    else if (inferred.elements && is_fixed(inferred))
        numbers = {*inferred.elements};
    if (!numbers || numbers->entries.empty() || numbers->entries.count() > limits::tracked_integers) return nullptr;
    return &(numbers_[id] = std::move(*numbers));
}

std::optional<Numbers> Propagation::result_of(NodeId id, Engine& loaded) const {
    const Graph& graph = structure_.graph();
    const Node& node = graph.nodes[id];
    const Operator& op = graph.operators[node.op];
    // A subgraph doesn't see what was followed outside it.
    const auto operand = [&](std::size_t index) {
        const ValueId input = index < node.inputs.size() ? node.inputs[index] : absent;
        return input != absent && graph.values[input].block == structure_.block_of(id) ? find(input) : nullptr;
    };
    const Numbers* first = operand(0);
    if (first == nullptr) return std::nullopt;
    if (is_standard(op, {"Add", "Sub", "Mul", "Div"}))
        return operand(1) != nullptr ? computed(op, *first, *operand(1)) : std::nullopt;
    if (is_standard(op, {"Gather"}) && node.inputs.size() == 2 && node.inputs[1] != absent &&
        structure_.is_literal(node.inputs[1]))
        return picked(*first, loaded.stored(node.inputs[1]).tensor);
    if (op.version < follows_lists_since) return std::nullopt;
    if (is_standard(op, {"Unsqueeze"})) return Numbers{first->entries};
    if (first->is_scalar) return std::nullopt;
    if (is_standard(op, {"Squeeze"})) return Numbers{first->entries, first->entries.size() == 1};
    if (is_standard(op, {"Size"})) return Numbers{{product(first->entries)}, true};
    if (!is_standard(op, {"Cast", "Concat"})) return std::nullopt;
    Numbers all;
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        if (operand(i) == nullptr || operand(i)->is_scalar) return std::nullopt;
        all.entries.append(operand(i)->entries);
    }
    return all;
}

}  // namespace shapeproof::core::onnx
