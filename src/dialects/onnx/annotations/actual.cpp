#include "dialects/onnx/annotations/actual.h"

#include <algorithm>

#include "dialects/onnx/annotations/structure.h"
#include "dim/symbols.h"
#include "graph/build.h"
#include "graph/nesting.h"

namespace shapeproof::core::onnx {
namespace {

/// The condition that `test` gives for whichever case applies.
template <class Test>
Cond in_its_case(const ValueInfo& value, const Test& test) {
    if (value.cases.empty()) return value.tensor.ranked ? test(value.tensor.dims) : Cond(false);
    Cond result = in_its_case(*value.cases.back().value, test);
    for (auto option = value.cases.rbegin() + 1; option != value.cases.rend(); ++option)
        result = (option->condition && in_its_case(*option->value, test)) || (!option->condition && result);
    return result;
}

std::optional<Dim> count_of(const ValueInfo& value) {
    if (value.cases.empty()) return value.tensor.ranked ? std::optional(product(value.tensor.dims)) : std::nullopt;
    std::optional<Dim> count;
    for (auto option = value.cases.rbegin(); option != value.cases.rend(); ++option) {
        const std::optional<Dim> own = count_of(*option->value);
        if (!own) return std::nullopt;
        count = count ? select(option->condition, *own, *count) : own;
    }
    return count;
}

}  // namespace

bool ActualShapes::always(Cond condition) {
    if (condition.formula() == nullptr) return condition.is_true();
    const auto [entry, is_new] = proved_.try_emplace(condition.formula());
    if (is_new) {
        const Cond open = analysed_.facts().simplify(with_equal_counts(condition));
        entry->second = open.is_true() || (!open.is_false() && proves_(open));
    }
    return entry->second;
}

/// Indexing two tensors with one mask gives two NonZero nodes, each with a symbol of its own for the same count.
Cond ActualShapes::with_equal_counts(Cond condition) {
    if (!summary_of(condition).has(SymbolKind::data)) return condition;
    if (equal_counts_) return (*equal_counts_)(condition);
    Substitution& counts = equal_counts_.emplace();
    const Graph& graph = analysed_.graph();
    std::unordered_map<ValueId, Dim> first_counts;
    for (const NodeId id : graph.blocks[0].nodes) {
        const Node& node = graph.nodes[id];
        if (!is_standard(graph.operators[node.op], {"NonZero"}) || node.inputs.size() != 1 ||
            node.outputs.size() != 1 || node.outputs[0] == absent)
            continue;
        const Shape& dims = analysed_.stored(node.outputs[0]).tensor.dims;
        const Atom* count = dims.size() == 2 ? atom_of(dims[1]) : nullptr;
        if (count != nullptr && count->is_symbol() && count->symbol_kind == SymbolKind::data)
            counts.set(*count, first_counts.try_emplace(node.inputs[0], dims[1]).first->second);
    }
    return counts(condition);
}

void ActualShapes::read_guards() {
    const Graph& graph = analysed_.graph();
    skipped_.assign(graph.blocks.size(), true);
    skipped_[0] = false;
    for (const Constraint& said : analysed_.log().constraints()) {
        if (said.kind == Constraint::Kind::skipped) skipped_[said.block] = skipped_[said.block] && said.condition;
    }
    // A block has a higher number than the one that holds it.
    for (BlockId block = 0; block < graph.blocks.size(); ++block) {
        for (const NodeId id : graph.blocks[block].nodes) {
            const Node& node = graph.nodes[id];
            if (graph.operators[node.op].version == function_call) skipped_[blocks_of(node)[0]] = skipped_[block];
        }
    }
}

Cond ActualShapes::skipped(BlockId block) {
    if (block == 0) return false;
    if (skipped_.empty()) read_guards();
    return skipped_[block];
}

bool ActualShapes::is_comparable(ValueId id) {
    const ValueInfo& value = analysed_.stored(id);
    if (analysed_.is_unreached(value) || !value.is_tensor() || skipped(analysed_.graph().values[id].block).is_true())
        return false;
    const auto is_unknown = [](Dim dim) { return summary_of(dim).has(SymbolKind::unknown); };
    const bool is_open = value.tensor.ranked ? std::ranges::any_of(value.tensor.dims, is_unknown) : value.cases.empty();
    return !is_open || !analysed_.log().has_unknown();
}

Cond ActualShapes::has_rank(ValueId id, Int rank) {
    return in_its_case(of(id), [&](const Shape& dims) { return Cond(dims.count() == rank); });
}

Cond ActualShapes::has_size(ValueId id, Int rank, Int axis, Dim size) {
    return in_its_case(of(id), [&](const Shape& dims) { return dims.count() == rank ? dims[axis] == size : false; });
}

std::optional<Dim> ActualShapes::size_of(ValueId id, Int rank, Int axis) {
    const auto size_in = [&](const Tensor& tensor) {
        return tensor.ranked && tensor.rank() == rank ? std::optional(tensor.dims[axis]) : std::nullopt;
    };
    const ValueInfo& value = of(id);
    for (const Case& option : value.cases) {
        const std::optional<Dim> size = size_in(option.value->tensor);
        if (size && always(has_size(id, rank, axis, *size))) return size;
    }
    return size_in(value.tensor);
}

std::optional<Shape> ActualShapes::factors_of(ValueId id) {
    const ValueInfo& value = of(id);
    if (value.tensor.ranked) return value.tensor.dims;
    const std::optional<Dim> count = count_of(value);
    return count ? std::optional(Shape{*count}) : std::nullopt;
}

/// Products are hard to reason about and to read, so they are the last resort.
Cond ActualShapes::fits_into(const Shape& needed, const Shape& buffer) {
    Shape own;
    Shape others = buffer;
    Cond is_empty = false;
    for (const Dim dim : needed) {
        if (!always(dim >= 1)) is_empty = is_empty || dim == 0;
        const auto shared = std::ranges::find_if(others, [&](Dim other) { return other.is(dim); });
        if (shared != others.end())
            others.erase(shared);
        else
            own.push_back(dim);
    }
    if (own.size() == others.size() && own.size() > 1) {
        bool shrinks = true;
        bool grows = true;
        for (Int i = 0; i < own.count(); ++i) {
            shrinks = shrinks && always(own[i] <= others[i]);
            grows = grows && always(own[i] >= others[i]);
        }
        if (shrinks) return true;
        if (grows) return is_empty || same_dims(own, others);
    }
    return is_empty || product(own) <= product(others);
}

}  // namespace shapeproof::core::onnx
