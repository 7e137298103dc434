#include "repair/padded_axes.h"

#include <algorithm>

#include "dim/symbols.h"

namespace shapeproof::core::repair {

PaddedAxes::PaddedAxes(Oracle& oracle, Symbols padded, const Point& point)
    : oracle_(oracle), padded_(std::move(padded)), at_(point) {
    const Graph& graph = oracle.graph();
    Marks all;
    for (const Atom* symbol : padded_) all.push_back({symbol});
    for (const ValueId input : graph.blocks[0].inputs) {
        for (Int axis = 0; axis < tensor(input).dims.count(); ++axis) add(input, axis, all);
    }
    const Flows flows(graph);
    for (const NodeId id : graph.blocks[0].nodes) {
        const Node& node = graph.nodes[id];
        const AxisFlow flow = flows.of(id, *this);
        if (flow.kind == AxisFlow::Kind::regroups) regroup(node.inputs[0], node.outputs[0]);
        for (Int index = 0; index < std::min(flow.results.count(), std::ssize(node.outputs)); ++index) {
            const ValueId result = node.outputs[static_cast<std::size_t>(index)];
            for (Int axis = 0; result != absent && axis < tensor(result).dims.count(); ++axis) {
                const Int label = AxisFlow::label(flow.results, index, axis);
                if (label == across) add(result, axis, across_axis(node, flow, result, axis));
                for (Int i = 0; i < std::ssize(node.inputs); ++i) {
                    if (const std::optional<Int> source = AxisFlow::axis_of(flow.operands, i, label))
                        add(result, axis, marks_of(node.inputs[static_cast<std::size_t>(i)], *source));
                }
            }
        }
    }
}

bool PaddedAxes::follows(ValueId value, Int axis, const Atom& symbol) const {
    return std::ranges::count(marks_of(value, axis), Mark{&symbol}) > 0;
}

PaddedAxes::Marks PaddedAxes::marks_of(ValueId value, Int axis) const {
    const auto found = marks_.find({value, axis});
    return found != marks_.end() ? found->second : Marks();
}

/// Keeps those of the marks whose symbols the axis depends on.
void PaddedAxes::add(ValueId value, Int axis, const Marks& marks) {
    if (marks.empty()) return;
    const Symbols symbols = symbols_in(tensor(value).dims[axis]);
    for (const Mark& mark : marks) {
        if (std::ranges::count(symbols, mark.symbol) > 0 && std::ranges::count(marks_of(value, axis), mark) == 0)
            marks_[{value, axis}].push_back(mark);
    }
}

bool PaddedAxes::is_padded(Dim dim) const {
    const Symbols symbols = symbols_in(dim);
    return std::ranges::find_first_of(symbols, padded_) != symbols.end();
}

/// A regrouping keeps the number of runs in the whole tensor.
void PaddedAxes::regroup(ValueId operand, ValueId result) {
    const auto rows_before = [&](ValueId value, Int axis) {
        const Dim rows = product(tensor(value).dims.slice(0, axis));
        const Wide count = summary_of(rows).inputs_only() ? at_.value(rows).value_or(0) : 0;
        return count <= INT32_MAX ? static_cast<Int>(count) : 0;
    };
    for (Int from = 0; from < tensor(operand).dims.count(); ++from) {
        for (const Mark& mark : marks_of(operand, from)) {
            const Int runs = rows_before(operand, from) * mark.runs;
            for (Int to = 0; to < tensor(result).dims.count(); ++to) {
                const Int rows = rows_before(result, to);
                const Int next = rows_before(result, to + 1);
                if (rows > 0 && runs >= rows && runs < next && runs % rows == 0 && next % runs == 0)
                    add(result, to, {{mark.symbol, runs / rows}});
            }
        }
    }
}

/// For an axis along which the node works.
PaddedAxes::Marks PaddedAxes::across_axis(const Node& node, const AxisFlow& flow, ValueId result, Int axis) {
    if (node.inputs.empty() || AxisFlow::label(flow.operands, 0, axis) != across) return {};
    Marks marks = marks_of(node.inputs[0], axis);
    switch (flow.kind) {
        case AxisFlow::Kind::plain:
        case AxisFlow::Kind::pools:
        case AxisFlow::Kind::resizes:
            if (!marks.empty() && !tensor(result).dims[axis].is(tensor(node.inputs[0]).dims[axis]))
                std::erase_if(marks, [](const Mark& mark) { return mark.runs != 1; });
            return marks;
        case AxisFlow::Kind::slices: {
            const Int entry = std::ranges::find(flow.axes, axis) - flow.axes.begin();
            const bool keeps_order =
                flow.steps[entry].constant().value_or(0) > 0 && flow.starts[entry].constant().value_or(-1) >= 0;
            return keeps_order ? marks : Marks();
        }
        case AxisFlow::Kind::joins: {
            const auto has_padding = [&](ValueId part) { return is_padded(tensor(part).dims[axis]); };
            const bool only_last = std::none_of(node.inputs.begin(), node.inputs.end() - 1, has_padding);
            return only_last ? marks_of(node.inputs.back(), axis) : Marks();
        }
        default: return {};
    }
}

}  // namespace shapeproof::core::repair
