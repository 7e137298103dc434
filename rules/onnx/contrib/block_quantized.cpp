#include <bit>

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/shape/matmul.h"
#include "rules/tensor/gather.h"

// Weights of a few bits, with a scale for each block of them.
namespace shapeproof::core::onnx {
namespace {

Int block_size(Op& op, Int size) {
    op.require(size >= 16 && std::has_single_bit(static_cast<std::uint64_t>(size)),
               "block_size must be a power of 2 and at least 16, but is {}", size);
    return size;
}

Int bits_of_weights(Op& op) {
    const Int bits = op.integer("bits", 4);
    op.require(bits == 2 || bits == 4 || bits == 8, "bits must be 2, 4 or 8, but is {}", bits);
    return bits;
}

void require_table(Op& op, Int index, Dim rows, Dim columns, Phrase at) {
    const Shape& table = op.shape(index);
    op.require(has_dims(table, {rows, columns}) || has_dims(table, {rows * columns}), at, rows, columns);
}

void matmul_n_bits(Op& op) {
    require_inputs(op, 3);
    const Int depth = op.integer("K");
    const Int columns = op.integer("N");
    op.require(depth >= 0 && columns >= 0, "K and N must not be negative, but are {} and {}", depth, columns);
    const Int bits = bits_of_weights(op);
    const Int block = block_size(op, op.integer("block_size"));
    const Dim blocks = ceil_div(depth, block);
    op.output(0, matmul_shape(op, op.shape(0), {depth, columns}));

    // The runtime repacks a constant weight without looking at its shape.
    const Dim bytes = Dim(block / 8) * bits;
    const Shape& weight = op.shape(1);
    op.require(product(weight) == columns * blocks * bytes, "the weight must hold {} by {} blocks of {} bytes", columns,
               blocks, bytes);
    op.inexact("a weight of the right size but the wrong shape runs only where the runtime repacks it",
               !has_dims(weight, {columns, blocks, bytes}));
    require_table(op, 2, columns, blocks, "the scales must have shape [{}, {}], or be a list of as many");
    if (op.has_input(3)) {
        const Dim width = op.input(3).type == ElementType::u8 ? ceil_div(blocks * bits, 8) : blocks;
        require_table(op, 3, columns, width, "the zero points must have shape [{}, {}], or be a list of as many");
    }
    if (op.has_input(4)) {
        const Dim count = op.shape(4, 1)[0];
        op.require(count == depth || count == blocks * block, "g_idx must have {} or {} entries, but has {}", depth,
                   blocks * block, count);
        op.require_within(op.input(4), 0, blocks - 1, "g_idx must lie in {}..{}, but holds {}");
    }
    require_shape(op, 5, {columns}, "the bias");
    const bool has_float_zeros = op.has_input(3) && is_float(op.input(3).type);
    if (bits == 4 || (!has_float_zeros && !op.has_input(4))) return;
    op.require(columns == 0 || is_empty(op.shape(0).slice(0, -1)),
               "the runtime takes float zero points and g_idx only with 4 bits, but there are {}", bits);
}

void matmul_bnb4(Op& op) {
    const Int depth = positive_attribute(op, "K");
    const Int columns = positive_attribute(op, "N");
    const Int block = block_size(op, op.integer("block_size"));
    op.output(0, matmul_shape(op, op.shape(0), transposed_matrix({columns, depth}, op.flag("transB", true))));
    const Dim weights = Dim(depth) * columns;
    const Dim bytes = product(op.shape(1));
    const Dim scales = product(op.shape(2));
    op.require(bytes >= ceil_div(weights, 2), "{} weights do not fit {} bytes", weights, bytes);
    op.require(scales >= ceil_div(weights, block), "{} scales are too few for {} weights in blocks of {}", scales,
               weights, block);
}

void gather_block_quantized(Op& op) {
    Shape table = op.shape(0);
    const Int gathered_axis = op.axis(op.integer("gather_axis", 0), table.count());
    const Int blocked_axis = op.axis(op.integer("quantize_axis", 1), table.count());
    const Int block = block_size(op, op.integer("block_size", 128));
    const Int bits = bits_of_weights(op);
    if (op.input(0).type == ElementType::unknown) op.give_up("the type of the quantised data is unknown");
    const bool in_bytes = op.input(0).type == ElementType::u8;
    op.require(!in_bytes || (gathered_axis == 0 && blocked_axis > 0 && blocked_axis == table.count() - 1),
               "uint8 data must be gathered on its first axis and quantised on its last");
    const Int per_element = in_bytes ? 8 / bits : 1;
    table[blocked_axis] *= per_element;

    Shape blocks = table;
    blocks[blocked_axis] = ceil_div(table[blocked_axis], block);
    require_dims(op, op.shape(2, blocks.count()), blocks, "axis {} of the scales must be {}, but is {}");
    if (op.has_input(3)) {
        blocks[blocked_axis] = ceil_div(blocks[blocked_axis], per_element);
        require_dims(op, op.shape(3, blocks.count()), blocks, "axis {} of the zero points must be {}, but is {}");
    }
    op.output(0, gathered(op, Tensor(op.input(2).type, table), op.input(1), gathered_axis,
                          NegativeIndices::count_from_end, product(table.slice(0, gathered_axis)) >= 1));
}

}  // namespace

void register_block_quantized(Registry& registry) {
    registry.add(microsoft, "MatMulNBits", 1, matmul_n_bits).pure();
    registry.add(microsoft, "MatMulBnb4", 1, matmul_bnb4).pure();
    registry.add(microsoft, "GatherBlockQuantized", 1, gather_block_quantized).pure();
}

}  // namespace shapeproof::core::onnx
