// Where each op takes its operands' axes.
#include <algorithm>
#include <numeric>

#include "dialects/onnx/repair/toolkit.h"

namespace shapeproof::core::onnx {
namespace {

using repair::across;
using repair::AxisFlow;
using repair::NodeView;
using Kind = AxisFlow::Kind;

// Reading a node.

const Attribute* attribute_of(const Node& node, std::string_view name, Attribute::Kind kind) {
    const auto found = std::ranges::find(node.attributes, name, &Attribute::name);
    return found != node.attributes.end() && found->kind == kind ? &*found : nullptr;
}

Ints integers(const Node& node, std::string_view name) {
    const Attribute* found = attribute_of(node, name, Attribute::Kind::integers);
    return found != nullptr ? Ints(found->as<Int>().begin(), found->as<Int>().end()) : Ints();
}

Int integer(const NodeView& view, std::string_view name, Int fallback) {
    const Attribute* found = attribute_of(view.node, name, Attribute::Kind::integers);
    return found != nullptr && found->count > 0 ? found->as<Int>()[0] : fallback;
}

std::string_view text(const NodeView& view, std::string_view name) {
    const Attribute* found = attribute_of(view.node, name, Attribute::Kind::strings);
    return found != nullptr && found->count > 0 ? found->as<std::string_view>()[0] : "";
}

/// From an input or, in older opsets, an attribute. Empty if there is neither.
Shape numbers(const NodeView& view, Int index, std::string_view name) {
    if (view.has_input(index)) {
        if (!view.input(index).elements) throw_undecided("an operand is not known");
        return *view.input(index).elements;
    }
    const Ints written = integers(view.node, name);
    return {written.begin(), written.end()};
}

Int from_front(Int axis, Int rank) {
    if (axis < -rank || axis >= rank) throw_undecided("an axis is out of range");
    return axis < 0 ? axis + rank : axis;
}

Ints axes_in(const Shape& written, Int rank) {
    Ints axes;
    for (const Dim axis : written) axes.push_back(from_front(axis.constant().value_or(rank), rank));
    return axes;
}

Int axis_attribute(const NodeView& view, Int fallback) {
    return from_front(integer(view, "axis", fallback), view.rank(0));
}
int version_of(const NodeView& view) { return view.graph.operators[view.node.op].version; }

// Making labels.

Ints counted(Int first, Int end) {
    Ints labels(static_cast<std::size_t>(std::max<Int>(end - first, 0)));
    std::iota(labels.begin(), labels.end(), first);
    return labels;
}

/// Every result is laid out like operand 0, and the op works along these axes.
AxisFlow along(const NodeView& view, const Ints& axes, Kind kind = Kind::plain) {
    Ints labels = counted(0, view.rank(0));
    for (const Int axis : axes) labels[axis] = across;
    return {.kind = kind, .operands = {labels}, .results = List<Ints>(view.node.outputs.size(), labels), .axes = axes};
}

AxisFlow combining(const NodeView& view, const Ints& axes) {
    AxisFlow flow = along(view, axes);
    flow.combines = true;
    return flow;
}

Ints without(const Ints& labels, const Ints& axes) {
    Ints kept;
    for (Int axis = 0; axis < labels.count(); ++axis) {
        if (std::ranges::count(axes, axis) == 0) kept.push_back(labels[axis]);
    }
    return kept;
}

// Elementwise ops, and those that work along some axes.

AxisFlow each_element(const NodeView& view) { return along(view, {}); }

AxisFlow broadcasting(const NodeView& view) {
    Int rank = 0;
    for (Int i = 0; i < view.input_count(); ++i) rank = std::max(rank, view.has_input(i) ? view.rank(i) : 0);
    AxisFlow flow{.kind = Kind::plain, .results = {counted(0, rank)}, .broadcasts = true};
    for (Int i = 0; i < view.input_count(); ++i)
        flow.operands.push_back(view.has_input(i) ? counted(rank - view.rank(i), rank) : Ints());
    return flow;
}

AxisFlow scaling(const NodeView& view) {
    AxisFlow flow = broadcasting(view);
    if (view.input_count() == 2) flow.kind = Kind::scales;
    return flow;
}

AxisFlow quantizing(const NodeView& view) {
    const bool has_one_scale = product(view.input(1).shape()).is(1);
    return along(view, has_one_scale ? Ints() : Ints{axis_attribute(view, 1)});
}

AxisFlow per_sample(const NodeView& view) { return combining(view, counted(1, view.rank(0))); }
AxisFlow per_channel(const NodeView& view) { return combining(view, counted(2, view.rank(0))); }
AxisFlow along_last(const NodeView& view) { return combining(view, {view.rank(0) - 1}); }
AxisFlow along_axis(const NodeView& view) { return combining(view, {axis_attribute(view, -1)}); }
AxisFlow from_axis(const NodeView& view) { return combining(view, counted(axis_attribute(view, -1), view.rank(0))); }
AxisFlow triangle(const NodeView& view) { return along(view, {view.rank(0) - 2, view.rank(0) - 1}); }

AxisFlow softmax(const NodeView& view) {
    return version_of(view) >= 13 ? along_axis(view) : combining(view, counted(axis_attribute(view, 1), view.rank(0)));
}

AxisFlow batch_normalization(const NodeView& view) {
    const bool trains = integer(view, "training_mode", 0) != 0 || view.node.outputs.size() > 1;
    return trains ? combining(view, counted(0, view.rank(0))) : along(view, view.rank(0) > 1 ? Ints{1} : Ints());
}

AxisFlow skip_normalization(const NodeView& view) {
    AxisFlow flow = along_last(view);
    flow.operands.push_back(flow.operands[0].from(view.rank(0) - view.rank(1)));
    flow.broadcasts = true;
    return flow;
}

AxisFlow cumulative(const NodeView& view) { return combining(view, axes_in(numbers(view, 1, ""), view.rank(0))); }

AxisFlow reduced(const NodeView& view, const Ints& axes) {
    AxisFlow flow = combining(view, axes);
    if (integer(view, "keepdims", 1) == 0) flow.results = {without(flow.operands[0], axes)};
    return flow;
}

AxisFlow reduction(const NodeView& view) {
    const Ints axes = axes_in(numbers(view, 1, "axes"), view.rank(0));
    return reduced(view,
                   axes.empty() && integer(view, "noop_with_empty_axes", 0) == 0 ? counted(0, view.rank(0)) : axes);
}

AxisFlow summation(const NodeView& view) {
    AxisFlow flow = reduction(view);
    flow.summed = flow.axes;
    return flow;
}

AxisFlow arg_reduction(const NodeView& view) { return reduced(view, {axis_attribute(view, 0)}); }

// Windows.

/// Whether the pads are those that a framework works out from the size to keep a strided window centred.
bool is_padded_by_size(const NodeView& view, Int axis) {
    const Int rank = view.rank(0);
    const Ints own = integers(view.node, "pads");
    if (!own.empty() && own[axis - 2] != own[axis + rank - 4]) return true;
    const NodeId producer = view.graph.values[view.node.inputs[0]].producer;
    if (producer == absent || view.graph.operators[view.graph.nodes[producer].op].type != "Pad") return false;
    const NodeView pad{view.graph, view.graph.nodes[producer], view.values};
    const Shape amounts = numbers(pad, 1, "pads");
    if (amounts.count() != 2 * rank) return true;
    const Dim before = amounts[axis];
    const Dim after = amounts[axis + rank];
    return before.is_constant() && after.is_constant() && (!before.is(after) || before.is(0));
}

AxisFlow windows(const NodeView& view, AxisFlow flow) {
    const Ints strides = integers(view.node, "strides");
    for (Int i = 0; i < strides.count() && view.values.at_export(0); ++i) {
        if (strides[i] > 1 && is_padded_by_size(view, i + 2)) flow.doubted.push_back(i + 2);
    }
    flow.doubt = "the pads before this strided window may have been worked out from a size";
    return flow;
}

AxisFlow convolution(const NodeView& view) { return windows(view, per_sample(view)); }

AxisFlow transposed_convolution(const NodeView& view) {
    AxisFlow flow = per_sample(view);
    if (!integers(view.node, "output_shape").empty()) flow.doubted = counted(2, view.rank(0));
    flow.doubt = "output_shape is a constant";
    return flow;
}

/// Exporters turn an adaptive pooling into windows that tile the axis.
AxisFlow pooling(const NodeView& view) {
    AxisFlow flow = windows(view, per_channel(view));
    // The positions of maxima count through the whole tensor.
    flow.results.resize(1);
    const Ints kernel = integers(view.node, "kernel_shape");
    const Ints strides = integers(view.node, "strides");
    const Ints pads = integers(view.node, "pads");
    if (std::ranges::any_of(pads, [](Int pad) { return pad != 0; })) return flow;
    const bool averages = view.graph.operators[view.node.op].type == "AveragePool";
    bool covers_all = !kernel.empty() && view.node.outputs.size() == 1 &&
                      text(view, "auto_pad").find("SAME") == std::string_view::npos &&
                      view.graph.operators[view.node.op].type != "LpPool";
    for (Int i = 0; i < kernel.count(); ++i) {
        const Int length = view.values.at_export(view.input(0).dims[i + 2]).value_or(0);
        covers_all = covers_all && length == kernel[i];
        const bool tiles = kernel[i] >= 1 && length % kernel[i] == 0 && kernel[i] == (strides.empty() ? 1 : strides[i]);
        // Halving is what plain pooling nearly always does, and that is exported with its pads.
        const bool is_plain = kernel[i] == 2 && (!pads.empty() || !averages);
        if (length != kernel[i] && (!tiles || is_plain || (!averages && kernel[i] <= 4))) continue;
        if (length == 1 && !view.input(0).dims[i + 2].is_constant() && kernel[i] == 1) continue;
        flow.doubted.push_back(i + 2);
        flow.doubt = "the windows tile the axis, as those of an adaptive pooling do, which depend on its size";
    }
    if (covers_all && !flow.doubted.empty()) flow.kind = Kind::pools;
    if (covers_all && averages) flow.summed = flow.axes;
    return flow;
}

AxisFlow padding(const NodeView& view) {
    const Shape amounts = numbers(view, 1, "pads");
    const Ints listed = view.has_input(3) ? axes_in(numbers(view, 3, ""), view.rank(0)) : counted(0, view.rank(0));
    Ints axes;
    for (Int i = 0; i < listed.count(); ++i) {
        if (!amounts[i].is(0) || !amounts[i + listed.count()].is(0)) axes.push_back(listed[i]);
    }
    return along(view, axes);
}

AxisFlow resize(const NodeView& view) {
    const Ints written = integers(view.node, "axes");
    const Ints listed =
        written.empty() ? counted(0, view.rank(0)) : axes_in({written.begin(), written.end()}, view.rank(0));
    const Int scales = view.input_count() == 2 ? 1 : 2;
    const bool has_sizes = view.has_input(3);
    const std::optional<Shape> sizes = has_sizes ? view.input(3).elements : std::nullopt;
    Ints changed;
    for (Int i = 0; i < listed.count(); ++i) {
        const Dim before = view.input(0).dims[listed[i]];
        bool stays = false;
        if (sizes) {
            // Only the first two axes are taken to stay by their sizes in the export.
            stays = (*sizes)[i].is(before) || (listed[i] < 2 && (*sizes)[i].is_constant() &&
                                               view.values.at_export(before) == (*sizes)[i].offset());
        } else if (!has_sizes && view.has_input(scales) && view.input(scales).reals) {
            const Real& scale = (*view.input(scales).reals)[i];
            stays = !scale.expression && scale.constant == 1;
        } else if (const Attribute* stated = attribute_of(view.node, "scales", Attribute::Kind::reals)) {
            stays = i < stated->count && stated->as<double>()[static_cast<std::size_t>(i)] == 1;
        }
        if (!stays || text(view, "coordinate_transformation_mode") == "tf_crop_and_resize")
            changed.push_back(listed[i]);
    }
    AxisFlow flow = along(view, changed, has_sizes ? Kind::resizes : Kind::plain);
    flow.axes = listed;
    flow.sizes = has_sizes ? 3 : -1;
    return flow;
}

AxisFlow grid_sample(const NodeView& view) {
    const Int rank = view.rank(0);
    Ints grid = counted(1, rank);
    grid[0] = 0;
    return {.kind = Kind::plain,
            .operands = {{0, 1}, grid},
            .results = {counted(0, rank)},
            .doubted = view.input(1).origin == Origin::data ? counted(2, rank) : Ints(),
            .doubt = "the grid may have been scaled by a size"};
}

// Products.

AxisFlow matrix_product(const NodeView& view, Int second) {
    const Int left = view.rank(0);
    const Int right = view.rank(second);
    const Int stack = std::max<Int>(std::max(left, right) - 2, 0);
    AxisFlow flow{.kind = Kind::plain,
                  .results = {counted(0, stack)},
                  .broadcasts = true,
                  .combines = true,
                  .summed = {left - 1}};
    flow.operands.resize(static_cast<std::size_t>(second + 1));
    if (left >= 2) {
        flow.operands[0] = counted(stack - (left - 2), stack + 1);
        flow.results[0].push_back(stack);
    }
    if (right >= 2) {
        flow.operands[second] = joined(counted(stack - (right - 2), stack), {across, stack + 1});
        flow.results[0].push_back(stack + 1);
    }
    return flow;
}

AxisFlow matmul(const NodeView& view) {
    const bool is_transposed = std::ranges::any_of(view.node.attributes, [&](const Attribute& attribute) {
        return attribute.name.starts_with("trans") && integer(view, attribute.name, 0) != 0;
    });
    return is_transposed ? AxisFlow() : matrix_product(view, 1);
}

AxisFlow quantized_matmul(const NodeView& view) { return matrix_product(view, 3); }

AxisFlow gemm(const NodeView& view) {
    const bool first = integer(view, "transA", 0) != 0;
    const bool second = integer(view, "transB", 0) != 0;
    return {.kind = Kind::plain,
            .operands = {first ? Ints{across, 0} : Ints{0, across}, second ? Ints{1, across} : Ints{across, 1},
                         view.has_input(2) ? counted(2 - view.rank(2), 2) : Ints()},
            .results = {{0, 1}},
            .broadcasts = true,
            .combines = true,
            .summed = {first ? 0 : 1}};
}

AxisFlow einsum(const NodeView& view) {
    std::string equation(text(view, "equation"));
    std::erase(equation, ' ');
    const std::size_t arrow = equation.find("->");
    if (arrow == std::string::npos) return {};
    // The axes of an ellipsis are labelled from its end, above the letters.
    constexpr Int past_ellipsis = 512;
    const auto labels_of = [](std::string_view term, Int hidden) {
        Ints labels;
        for (std::size_t i = 0; i < term.size(); i += term[i] == '.' ? 3 : 1)
            labels.append(term[i] == '.' ? counted(past_ellipsis - hidden, past_ellipsis) : Ints{term[i] & 0xFF});
        return labels;
    };
    AxisFlow flow{.kind = Kind::plain, .broadcasts = true, .combines = true};
    Int most_hidden = 0;
    for (std::size_t start = 0; start <= arrow;) {
        const std::size_t end = std::min(equation.find(',', start), arrow);
        const std::string_view term = std::string_view(equation).substr(start, end - start);
        const Int rank = view.rank(flow.operands.count());
        const Int hidden = rank - labels_of(term, 0).count();
        most_hidden = std::max(most_hidden, hidden);
        if (flow.operands.emplace_back(labels_of(term, hidden)).count() != rank) return {};
        start = end + 1;
    }
    flow.results = {labels_of(std::string_view(equation).substr(arrow + 2), most_hidden)};
    for (Ints& operand : flow.operands) {
        const Ints written = operand;
        for (Int axis = 0; axis < operand.count(); ++axis) {
            if (std::ranges::count(written, written[axis]) > 1) return {};
            if (std::ranges::count(flow.results[0], written[axis]) > 0) continue;
            operand[axis] = across;
            if (&operand == flow.operands.data()) flow.summed.push_back(axis);
        }
    }
    return flow;
}

// Layers with several operands that have a batch.

AxisFlow recurrent(const NodeView& view) {
    if (integer(view, "layout", 0) != 0) return {};
    const Ints state{across, 0};
    return {.kind = Kind::plain,
            .operands = {state, {}, {}, {}, {0}, state, state},
            .results = {{across, across, 0}, state, state},
            .combines = true};
}

AxisFlow attention(const NodeView& view) {
    const bool has_batch_in_mask = view.has_input(3) && view.rank(3) == 4;
    return {.kind = Kind::plain,
            .operands = {{0}, {0}, {0}, has_batch_in_mask ? Ints{0} : Ints(), {0}, {0}, {0}},
            .results = List<Ints>(view.node.outputs.size(), {0}),
            .combines = true};
}

AxisFlow rotary_embedding(const NodeView& view) {
    const Ints table = view.has_input(3) ? Ints() : Ints{0};
    return {.kind = Kind::plain, .operands = {{0}, table, table, {0}}, .results = {{0}}};
}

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

NameMap<repair::FlowRule> all_rules() {
    NameMap<repair::FlowRule> rules;
    const auto add = [&](repair::FlowRule rule, std::initializer_list<std::string_view> types) {
        for (const std::string_view type : types) rules[type] = rule;
    };
    add(each_element, {"Abs",
                       "Acos",
                       "Acosh",
                       "Asin",
                       "Asinh",
                       "Atan",
                       "Atanh",
                       "BitwiseNot",
                       "Cast",
                       "Ceil",
                       "Celu",
                       "Clip",
                       "Cos",
                       "Cosh",
                       "Dropout",
                       "Elu",
                       "Erf",
                       "Exp",
                       "Expm1",
                       "Floor",
                       "Gelu",
                       "HardSigmoid",
                       "HardSwish",
                       "Identity",
                       "IsInf",
                       "IsNaN",
                       "LeakyRelu",
                       "Log",
                       "Log1p",
                       "Mish",
                       "Neg",
                       "Not",
                       "Reciprocal",
                       "Relu",
                       "Round",
                       "Selu",
                       "Shrink",
                       "Sigmoid",
                       "Sign",
                       "Sin",
                       "Sinh",
                       "Softplus",
                       "Softsign",
                       "Sqrt",
                       "Swish",
                       "Tan",
                       "Tanh",
                       "ThresholdedRelu",
                       "QuickGelu",
                       "QLinearSigmoid",
                       "QLinearLeakyRelu"});
    add(broadcasting,
        {"Add",  "Sub", "Pow",  "Mod",        "Equal",     "Less",       "Greater",    "LessOrEqual", "GreaterOrEqual",
         "And",  "Or",  "Xor",  "BitwiseAnd", "BitwiseOr", "BitwiseXor", "BitShift",   "PRelu",       "Sum",
         "Min",  "Max", "Mean", "Where",      "BiasGelu",  "FastGelu",   "QLinearAdd", "QLinearMul",  "SwiGLU",
         "GeGLU"});
    add(scaling, {"Mul", "Div"});
    add(quantizing, {"QuantizeLinear", "DequantizeLinear"});
    add(per_sample, {"GroupNormalization", "LRN", "DepthToSpace", "SpaceToDepth", "QLinearGlobalAveragePool",
                     "QLinearAveragePool", "GroupNorm"});
    add(per_channel, {"InstanceNormalization", "GlobalAveragePool", "GlobalMaxPool", "GlobalLpPool"});
    add(along_last, {"MatMulNBits", "MatMulBnb4"});
    add(along_axis, {"LpNormalization", "TopK"});
    add(from_axis, {"LayerNormalization", "RMSNormalization", "SimplifiedLayerNormalization"});
    add(skip_normalization, {"SkipLayerNormalization", "SkipSimplifiedLayerNormalization"});
    add(triangle, {"Trilu"});
    add(softmax, {"Softmax", "LogSoftmax", "Hardmax"});
    add(batch_normalization, {"BatchNormalization"});
    add(cumulative, {"CumSum", "CumProd"});
    add(reduction, {"ReduceProd", "ReduceMin", "ReduceMax", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp"});
    add(summation, {"ReduceSum", "ReduceMean", "ReduceL1", "ReduceSumSquare"});
    add(arg_reduction, {"ArgMax", "ArgMin"});
    add(convolution, {"Conv", "ConvInteger", "QLinearConv", "FusedConv"});
    add(transposed_convolution, {"ConvTranspose"});
    add(pooling, {"AveragePool", "MaxPool", "LpPool"});
    add(padding, {"Pad"});
    add(resize, {"Resize", "Upsample"});
    add(grid_sample, {"GridSample"});
    add(matmul, {"MatMul", "MatMulInteger", "FusedMatMul", "MatMulIntegerToFloat"});
    add(quantized_matmul, {"QLinearMatMul"});
    add(gemm, {"Gemm", "FusedGemm"});
    add(einsum, {"Einsum"});
    add(recurrent, {"RNN", "GRU", "LSTM"});
    add(measuring, {"Shape", "Size"});
    add(reshape, {"Reshape"});
    add(flatten, {"Flatten"});
    add(squeeze, {"Squeeze"});
    add(unsqueeze, {"Unsqueeze"});
    add(transpose, {"Transpose"});
    add(expand, {"Expand"});
    add(tile, {"Tile"});
    add(filling, {"ConstantOfShape"});
    add(range, {"Range"});
    add(slice, {"Slice"});
    add(split, {"Split"});
    add(concat, {"Concat"});
    add(gather, {"Gather"});
    add(gather_elements, {"GatherElements"});
    add(scatter_elements, {"Scatter", "ScatterElements"});
    add(gather_nd, {"GatherND"});
    add(scatter_nd, {"ScatterND"});
    add(one_hot, {"OneHot"});
    return rules;
}

}  // namespace

repair::FlowRule flow_rule(const Operator& op) {
    static const NameMap<repair::FlowRule> rules = all_rules();
    const bool is_standard = op.domain == "ai.onnx";
    // The runtime's own ops of these two names have other operands.
    if (is_standard && op.type == "Attention") return attention;
    if (is_standard && op.type == "RotaryEmbedding") return rotary_embedding;
    const auto found = rules.find(op.type);
    return (is_standard || op.domain == "com.microsoft") && found != rules.end() ? found->second : nullptr;
}

}  // namespace shapeproof::core::onnx
