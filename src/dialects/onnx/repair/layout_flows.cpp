// Ops that only move or pick elements.
#include <algorithm>

#include "dialects/onnx/repair/flows.h"

namespace shapeproof::core::onnx::flows {
namespace {

// Layout.

AxisFlow measuring(const NodeView& /*view*/) { return {.kind = Kind::measures}; }

AxisFlow reshape(const NodeView& view) {
    return {.kind = view.has_input(1) ? Kind::regroups : Kind::unknown,
            .sizes = 1,
            .zero_copies = integer(view, "allowzero", 0) != 1};
}

AxisFlow flatten(const NodeView& view) {
    const Shape& dims = view.input(0).shape();
    const Int axis = integer(view, "axis", 1);
    return {.kind = Kind::regroups, .ends = {product(dims.slice(0, axis)), product(dims.from(axis))}};
}

AxisFlow squeeze(const NodeView& view) {
    Ints axes = axes_in(numbers(view, 1, "axes"), view.rank(0));
    const bool takes_all = axes.empty();
    for (Int axis = 0; takes_all && axis < view.rank(0); ++axis) {
        const Dim dim = view.input(0).dims[axis];
        if (dim.is(1) || view.values.at_export(dim) == 1) axes.push_back(axis);
    }
    AxisFlow flow = along(view, axes);
    flow.results = {without(flow.operands[0], axes)};
    return flow;
}

AxisFlow unsqueeze(const NodeView& view) {
    const Shape written = numbers(view, 1, "axes");
    Ints axes = axes_in(written, view.rank(0) + written.count());
    std::ranges::sort(axes);
    AxisFlow flow = each_element(view);
    for (const Int axis : axes) flow.results[0].insert_at(axis, across);
    return flow;
}

AxisFlow transpose(const NodeView& view) {
    AxisFlow flow = each_element(view);
    const Ints permutation = integers(view.node, "perm");
    std::ranges::reverse(flow.results[0]);
    if (!permutation.empty()) flow.results[0] = permutation;
    return flow;
}

AxisFlow expand(const NodeView& view) {
    const Int rank = std::max(view.rank(0), numbers(view, 1, "").count());
    return {.kind = Kind::expands,
            .operands = {counted(rank - view.rank(0), rank)},
            .results = {counted(0, rank)},
            .broadcasts = true,
            .sizes = 1};
}

AxisFlow tile(const NodeView& view) {
    const Shape repeats = numbers(view, 1, "");
    Ints axes;
    for (Int axis = 0; axis < view.rank(0); ++axis) {
        if (!repeats[axis].is(1) && !view.input(0).dims[axis].is(1)) axes.push_back(axis);
    }
    AxisFlow flow = along(view, axes, Kind::tiles);
    flow.sizes = 1;
    return flow;
}

AxisFlow filling(const NodeView& view) { return {.kind = view.has_input(0) ? Kind::fills : Kind::unknown, .sizes = 0}; }
AxisFlow range(const NodeView& view) {
    return {.kind = view.input_count() == 3 && view.has_input(0) && view.has_input(1) ? Kind::counts : Kind::unknown,
            .sizes = 1};
}

AxisFlow slice(const NodeView& view) {
    const Shape starts = numbers(view, 1, "starts");
    const Shape ends = numbers(view, 2, "ends");
    const Shape written = numbers(view, 3, "axes");
    const Ints axes = written.empty() ? counted(0, starts.count()) : axes_in(written, view.rank(0));
    const Shape steps = view.has_input(4) ? numbers(view, 4, "") : Shape(starts.size(), 1);
    Ints cut;
    for (Int i = 0; i < axes.count(); ++i) {
        if (!starts[i].is(0) || ends[i].constant().value_or(0) < INT32_MAX || !steps[i].is(1)) cut.push_back(axes[i]);
    }
    AxisFlow flow = along(view, cut, Kind::slices);
    flow.sizes = view.has_input(2) ? 2 : -1;
    flow.axes = axes;
    flow.starts = starts;
    flow.ends = ends;
    flow.steps = steps;
    return flow;
}

AxisFlow split(const NodeView& view) {
    AxisFlow flow = along(view, {axis_attribute(view, 0)}, Kind::splits);
    flow.sizes = view.has_input(1) ? 1 : -1;
    flow.ends = numbers(view, 1, "split");
    return flow;
}

AxisFlow concat(const NodeView& view) {
    AxisFlow flow = along(view, {axis_attribute(view, 0)}, Kind::joins);
    for (Int i = 1; i < view.input_count(); ++i) {
        if (view.rank(i) != view.rank(0)) return {};
        flow.operands.push_back(flow.results[0]);
    }
    return flow;
}

// Indexing.

AxisFlow gather(const NodeView& view) {
    const Int axis = axis_attribute(view, 0);
    AxisFlow flow = along(view, {axis}, Kind::picks);
    const Ints data = flow.operands[0];
    flow.operands.push_back(counted(data.count(), data.count() + view.rank(1)));
    flow.results = {joined(joined(data.slice(0, axis), flow.operands[1]), data.from(axis + 1))};
    return flow;
}

/// Off the axis, the positions may be shorter than the data, and then they pick too.
AxisFlow elementwise_positions(const NodeView& view, bool scatters) {
    if (view.rank(1) != view.rank(0)) return {};
    const Int axis = axis_attribute(view, 0);
    AxisFlow flow = along(view, {axis}, scatters ? Kind::plain : Kind::picks);
    Ints positions = counted(0, view.rank(0));
    if (scatters) {
        positions[axis] = across;
        flow.doubted = view.input(1).elements ? Ints{axis} : Ints();
        flow.doubt = "the node's positions are constants";
    } else {
        flow.results = {positions};
    }
    flow.operands.resize(scatters ? 3 : 2, positions);
    return flow;
}

AxisFlow gather_elements(const NodeView& view) { return elementwise_positions(view, false); }
AxisFlow scatter_elements(const NodeView& view) { return elementwise_positions(view, true); }

AxisFlow by_tuples(const NodeView& view, Int shared, bool scatters) {
    const Int rank = view.rank(0);
    const Int end = shared + view.input(1).shape()[-1].constant().value_or(rank + 1);
    if (shared < 0 || end > rank || end <= shared) return {};
    AxisFlow flow = along(view, counted(shared, end), Kind::picks);
    flow.has_tuples = true;
    const Ints tuples = joined(counted(0, shared), counted(rank, rank + view.rank(1) - 1 - shared));
    const Ints picked = joined(tuples, counted(end, rank));
    flow.operands.push_back(tuples);
    if (scatters) {
        flow.operands.push_back(picked);
    } else {
        flow.results = {picked};
    }
    return flow;
}

AxisFlow gather_nd(const NodeView& view) { return by_tuples(view, integer(view, "batch_dims", 0), false); }
AxisFlow scatter_nd(const NodeView& view) { return by_tuples(view, 0, true); }

AxisFlow one_hot(const NodeView& view) {
    AxisFlow flow = each_element(view);
    flow.results[0].insert_at(from_front(integer(view, "axis", -1), view.rank(0) + 1), across);
    return flow;
}

}  // namespace

void add_layout(FlowTable& table) {
    table.add(measuring, {"Shape", "Size"});
    table.add(reshape, {"Reshape"});
    table.add(flatten, {"Flatten"});
    table.add(squeeze, {"Squeeze"});
    table.add(unsqueeze, {"Unsqueeze"});
    table.add(transpose, {"Transpose"});
    table.add(expand, {"Expand"});
    table.add(tile, {"Tile"});
    table.add(filling, {"ConstantOfShape"});
    table.add(range, {"Range"});
    table.add(slice, {"Slice"});
    table.add(split, {"Split"});
    table.add(concat, {"Concat"});
    table.add(gather, {"Gather"});
    table.add(gather_elements, {"GatherElements"});
    table.add(scatter_elements, {"Scatter", "ScatterElements"});
    table.add(gather_nd, {"GatherND"});
    table.add(scatter_nd, {"ScatterND"});
    table.add(one_hot, {"OneHot"});
}

}  // namespace shapeproof::core::onnx::flows
