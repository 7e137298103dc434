#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/tensor/fill.h"
#include "rules/values/contents.h"
#include "rules/values/elementwise.h"
#include "rules/values/real.h"

namespace shapeproof::core::paddle {
namespace {

void output_like_input(Op& op, ElementType type) { op.output(0, retyped(op.input(0), type)); }

bool has_contents(const Tensor& tensor) { return tensor.elements || tensor.reals || tensor.bounds; }

ElementType floating_type(ElementType type) {
    return is_integer(type) || type == ElementType::boolean ? ElementType::f32 : type;
}

void same_type(Op& op) { output_like_input(op, op.input(0).type); }

void to_float(Op& op) { output_like_input(op, floating_type(op.input(0).type)); }

void to_boolean(Op& op) { output_like_input(op, ElementType::boolean); }

void to_real(Op& op) { output_like_input(op, real_type(op.input(0).type)); }

template <Unary kind>
void tracked(Op& op) {
    op.output(0, unary(op, kind, op.input(0)));
}

template <Unary kind>
void tracked_float(Op& op) {
    op.output(0, unary(op, kind, cast(op, op.input(0), floating_type(op.input(0).type))));
}

void absolute(Op& op) {
    const bool is_complex = real_type(op.input(0).type) != op.input(0).type;
    is_complex ? to_real(op) : tracked<Unary::absolute>(op);
}

void round(Op& op) { op.integer("decimals", 0) == 0 ? tracked<Unary::round>(op) : same_type(op); }

void trunc(Op& op) {
    const Tensor& x = op.input(0);
    Tensor result = is_float(x.type) ? x.without_contents() : x;
    if (x.reals) {
        result.reals.emplace();
        for (const Real& value : *x.reals) result.reals->push_back(real_unary(RealUnary::trunc, value, x.type));
    }
    op.output(0, std::move(result));
}

void logical_not(Op& op) { op.output(0, unary(op, Unary::logical_not, cast(op, op.input(0), ElementType::boolean))); }

void square(Op& op) { op.output(0, binary(op, Binary::multiply, op.input(0), op.input(0))); }

void pow(Op& op) {
    const Tensor& x = op.input(0);
    const double exponent = op.real("y", 1);
    const Tensor tracked_exponent = scalar_tensor(x.type, exponent);
    const bool follows =
        has_contents(x) &&
        (is_float(x.type) || (exponent >= 0 && exponent < 64 && exponent == static_cast<int>(exponent)));
    follows ? op.output(0, binary(op, Binary::power, x, tracked_exponent)) : same_type(op);
}

void cast_op(Op& op) { op.output(0, cast(op, op.input(0), dtype(op))); }

/// A scalar operand as the kernel takes it: cast to the type of input 0.
Tensor kernel_scalar(Op& op, Int index, std::string_view name, double fallback) {
    const ElementType type = op.input(0).type;
    return op.has_input(index) ? scalar_operand(op, index, type) : scalar_tensor(type, op.real(name, fallback));
}

void scale(Op& op) {
    const Tensor& x = op.input(0);
    const Tensor factor = kernel_scalar(op, 1, "scale", 1);
    if (!has_contents(x)) {
        same_type(op);
        return;
    }
    const Tensor bias = scalar_tensor(x.type, op.real("bias", 0));
    op.output(0, op.flag("bias_after_scale", true)
                     ? binary(op, Binary::add, binary(op, Binary::multiply, x, factor), bias)
                     : binary(op, Binary::multiply, binary(op, Binary::add, x, bias), factor));
}

void increment(Op& op) {
    const Dim count = product(op.shape(0));
    op.require(count <= 1, "the input must have one element at most, but has {}", count);
    op.output(0, binary(op, Binary::add, op.input(0), scalar_tensor(op.input(0).type, op.real("value", 1))));
}

void clip(Op& op) {
    const Tensor least = kernel_scalar(op, 1, "min", -0x1p31);
    const Tensor greatest = kernel_scalar(op, 2, "max", 0x1p31 - 1);
    op.require_within(binary(op, Binary::less_equal, least, greatest), 1, 1, "min must not be above max");
    op.output(0, binary(op, Binary::min, binary(op, Binary::max, op.input(0), least), greatest));
}

void as_complex(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_least(op, x.count(), 1);
    op.require(x[-1] == 2, "the last axis must be 2, but is {}", x[-1]);
    op.output(0, x.slice(0, -1), complex_type(op.input(0).type));
}

void as_real(Op& op) { op.output(0, joined(op.shape(0), {2}), real_type(op.input(0).type)); }

}  // namespace

void register_unary_ops(Registry& registry) {
    add_ops(registry, {"celu",       "conj",        "elu_",      "erf_",       "erfinv_",     "gelu",
                       "hardshrink", "hardsigmoid", "hardswish", "hardtanh_",  "leaky_relu_", "logit_",
                       "logsigmoid", "mish",        "relu6",     "selu",       "silu_",       "softplus",
                       "softshrink", "softsign",    "stanh",     "swish",      "tanh_shrink", "thresholded_relu_",
                       "digamma_",   "gammaln_",    "lgamma_",   "polygamma_", "i0_",         "i0e",
                       "i1",         "i1e"},
            same_type)
        .pure();
    add_ops(registry,
            {"acos_", "acosh_", "asin_", "asinh_", "atan_", "atanh_", "cos_", "cosh_", "exp_", "expm1_", "log10_",
             "log1p_", "log2_", "rsqrt_", "sigmoid_", "sin_", "sinh_", "tan_", "tanh_"},
            to_float)
        .pure();
    add_ops(registry, {"isfinite", "isinf", "isnan"}, to_boolean).pure();
    add_ops(registry, {"real", "imag", "angle"}, to_real).pure();
    add_ops(registry, {"abs_"}, absolute).pure();
    add_ops(registry, {"sign"}, tracked<Unary::sign>).pure();
    add_ops(registry, {"relu_"}, tracked<Unary::relu>).pure();
    add_ops(registry, {"floor_"}, tracked<Unary::floor>).pure();
    add_ops(registry, {"ceil_"}, tracked<Unary::ceil>).pure();
    add_ops(registry, {"rint_"}, tracked<Unary::round>).pure();
    add_ops(registry, {"round_"}, round).pure();
    add_ops(registry, {"trunc_"}, trunc).pure();
    add_ops(registry, {"sqrt_"}, tracked_float<Unary::sqrt>).pure();
    add_ops(registry, {"log_"}, tracked_float<Unary::log>).pure();
    add_ops(registry, {"reciprocal_"}, tracked_float<Unary::reciprocal>).pure();
    add_ops(registry, {"logical_not_"}, logical_not).pure();
    add_ops(registry, {"bitwise_not_"}, tracked<Unary::bitwise_not>).pure();
    add_ops(registry, {"square_"}, square).pure();
    add_ops(registry, {"pow_"}, pow).pure();
    add_ops(registry, {"cast_"}, cast_op).pure().may_copy();
    add_ops(registry, {"scale_", "scale_sr_"}, scale).pure();
    registry.add("cinn_op", "scale", 1, scale).pure();
    add_ops(registry, {"increment_"}, increment).pure();
    add_ops(registry, {"clip_"}, clip).pure();
    add_ops(registry, {"as_complex"}, as_complex).pure();
    add_ops(registry, {"as_real"}, as_real).pure();
}

}  // namespace shapeproof::core::paddle
