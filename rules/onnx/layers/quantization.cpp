#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::onnx {
namespace {

void require_blocked_scale(Op& op, Int block) {
    const Shape& x = op.shape(0);
    const Shape& scale = op.shape(1, x.count());
    const Int blocked = op.axis(op.integer("axis", 1), x.count());
    op.require(!is_single(scale), "block_size must be 0 for a single scale");
    for (Int axis = 0; axis < x.count(); ++axis) {
        const Dim expected = axis == blocked ? ceil_div(x[axis], block) : x[axis];
        op.require(scale[axis] == expected, "the scale must have size {} on axis {}, but has {}", expected, axis,
                   scale[axis]);
    }
}

/// A scale for the whole tensor, or for each position on an axis. The axis isn't looked at for the first.
void require_plain_scale(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& scale = op.shape(1);
    const Int axis = op.integer("axis", 1);
    if (axis < -x.count() || axis >= x.count()) {
        op.require(is_single(scale), "axis {} is out of range for rank {}", axis, x.count());
        return;
    }
    op.require(is_single(scale) || same_dims(scale, {x[axis]}),
               "the scale must be a single number or a list of {}, as long as axis {}, but has rank {} and {} elements",
               x[axis], axis, scale.count(), product(scale));
}

void require_scale_and_zero_point(Op& op) {
    const Int block = op.integer("block_size", 0);
    op.require(block >= 0, "block_size must not be negative, but is {}", block);
    if (block > 0) {
        require_blocked_scale(op, block);
    } else {
        require_plain_scale(op);
    }
    const Shape& scale = op.shape(1);
    const bool before_axes = op.version() >= 10 && op.version() < 13;
    if (before_axes) op.require_portable(is_single(scale), "a scale for each channel needs opset 13");
    if (!op.has_input(2)) return;
    const Shape& zero = op.shape(2);
    op.require(same_dims(zero, scale) || (is_single(zero) && is_single(scale)),
               "the zero point must have the shape of the scale, but they have {} and {} elements", product(zero),
               product(scale));
}

ElementType output_type(Op& op, ElementType fallback) {
    const Int stated = op.integer("output_dtype", 0);
    return stated != 0 ? element_type_numbered(stated) : fallback;
}

void quantize_linear(Op& op) {
    require_scale_and_zero_point(op);
    const Shape& x = op.shape(0);
    if (op.integer("block_size", 0) > 0) {
        const Int axis = op.axis(op.integer("axis", 1), x.count());
        op.require(x[axis] >= 1 && (has_elements(x.from(axis + 1)) || is_empty(x.slice(0, axis))),
                   "the runtime crashes on an empty blocked axis, or one after it");
    }
    op.output(0, x, output_type(op, op.has_input(2) ? op.input(2).type : ElementType::u8));
}

void dequantize_linear(Op& op) {
    require_scale_and_zero_point(op);
    op.output(0, op.shape(0), output_type(op, op.input(1).type));
}

void dynamic_quantize_linear(Op& op) {
    op.output(1, Shape{}, ElementType::f32);
    op.output(2, Shape{}, ElementType::u8);
    op.output(0, op.shape(0), ElementType::u8);
}

}  // namespace

void register_quantization(Registry& registry) {
    registry.add("ai.onnx", "QuantizeLinear", 10, quantize_linear).pure();
    registry.add("ai.onnx", "DequantizeLinear", 10, dequantize_linear).pure();
    registry.add("ai.onnx", "DynamicQuantizeLinear", 11, dynamic_quantize_linear).pure();
    registry.add(microsoft, "QuantizeLinear", 1, quantize_linear).pure();
    registry.add(microsoft, "DequantizeLinear", 1, dequantize_linear).pure();
}

}  // namespace shapeproof::core::onnx
