#include "rules/values/elementwise.h"

#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/fill.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

int category_of(ElementType type) { return type == ElementType::boolean ? 0 : is_integer(type) ? 1 : 2; }

/// The type in which two arguments meet. A tensor with axes outranks a scalar of its category, and that a number.
ElementType promoted_type(Op& op, std::string_view first, std::string_view second) {
    const auto standing = [&](std::string_view name, const Tensor& x) {
        return std::pair(category_of(x.type), is_number(op, name) ? 0 : x.rank() == 0 ? 1 : 2);
    };
    const Tensor a = tensor(op, first);
    const Tensor b = tensor(op, second);
    if (standing(first, a) == standing(second, b)) {
        if (a.type == b.type || bit_width(a.type) != bit_width(b.type))
            return bit_width(a.type) >= bit_width(b.type) ? a.type : b.type;
        return ElementType::unknown;
    }
    const bool first_wins = standing(first, a) > standing(second, b);
    const ElementType type = first_wins ? a.type : b.type;
    return type == ElementType::f64 && is_number(op, first_wins ? first : second) ? ElementType::f32 : type;
}

/// Kernels work on 16-bit floats in 32 bits, so those contents are not followed.
Tensor as_type(Op& op, const Tensor& x, ElementType type) {
    if (!is_float(type) || bit_width(type) >= 32) return cast(op, x, type);
    Tensor result = retyped(x, type);
    result.origin = Origin::data;
    return result;
}

/// An op that works in place can't grow its operand, nor write twice to one element.
Layout layout_of_result(Op& op, const Shape& dims) {
    if (!is_in_place(op)) return elementwise_layout(op, all_operands(op), dims);
    const Tensor self = tensor(op, "self");
    require_dims(op, dims, self.shape(), "axis {} is {}, which an op in place can't make {}");
    if (!self.layout) return nullptr;
    const List<Shape> strides = possible_strides(op, self);
    for (Int axis = 0; !strides.empty() && axis < dims.count(); ++axis) {
        op.require(strides[0][axis] != 0 || dims[axis] == 1 || is_empty(dims),
                   "an op in place can't write to axis {}, which repeats one element", axis);
    }
    return self.layout;
}

void give_elementwise(Op& op, Tensor result) {
    Layout layout = layout_of_result(op, result.shape());
    if (is_in_place(op) && !result.elements && !result.reals && !result.bounds) result.dims = shape(op, "self");
    if (!is_tracked(result)) result.origin = Origin::inherited;
    give(op, 0, std::move(result), std::move(layout));
}

Shape broadcast_of_all(Op& op) {
    Shape dims;
    for (const Tensor& operand : all_operands(op)) dims = broadcast(op, dims, operand.shape());
    return dims;
}

/// For an op whose values never matter to sizes.
void pointwise(Op& op) { give_elementwise(op, Tensor(op.input(0).type, broadcast_of_all(op))); }

/// It resizes `out` to fit.
void pointwise_into(Op& op) {
    give_shape(op, 0, broadcast(op, shape(op, "self"), shape(op, "other")), unknown_layout());
}

/// The same for one that is made of several kernels.
void composite_pointwise(Op& op) { give_shape(op, 0, broadcast_of_all(op), row_major_if_all_are(all_operands(op))); }

template <class Kind>
Kind kind_named(std::string_view name, std::initializer_list<std::pair<std::string_view, Kind>> kinds) {
    for (const auto& [names, kind] : kinds) {
        if (names.find(' ' + std::string(name) + ' ') != std::string_view::npos) return kind;
    }
    throw_undecided("the op is not known to its rule");
}

void followed_unary(Op& op) {
    using enum Unary;
    const auto kind = kind_named<Unary>(base_name(op), {{" neg negative ", negate},
                                                        {" abs absolute ", absolute},
                                                        {" sign ", sign},
                                                        {" relu ", relu},
                                                        {" floor ", floor},
                                                        {" ceil ", ceil},
                                                        {" round ", round},
                                                        {" sqrt ", sqrt},
                                                        {" reciprocal ", reciprocal},
                                                        {" log ", log},
                                                        {" logical_not ", logical_not},
                                                        {" bitwise_not ", bitwise_not}});
    const Tensor x = tensor(op, "self");
    const bool makes_floats = kind == sqrt || kind == reciprocal || kind == log;
    const ElementType type = kind == logical_not
                                 ? ElementType::boolean
                                 : result_type(op, makes_floats && !is_float(x.type) ? ElementType::f32 : x.type);
    give_elementwise(op, unary(op, kind, as_type(op, x, type)));
}

Binary binary_kind(Op& op) {
    using enum Binary;
    const std::string_view mode = op.text("rounding_mode", "");
    if (!mode.empty()) return mode == "floor" ? floor_divide : divide;
    return kind_named<Binary>(base_name(op), {{" add ", add},
                                              {" sub subtract rsub ", subtract},
                                              {" mul multiply ", multiply},
                                              {" div divide true_divide ", divide},
                                              {" floor_divide ", floor_divide},
                                              {" remainder ", floor_mod},
                                              {" fmod ", trunc_mod},
                                              {" minimum min ", min},
                                              {" maximum max ", max},
                                              {" bitwise_and __and__ __iand__ ", bitwise_and},
                                              {" bitwise_or __or__ __ior__ ", bitwise_or},
                                              {" bitwise_xor __xor__ __ixor__ ", bitwise_xor},
                                              {" eq ", equal},
                                              {" ne not_equal ", not_equal},
                                              {" lt less ", less},
                                              {" le less_equal ", less_equal},
                                              {" gt greater ", greater},
                                              {" ge greater_equal ", greater_equal},
                                              {" logical_and ", logical_and},
                                              {" logical_or ", logical_or},
                                              {" logical_xor ", logical_xor}});
}

void followed_binary(Op& op) {
    Binary kind = binary_kind(op);
    const bool rounds = !op.text("rounding_mode", "").empty();
    ElementType type = kind >= Binary::logical_and ? ElementType::boolean : promoted_type(op, "self", "other");
    if (kind == Binary::divide && !rounds && category_of(type) < 2) type = ElementType::f32;
    if (kind < Binary::equal && !is_in_place(op)) type = result_type(op, type);
    const bool is_quotient = rounds || (kind >= Binary::floor_divide && kind <= Binary::trunc_mod);
    if (is_quotient && !is_integer(type)) return pointwise(op);
    if (type == ElementType::boolean && kind < Binary::bitwise_and)
        kind = kind == Binary::add || kind == Binary::max ? Binary::logical_or : Binary::logical_and;
    Tensor a = as_type(op, tensor(op, "self"), type);
    Tensor b = as_type(op, tensor(op, "other"), type);
    if (base_name(op) == "rsub") std::swap(a, b);
    if (has_argument(op, "alpha")) {
        // A kernel may fuse the two steps, which rounds floats in another way.
        if (!is_integer(type)) return pointwise(op);
        b = binary(op, Binary::multiply, b, cast(op, tensor(op, "alpha"), type));
    }
    const Shape dims = broadcast(op, a.shape(), b.shape());
    if (is_quotient && op.branch(is_empty(dims))) return pointwise(op);
    Tensor result = binary(op, kind, a, b);
    if (base_name(op) == "rsub" && !is_number(op, "other"))
        return give(op, 0, result, row_major_if_all_are(all_operands(op)));
    give_elementwise(op, std::move(result));
}

void power(Op& op) {
    if (is_number(op, "exponent") && is_integer(result_type(op, promoted_type(op, "self", "exponent")))) {
        const Dim exponent = number(op, "exponent");
        op.require(exponent >= 0, "an integer can't be raised to the power {}", exponent);
    }
    overload_of(op) == "Scalar" && !is_in_place(op) ? composite_pointwise(op) : pointwise(op);
}

void clamp(Op& op) {
    op.require(has_argument(op, "min") || has_argument(op, "max"), "there must be a least or a greatest value");
    const ElementType type = result_type(op, tensor(op, "self").type);
    if (type == ElementType::boolean) return pointwise(op);
    for (const char* end : {"min", "max"}) leave_out_overflow(op, end, type);
    Tensor result = as_type(op, tensor(op, "self"), type);
    if (has_argument(op, "min")) result = binary(op, Binary::max, result, as_type(op, tensor(op, "min"), type));
    if (has_argument(op, "max")) result = binary(op, Binary::min, result, as_type(op, tensor(op, "max"), type));
    give_elementwise(op, std::move(result));
}

void choose(Op& op) {
    const ElementType type = result_type(op, promoted_type(op, "self", "other"));
    const Tensor condition = cast(op, tensor(op, "condition"), ElementType::boolean);
    give_elementwise(
        op, where(op, condition, as_type(op, tensor(op, "self"), type), as_type(op, tensor(op, "other"), type)));
}

void masked_fill(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor value = tensor(op, "value");
    op.require(value.rank() == 0, "the value must be a scalar, but has rank {}", value.rank());
    leave_out_overflow(op, "value", x.type);
    Tensor result = where(op, tensor(op, "mask"), as_type(op, value, x.type), x);
    if (!is_in_place(op)) return give(op, 0, std::move(result));
    require_broadcasts_to(op, shape(op, "mask"), x.dims);
    give(op, 0, std::move(result), x.layout);
}

void copy(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor source = tensor(op, "src");
    require_broadcasts_to(op, source.shape(), x.shape());
    give(op, 0, expanded(cast(op, source, x.type), x.dims),
         is_in_place(op) ? layout_of_result(op, x.dims) : row_major_if_all_are({x}));
}

void fill(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor value = base_name(op) == "zero" ? scalar_tensor(x.type, 0) : tensor(op, "value");
    op.require(value.rank() == 0, "the value must be a scalar, but has rank {}", value.rank());
    leave_out_overflow(op, "value", x.type);
    give(op, 0, filled(op, x.shape(), cast(op, value, x.type)), layout_like(op, x));
}

void prelu(Op& op) {
    const Tensor x = tensor(op, "self");
    const Shape weight = shape(op, "weight");
    op.require(weight.count() <= 1, "the weight must be a scalar or a list, but has rank {}", weight.count());
    const Dim channels = x.rank() > 1 ? x.dims[1] : 1;
    const Dim count = product(weight);
    op.require(count == 1 || count == channels, "there are {} weights for {} channels", count, channels);
    give_shape(op, 0, x.dims, layout_like(op, x));
}

void glu(Op& op) {
    const Tensor x = tensor(op, "self");
    Shape dims = x.shape();
    const Int axis = op.axis(fixed(op, "dim", -1), x.rank());
    op.require(divides(2, dims[axis]), "axis {} is {}, which has no halves", axis, dims[axis]);
    dims[axis] = exact_div(dims[axis], 2);
    give_shape(op, 0, std::move(dims), row_major_if_all_are({x}));
}

void dropout(Op& op) {
    const Tensor x = tensor(op, has_argument(op, "self") ? "self" : "input");
    const bool is_native = base_name(op) == "native_dropout";
    if (!is_native && !flag(op, "train")) return give(op, 0, x, x.layout);
    if (base_name(op).starts_with("feature") && op.real("p", 1) != 0)
        op.require(x.rank() >= 2 || is_empty(x.dims), "dropping features needs a batch and channels");
    for (Int i = 0; i < op.output_count(); ++i) {
        Tensor result(i == 0 ? x.type : ElementType::boolean, x.shape());
        result.origin = Origin::data;
        give(op, i, std::move(result), is_in_place(op) ? x.layout : row_major_if_all_are({x}));
    }
}

}  // namespace

void register_elementwise(Ops& ops) {
    ops.add_with_in_place(
           "neg negative abs absolute sign relu floor ceil round sqrt reciprocal log logical_not bitwise_not",
           followed_unary)
        .pure();
    ops.add_with_in_place(
           "add.Tensor add.Scalar sub.Tensor sub.Scalar subtract.Tensor subtract.Scalar mul.Tensor mul.Scalar "
           "multiply.Tensor multiply.Scalar div.Tensor div.Scalar div.Tensor_mode div.Scalar_mode divide.Tensor "
           "divide.Scalar true_divide.Tensor true_divide.Scalar floor_divide.Scalar remainder.Tensor remainder.Scalar "
           "fmod.Tensor fmod.Scalar bitwise_and.Tensor bitwise_and.Scalar bitwise_or.Tensor bitwise_or.Scalar "
           "bitwise_xor.Tensor bitwise_xor.Scalar eq.Tensor eq.Scalar ne.Tensor ne.Scalar not_equal.Tensor "
           "not_equal.Scalar lt.Tensor lt.Scalar less.Tensor less.Scalar le.Tensor le.Scalar less_equal.Tensor "
           "less_equal.Scalar gt.Tensor gt.Scalar greater.Tensor greater.Scalar ge.Tensor ge.Scalar "
           "greater_equal.Tensor greater_equal.Scalar logical_and logical_or logical_xor",
           followed_binary)
        .pure();
    ops.add(
           "rsub.Tensor rsub.Scalar floor_divide floor_divide_.Tensor remainder.Scalar_Tensor minimum maximum "
           "min.other "
           "max.other __and__.Tensor __and__.Scalar __or__.Tensor __or__.Scalar __xor__.Tensor __xor__.Scalar "
           "__iand__.Tensor __iand__.Scalar __ior__.Tensor __ior__.Scalar __ixor__.Tensor __ixor__.Scalar",
           followed_binary)
        .pure();
    ops.add_with_in_place(
           "acos acosh asin asinh atan atanh atan2 cos cosh sin sinh tan tanh sinc erf erfc erfinv exp exp2 expm1 log2 "
           "log10 log1p logit lgamma digamma rsqrt sigmoid square trunc frac sgn round.decimals nan_to_num deg2rad "
           "rad2deg elu selu celu gelu silu mish leaky_relu hardsigmoid hardswish threshold addcmul addcdiv "
           "lerp.Scalar "
           "lerp.Tensor hypot copysign.Tensor copysign.Scalar xlogy.Tensor nextafter heaviside "
           "bitwise_left_shift.Tensor bitwise_left_shift.Tensor_Scalar bitwise_right_shift.Tensor "
           "bitwise_right_shift.Tensor_Scalar hardtanh relu6",
           pointwise)
        .pure();
    ops.add(
           "isnan signbit isposinf isneginf angle softplus softshrink hardshrink fmax fmin logaddexp logaddexp2 "
           "complex "
           "polar __lshift__.Tensor __lshift__.Scalar __rshift__.Tensor __rshift__.Scalar special_erf special_erfc "
           "special_expit special_expm1 special_log1p",
           pointwise)
        .pure();
    ops.add("atan2.out", pointwise_into);
    ops.add("isinf isfinite isclose log_sigmoid special_ndtr conj_physical", composite_pointwise).pure();
    ops.add("pow.Tensor_Scalar pow.Tensor_Tensor pow.Scalar pow_.Scalar pow_.Tensor", power).pure();
    ops.add_with_in_place("clamp clamp.Tensor clip clip.Tensor clamp_min clamp_min.Tensor clamp_max clamp_max.Tensor",
                          clamp)
        .pure();
    ops.add("where.self where.Scalar where.ScalarSelf where.ScalarOther", choose).pure();
    ops.add_with_in_place("masked_fill.Scalar masked_fill.Tensor", masked_fill).pure();
    ops.add_with_in_place("copy", copy).pure();
    ops.add_with_in_place("fill.Scalar fill.Tensor zero", fill).pure();
    ops.add("prelu", prelu).pure();
    ops.add("glu", glu).pure();
    ops.add_with_in_place("dropout feature_dropout alpha_dropout feature_alpha_dropout", dropout)
        .pure_if(is_not_training);
    ops.add("native_dropout", dropout).pure_if(is_not_training);
}

}  // namespace shapeproof::core::aten
