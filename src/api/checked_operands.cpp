#include "api/checked_operands.h"

#include <algorithm>

#include "dim/symbols.h"

namespace shapeproof::core {
namespace {

using CheckedOperands = std::vector<CheckedOperand>;

/// The numbers in a message.
struct Mentions {
    std::vector<Dim> sizes;
    /// For "axis {} is".
    std::optional<Int> axis;
};

Mentions mentions_in(const Constraint& constraint) {
    Mentions found;
    const std::string_view text = constraint.text;
    std::size_t at = 0;
    for (const Dim dim : constraint.shown) {
        at = text.find("{}", at);
        if (at == std::string_view::npos) break;
        const std::string_view before = text.substr(0, at);
        at += 2;
        const auto follows = [&](std::string_view words) { return before.ends_with(words); };
        const bool is_no_size = follows("axis ") || follows("entry ") || follows("input ") || follows("rank ") ||
                                follows("ranks ") || follows("ranks {} and ");
        if (!dim.is_constant() || !is_no_size) {
            found.sizes.push_back(dim);
        } else if (follows("axis ") && text.substr(at).starts_with(" is")) {
            found.axis = dim.offset();
        }
    }
    return found;
}

CheckedOperands all_operands(const Constraint& constraint, Engine& engine) {
    const Graph& graph = engine.graph();
    const std::span<const ValueId> inputs = graph.nodes[constraint.node].inputs;
    // A constraint keeps only its first operands, and a subgraph's values only what its last run gave.
    const bool is_top_level = graph.blocks[0].nodes[constraint.position] == constraint.node;
    CheckedOperands operands;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (inputs[i] == absent) continue;
        const ValueInfo* value = i < constraint.inputs.size() ? constraint.inputs[i] : nullptr;
        if (value == nullptr && is_top_level) value = &engine.stored(inputs[i]);
        if (value != nullptr) operands.push_back({i, value});
    }
    return operands;
}

Dim dim_at(const CheckedOperand& operand, std::size_t axis) {
    return operand.value->tensor.dims[static_cast<Int>(axis)];
}

/// Adds the axes for which `is_meant(dim, axis)` holds, and returns whether there are any. `axis` is counted as in a
/// broadcast of all the operands.
template <class IsMeant>
bool mark_axes(CheckedOperands& operands, IsMeant is_meant) {
    std::size_t highest_rank = 0;
    for (const CheckedOperand& operand : operands)
        highest_rank = std::max(highest_rank, operand.value->tensor.dims.size());
    bool any = false;
    for (CheckedOperand& operand : operands) {
        const std::size_t rank = operand.value->tensor.dims.size();
        for (std::size_t axis = 0; axis < rank; ++axis) {
            if (!is_meant(dim_at(operand, axis), static_cast<Int>(axis + highest_rank - rank))) continue;
            any = true;
            if (std::ranges::count(operand.axes, axis) == 0) operand.axes.push_back(axis);
        }
    }
    return any;
}

void mark_mentioned(CheckedOperands& operands, const Constraint& constraint, Facts& facts) {
    const Mentions mentioned = mentions_in(constraint);
    const auto is_of_condition = [&](Dim dim, Int) {
        return std::ranges::any_of(symbols_in(dim),
                                   [&](const Atom* symbol) { return mentions(constraint.condition, *symbol); });
    };
    bool lacks_some = false;
    for (const Dim size : mentioned.sizes) {
        const auto is_on_axis = [&](Dim dim, Int axis) { return axis == mentioned.axis && dim.is(size); };
        const auto is_same = [&](Dim dim, Int) { return dim.is(size); };
        // The rule saw its operands as earlier requirements had simplified them.
        const auto is_equal = [&](Dim dim, Int) {
            return !dim.is_constant() && facts.simplify(dim).is(facts.simplify(size));
        };
        if (mark_axes(operands, is_on_axis) || mark_axes(operands, is_same) || mark_axes(operands, is_equal)) continue;
        lacks_some = lacks_some || !size.is_constant();
    }
    // Such a size is computed from dims, as a count of elements is.
    if (lacks_some) mark_axes(operands, is_of_condition);
}

CheckedOperands most_telling(CheckedOperands operands) {
    constexpr std::size_t most_operands = 8;
    const auto are_alike = [](const CheckedOperand& a, const CheckedOperand& b) {
        return a.axes == b.axes &&
               std::ranges::all_of(a.axes, [&](std::size_t axis) { return dim_at(a, axis).is(dim_at(b, axis)); }) &&
               a.value->tensor.dims.size() == b.value->tensor.dims.size();
    };
    CheckedOperands kept;
    CheckedOperands others;
    for (CheckedOperand& operand : operands) {
        const bool repeats = std::ranges::any_of(kept, [&](const auto& one) { return are_alike(one, operand); });
        (repeats ? others : kept).push_back(std::move(operand));
    }
    std::ranges::move(others, std::back_inserter(kept));
    kept.resize(std::min(kept.size(), most_operands));
    std::ranges::sort(kept, {}, &CheckedOperand::position);
    return kept;
}

}  // namespace

std::vector<CheckedOperand> checked_operands(const Constraint& constraint, Engine& engine) {
    if (constraint.node == absent) return {};
    CheckedOperands operands = all_operands(constraint, engine);
    mark_mentioned(operands, constraint, engine.facts());
    return most_telling(std::move(operands));
}

}  // namespace shapeproof::core
