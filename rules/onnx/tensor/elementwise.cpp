#include "rules/values/elementwise.h"
#include "rules/values/doubles.h"

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/fill.h"
#include "rules/values/contents.h"
#include "rules/values/real.h"

namespace shapeproof::core::onnx {
namespace {

void identity(Op& op) { op.output(0, op.input(0)); }

void same_shape(Op& op) { op.output(0, op.input(0).without_contents()); }

void predicate(Op& op) { op.output(0, retyped(op.input(0), ElementType::boolean)); }

template <Unary Kind>
void unary_op(Op& op) {
    op.output(0, unary(op, Kind, op.input(0)));
}

template <Binary Kind>
void binary_op(Op& op) {
    op.output(0, binary(op, Kind, op.input(0), op.input(1)));
}

void require_same_shapes(Op& op) {
    for (Int i = 1; i < op.input_count(); ++i) {
        op.require(same_dims(op.shape(0), op.shape(i)), "input {} must have the shape of input 0", i);
    }
}

Tensor folded(Op& op, Binary kind) {
    if (op.version() < 8) require_same_shapes(op);
    Tensor result = op.input(0);
    for (Int i = 1; i < op.input_count(); ++i) result = binary(op, kind, result, op.input(i));
    return result;
}

template <Binary Kind>
void variadic_op(Op& op) {
    op.output(0, folded(op, Kind));
}

void mean(Op& op) { op.output(0, folded(op, Binary::add).without_contents()); }

/// With `fmod`, the kernel takes the remainder of doubles, even for integers.
Tensor in_doubles(Op& op, Tensor x) {
    if (!x.elements || bit_width(x.type) < 64) return x;
    for (Dim& element : *x.elements) element = through_double(op, element);
    return x;
}

void mod(Op& op) {
    const Int fmod = op.integer("fmod", 0);
    op.require(fmod == 0 || fmod == 1, "fmod must be 0 or 1, but is {}", fmod);
    op.require(fmod == 1 || !is_float(op.input(0).type) || op.version() >= 28, "fmod must be 1 for floats");
    if (fmod == 0) return op.output(0, binary(op, Binary::floor_mod, op.input(0), op.input(1)));
    const Tensor dividend = in_doubles(op, op.input(0));
    op.output(0, binary(op, Binary::trunc_mod, dividend, in_doubles(op, op.input(1))));
}

void bit_shift(Op& op) {
    const std::string_view direction = op.text("direction");
    op.require(direction == "LEFT" || direction == "RIGHT", "the direction must be LEFT or RIGHT");
    op.output(0, binary(op, direction == "LEFT" ? Binary::shift_left : Binary::shift_right, op.input(0), op.input(1)));
}

void where_op(Op& op) { op.output(0, where(op, op.input(0), op.input(1), op.input(2))); }

void prelu(Op& op) {
    const Shape shape = broadcast(op, op.shape(0), op.shape(1));
    op.require_portable(same_dims(shape, op.shape(0)), "the slope must broadcast to the input, and not the reverse");
    op.output(0, shape);
}

void require_known_approximation(Op& op) {
    choice(op, "approximate", {"none", "tanh"}, "approximate must be none or tanh");
}

void gelu(Op& op) {
    require_known_approximation(op);
    same_shape(op);
}

void gated_unit(Op& op) {
    require_known_approximation(op);
    require_same_shapes(op);
    op.output(0, op.shape(0));
}

void clip(Op& op) {
    Tensor result = op.input(0);
    const auto limit = [&](Binary kind, const Tensor& bound) {
        if (result.ranked) result = binary(op, kind, result, bound);
    };
    if (op.version() < 11) {
        op.require(!(op.real("min", -1e300) > op.real("max", 1e300)), "min must not be above max");
        if (op.has("min")) limit(Binary::max, scalar_tensor(result.type, op.real("min", 0)));
        if (op.has("max")) limit(Binary::min, scalar_tensor(result.type, op.real("max", 0)));
    } else {
        if (op.has_input(1)) limit(Binary::max, single_input(op, 1));
        if (op.has_input(2)) limit(Binary::min, single_input(op, 2));
    }
    result.origin = Origin::inherited;
    op.output(0, std::move(result));
}

void dropout(Op& op) {
    if (op.has_input(1)) {
        op.shape(1, 0);
        const auto& reals = op.input(1).reals;
        if (const auto ratio = reals ? constant_of((*reals)[0]) : std::nullopt) {
            op.require(*ratio >= 0 && *ratio < 1, "the ratio must be at least 0 and below 1");
        }
    }
    if (op.has_input(2)) op.shape(2, 0);
    same_shape(op);
    op.output(1, retyped(op.input(0), op.version() < 10 ? op.input(0).type : ElementType::boolean));
}

void cast_op(Op& op) { op.output(0, cast(op, op.input(0), element_type_numbered(op.integer("to")))); }

void cast_like(Op& op) { op.output(0, cast(op, op.input(0), op.input(1).type)); }

void bit_cast(Op& op) {
    const ElementType type = element_type_numbered(op.integer("to"));
    const int from = bit_width(op.input(0).type);
    const int to = bit_width(type);
    op.require(from == to || from == 0 || to == 0, "the types must be equally wide, but have {} and {} bits", from, to);
    op.output(0, retyped(op.input(0), type));
}

/// Dropout draws numbers only where its third operand says so.
bool is_never_training(const Node& node) { return node.inputs.size() <= 2; }

void register_unary_ops(Registry& registry) {
    registry.add("ai.onnx", "Identity", 1, identity).pure().may_copy();
    registry
        .add("ai.onnx", {"Elu", "Exp", "HardSigmoid", "LeakyRelu", "Selu", "Sigmoid", "Softplus", "Softsign", "Tanh"},
             1, same_shape)
        .pure();
    registry.add("ai.onnx", {"Acos", "Asin", "Atan", "Cos", "Sin", "Tan"}, 7, same_shape).pure();
    registry.add("ai.onnx", {"Acosh", "Asinh", "Atanh", "Cosh", "Erf", "Shrink", "Sinh"}, 9, same_shape).pure();
    registry.add("ai.onnx", "ThresholdedRelu", 10, same_shape).pure();
    registry.add("ai.onnx", "Celu", 12, same_shape).pure();
    registry.add("ai.onnx", "HardSwish", 14, same_shape).pure();
    registry.add("ai.onnx", "Mish", 18, same_shape).pure();
    registry.add("ai.onnx", "Swish", 24, same_shape).pure();
    registry.add("ai.onnx", {"Expm1", "Log1p"}, 29, same_shape).pure();
    registry.add("ai.onnx", "Gelu", 20, gelu).pure();
    registry.add("ai.onnx", "IsNaN", 9, predicate).pure();
    registry.add("ai.onnx", "IsInf", 10, predicate).pure();
    registry.add("ai.onnx", "Abs", 1, unary_op<Unary::absolute>).pure();
    registry.add("ai.onnx", "Neg", 1, unary_op<Unary::negate>).pure();
    registry.add("ai.onnx", "Sign", 9, unary_op<Unary::sign>).pure();
    registry.add("ai.onnx", "Relu", 1, unary_op<Unary::relu>).pure();
    registry.add("ai.onnx", "Floor", 1, unary_op<Unary::floor>).pure();
    registry.add("ai.onnx", "Ceil", 1, unary_op<Unary::ceil>).pure();
    registry.add("ai.onnx", "Round", 11, unary_op<Unary::round>).pure();
    registry.add("ai.onnx", "Sqrt", 1, unary_op<Unary::sqrt>).pure();
    registry.add("ai.onnx", "Reciprocal", 1, unary_op<Unary::reciprocal>).pure();
    registry.add("ai.onnx", "Log", 1, unary_op<Unary::log>).pure();
    registry.add("ai.onnx", "Not", 1, unary_op<Unary::logical_not>).pure();
    registry.add("ai.onnx", "BitwiseNot", 18, unary_op<Unary::bitwise_not>).pure();
    registry.add("ai.onnx", "Clip", 1, clip).pure();
    registry.add("ai.onnx", "Dropout", 1, dropout).pure_if(is_never_training).may_copy();
    registry.add("ai.onnx", "Cast", 6, cast_op).pure().may_copy();
    registry.add("ai.onnx", "CastLike", 15, cast_like).pure();
    registry.add("ai.onnx", "BitCast", 26, bit_cast).pure();
}

}  // namespace

void register_elementwise_ops(Registry& registry) {
    register_unary_ops(registry);
    // Before opset 7, binary ops broadcast by attributes, which the runtime doesn't run.
    registry.add("ai.onnx", "Add", 7, binary_op<Binary::add>).pure();
    registry.add("ai.onnx", "Sub", 7, binary_op<Binary::subtract>).pure();
    registry.add("ai.onnx", "Mul", 7, binary_op<Binary::multiply>).pure();
    registry.add("ai.onnx", "Div", 7, binary_op<Binary::divide>).pure();
    registry.add("ai.onnx", "Pow", 7, binary_op<Binary::power>).pure();
    registry.add("ai.onnx", "Mod", 10, mod).pure();
    registry.add("ai.onnx", "Equal", 7, binary_op<Binary::equal>).pure();
    registry.add("ai.onnx", "Less", 7, binary_op<Binary::less>).pure();
    registry.add("ai.onnx", "Greater", 7, binary_op<Binary::greater>).pure();
    registry.add("ai.onnx", "LessOrEqual", 12, binary_op<Binary::less_equal>).pure();
    registry.add("ai.onnx", "GreaterOrEqual", 12, binary_op<Binary::greater_equal>).pure();
    registry.add("ai.onnx", "And", 7, binary_op<Binary::logical_and>).pure();
    registry.add("ai.onnx", "Or", 7, binary_op<Binary::logical_or>).pure();
    registry.add("ai.onnx", "Xor", 7, binary_op<Binary::logical_xor>).pure();
    registry.add("ai.onnx", "BitwiseAnd", 18, binary_op<Binary::bitwise_and>).pure();
    registry.add("ai.onnx", "BitwiseOr", 18, binary_op<Binary::bitwise_or>).pure();
    registry.add("ai.onnx", "BitwiseXor", 18, binary_op<Binary::bitwise_xor>).pure();
    registry.add("ai.onnx", "BitShift", 11, bit_shift).pure();
    registry.add("ai.onnx", "PRelu", 7, prelu).pure();
    registry.add("ai.onnx", "SwiGLU", 28, gated_unit).pure();
    registry.add("ai.onnx", "GeGLU", 29, gated_unit).pure();
    registry.add("ai.onnx", "Sum", 1, variadic_op<Binary::add>).pure();
    registry.add("ai.onnx", "Min", 1, variadic_op<Binary::min>).pure();
    registry.add("ai.onnx", "Max", 1, variadic_op<Binary::max>).pure();
    registry.add("ai.onnx", "Mean", 1, mean).pure();
    registry.add("ai.onnx", "Where", 9, where_op).pure();
}

}  // namespace shapeproof::core::onnx
