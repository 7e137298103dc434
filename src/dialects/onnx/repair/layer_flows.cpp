// Windows, products, and layers with several operands that have a batch.
#include <algorithm>

#include "dialects/onnx/repair/flows.h"

namespace shapeproof::core::onnx::flows {
namespace {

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
    flow.divides = averages;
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
    const bool has_lengths = view.has_input(4) && view.input(4).origin != Origin::data;
    const std::optional<ElementBounds> lengths = has_lengths ? element_bounds_of(view.input(4)) : std::nullopt;
    return {.kind = Kind::plain,
            .operands = {state, {}, {}, {}, {0}, state, state},
            .results = {{across, across, 0}, state, state},
            .combines = true,
            .doubted = has_lengths && (!lengths || lengths->greatest.is_constant()) ? Ints{0} : Ints(),
            .doubt = "sequence_lens is a constant, so the layer would stop there"};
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

}  // namespace

void add_layers(FlowTable& table) {
    table.add(convolution, {"Conv", "ConvInteger", "QLinearConv", "FusedConv"});
    table.add(transposed_convolution, {"ConvTranspose"});
    table.add(pooling, {"AveragePool", "MaxPool", "LpPool"});
    table.add(padding, {"Pad"});
    table.add(resize, {"Resize", "Upsample"});
    table.add(grid_sample, {"GridSample"});
    table.add(matmul, {"MatMul", "MatMulInteger", "FusedMatMul", "MatMulIntegerToFloat"});
    table.add(quantized_matmul, {"QLinearMatMul"});
    table.add(gemm, {"Gemm", "FusedGemm"});
    table.add(einsum, {"Einsum"});
    table.add(recurrent, {"RNN", "GRU", "LSTM"});
    // The runtime's own ops of these two names have other operands.
    table.standard_only = {{"Attention", attention}, {"RotaryEmbedding", rotary_embedding}};
}

}  // namespace shapeproof::core::onnx::flows
