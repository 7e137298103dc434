#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"

// The NCHWc ops, which the runtime's optimiser writes. They keep channels in blocks as wide as the CPU's vectors.
namespace shapeproof::core::onnx {
namespace {

constexpr std::string_view nchwc = "com.microsoft.nchwc";
constexpr Int wide_block = 16;
constexpr Int narrow_block = 8;

bool is_blocked_node(const Graph& graph, NodeId node) {
    return node != absent && graph.operators[graph.nodes[node].op].domain == nchwc;
}

/// Whether the node is a convolution whose filters were padded to narrow blocks and not to wide ones.
bool shows_narrow_blocks(const Graph& graph, const Node& node) {
    const Operator& op = graph.operators[node.op];
    if (op.domain != nchwc || op.type != "Conv" || node.inputs.size() < 2) return false;
    if (node.inputs[0] == absent || node.inputs[1] == absent) return false;
    const Literal* filters = graph.values[node.inputs[1]].constant;
    if (filters == nullptr || filters->dims.size() != 4) return false;
    const Int taken = filters->dims[1];
    const bool takes_blocks = taken > wide_block || is_blocked_node(graph, graph.values[node.inputs[0]].producer);
    return filters->dims[0] % wide_block == narrow_block || (takes_blocks && taken % wide_block == narrow_block);
}

/// The file doesn't say which CPU it was written for, but its filters show it wherever that matters.
Int block_for(Op& op, Dim channels) {
    op.take_for_granted("the CPU has vectors as wide as the one that the model was optimised on");
    if (op.proves(divides(wide_block, channels))) return wide_block;
    const Graph& graph = op.flow().graph();
    const auto is_narrow = [&](const Node& node) { return shows_narrow_blocks(graph, node); };
    if (!std::ranges::any_of(graph.nodes, is_narrow)) return wide_block;
    op.take_for_granted("the CPU keeps channels in blocks of 8, which one with AVX-512 doesn't");
    return narrow_block;
}

/// The shape of the first input, which is required to hold whole blocks.
const Shape& blocked_input(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Int block = block_for(op, x[1]);
    op.require(divides(block, x[1]), "{} channels are not whole blocks of {}", x[1], block);
    return x;
}

void reorder_input(Op& op) {
    const Shape& x = op.shape(0, 4);
    Shape y = op.flag("channels_last") ? Shape{x[0], x[3], x[1], x[2]} : x;
    op.require(divides(4, y[1]), "the channels must be a multiple of 4, but are {}", y[1]);
    const Int block = block_for(op, y[1]);
    y[1] = block * ceil_div(y[1], block);
    op.output(0, std::move(y));
}

void reorder_output(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Int channels = positive_attribute(op, "channels");
    const Int block = block_for(op, x[1]);
    op.require(x[1] >= block * ceil_div(channels, block), "{} channels can't be taken from blocks that hold {}",
               channels, x[1]);
    op.output(0, op.flag("channels_last") ? Shape{x[0], x[2], x[3], channels} : Shape{x[0], channels, x[2], x[3]});
}

void blocked_conv(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Shape y = conv_shape(op, x, op.shape(1));
    // The first layer reads an image whose few channels are not in blocks.
    const Int block = block_for(op, x[1]);
    op.require(x[1] < block || divides(block, x[1]), "{} channels are more than a block of {}, but not whole blocks",
               x[1], block);
    op.require(divides(block_for(op, y[1]), y[1]), "{} filters are not whole blocks", y[1]);
    require_bias(op, 2, y[1]);
    require_shape(op, 3, {y[0], y[1], y[2], y[3]}, "the sum");
    op.output(0, y);
}

void blocked_pool(Op& op) {
    const Shape& x = blocked_input(op);
    const Shape y = pool_shape(op, x);
    // The kernel divides by the result's height, unless it joins the rows because the window spans each.
    const Ints strides = op.integers("strides", {1, 1});
    const Cond may_join_rows = product(as_dims(strides)) == 1 && x[3] == op.integers("kernel_shape")[1];
    op.require(y[2] >= 1 || may_join_rows, "the runtime crashes where no window fits a height of {}", x[2]);
    op.inexact("the runtime may crash where no window fits the height", y[2] == 0);
    op.output(0, y);
}

void blocked_global_pool(Op& op) {
    const Shape& x = blocked_input(op);
    op.require(x[3] >= 1, "the runtime crashes on a width of 0");
    op.output(0, global_pool_shape(op, x));
}

void blocked_upsample(Op& op) {
    const Shape& x = blocked_input(op);
    const Ints scales = op.integers("scales");
    op.require(scales.count() == 4 && scales[0] == 1 && scales[1] == 1 && scales[2] >= 1 && scales[3] >= 1,
               "the scales must be 1, 1 and two positive numbers");
    op.output(0, Shape{x[0], x[1], x[2] * scales[2], x[3] * scales[3]});
}

}  // namespace

void register_blocked_channels(Registry& registry) {
    registry.add(nchwc, "ReorderInput", 1, reorder_input).pure();
    registry.add(nchwc, "ReorderOutput", 1, reorder_output).pure();
    registry.add(nchwc, "Conv", 1, blocked_conv).pure();
    registry.add(nchwc, {"AveragePool", "MaxPool"}, 1, blocked_pool).pure();
    registry.add(nchwc, {"GlobalAveragePool", "GlobalMaxPool"}, 1, blocked_global_pool).pure();
    registry.add(nchwc, "Upsample", 1, blocked_upsample).pure();
    registry.set_newest_version(nchwc, 1);
}

}  // namespace shapeproof::core::onnx
