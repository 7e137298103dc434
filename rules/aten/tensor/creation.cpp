#include <algorithm>
#include <cmath>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"
#include "rules/tensor/fill.h"
#include "rules/values/contents.h"
#include "rules/values/elementwise.h"
#include "rules/values/real.h"

namespace shapeproof::core::aten {
namespace {

/// With the shape of `self` for a `_like` op, and otherwise the one that is asked for. Nothing is known of the
/// contents.
Tensor new_tensor(Op& op, ElementType usual = ElementType::f32) {
    if (has_argument(op, "self")) usual = tensor(op, "self").type;
    const ElementType type = result_type(op, element_type_numbered(fixed(op, "dtype", static_cast<Int>(usual))));
    if (op.text("device", "cpu") != "cpu") op.take_for_granted("the program is moved to the CPU");
    const bool is_like = has_argument(op, "self") && !has_argument(op, "size");
    return {type, is_like ? shape(op, "self") : require_sizes(op, numbers(op, "size"))};
}

void give_new(Op& op, Tensor result) {
    const bool is_like = has_argument(op, "self") && !has_argument(op, "size");
    Layout layout = requested_layout(op, is_like ? tensor(op, "self") : result);
    give(op, 0, std::move(result), std::move(layout));
}

void full(Op& op) {
    const std::string_view name = base_name(op);
    const Tensor value = name == "scalar_tensor" ? tensor(op, "s")
                         : has_argument(op, "fill_value")
                             ? tensor(op, "fill_value")
                             : scalar_tensor(ElementType::f64, name.find("ones") != std::string_view::npos ? 1 : 0);
    const Tensor blank = new_tensor(op);
    leave_out_overflow(op, "fill_value", blank.type);
    Tensor result = filled(op, blank.dims, cast(op, value, blank.type));
    result.origin = value.origin;
    give_new(op, std::move(result));
}

/// By chance, or not initialised.
void arbitrary(Op& op) {
    Tensor result = new_tensor(op);
    result.origin = Origin::data;
    give_new(op, std::move(result));
}

void random_integers(Op& op) {
    Tensor result = new_tensor(op, ElementType::i64);
    const Dim low = number(op, "low", 0);
    const Dim high = number(op, "high");
    op.require(low < high, "there must be an integer from {} to below {}", low, high);
    if (is_integer(result.type) && bit_width(result.type) <= 16) {
        const Int end = Int{1} << (bit_width(result.type) - (is_unsigned(result.type) ? 0 : 1));
        op.inexact("the type may not hold these integers", high > end || low < (is_unsigned(result.type) ? 0 : -end));
    }
    result.origin = Origin::data;
    if (is_integer(result.type)) set_bounds(result, {low, high - 1});
    give_new(op, std::move(result));
}

void random_fill(Op& op) {
    const Tensor x = tensor(op, "self");
    Tensor result(x.type, x.shape());
    result.origin = Origin::data;
    if (x.layout) op.inexact("the rule doesn't check that no element is written twice", is_in_place(op));
    give(op, 0, std::move(result), row_major_if_all_are({x}));
}

void randperm(Op& op) {
    Tensor result(new_tensor(op, ElementType::i64).type, require_sizes(op, {number(op, "n")}));
    result.origin = Origin::data;
    if (result.type == ElementType::i64) result.bounds = ElementBounds{0, result.dims[0] - 1, true};
    if (bit_width(result.type) < 64) op.inexact("the type may not hold so many integers", result.dims[0] > INT8_MAX);
    give(op, 0, std::move(result));
}

void empty_strided(Op& op) {
    Tensor result = new_tensor(op);
    result.origin = Origin::data;
    const bool has_order = has_argument(op, "physical_layout");
    Shape strides = numbers(op, has_order ? "physical_layout" : "stride");
    op.require(strides.size() == result.dims.size(), "there are {} sizes, but {} strides", result.rank(),
               strides.count());
    if (has_order) strides = strides_in_order(result.dims, distinct_axes(op, op.constants(strides), result.rank()));
    for (const Dim stride : strides) op.inexact("a stride may be negative", stride < 0);
    Layout layout = layout_with(result.dims, {strides});
    give(op, 0, std::move(result), std::move(layout));
}

void arange(Op& op) {
    const auto argument = [&](const char* name, double fallback) {
        return has_argument(op, name) ? tensor(op, name) : scalar_tensor(ElementType::i64, fallback);
    };
    const List<Tensor> given{argument("start", 0), tensor(op, "end"), argument("step", 1)};
    const bool is_whole = std::ranges::none_of(given, [](const Tensor& x) { return is_float(x.type); });
    const ElementType type = new_tensor(op, is_whole ? ElementType::i64 : ElementType::f32).type;
    const char* const wrong_way = "the step must lead from the start towards the end";
    if (is_whole) {
        const Dim start = number(op, "start", 0);
        const Dim span = number(op, "end") - start;
        const Dim step = number(op, "step", 1);
        op.require((step > 0 && span >= 0) || (step < 0 && span <= 0), wrong_way);
        Tensor result(ElementType::i64, {ceil_div(span, step)});
        set_bounds(result, affine_bounds(result.dims, start, {step}));
        return give(op, 0, cast(op, result, type));
    }
    List<Real> reals;
    for (const Tensor& x : given) {
        const std::optional<List<Real>> real = reals_of(x, ElementType::f64);
        if (!real || !is_float(type)) op.give_up("the rule doesn't follow a range with such floats");
        op.require(std::isfinite(constant_of((*real)[0]).value_or(0)), "the ends and the step must be finite");
        reals.push_back((*real)[0]);
    }
    const auto leads = [&](RealOrder sign, RealOrder order) {
        return real_compare(op, sign, reals[2], {}) && real_compare(op, order, reals[1], reals[0]);
    };
    op.require(op.branch(real_compare(op, RealOrder::greater, reals[2], {}))
                   ? leads(RealOrder::greater, RealOrder::greater_equal)
                   : leads(RealOrder::less, RealOrder::less_equal),
               wrong_way);
    const Real span = real_binary(RealBinary::subtract, reals[1], reals[0], ElementType::f64);
    const Real steps = real_binary(RealBinary::divide, span, reals[2], ElementType::f64);
    give(op, 0, Tensor(type, {truncated(op, real_unary(RealUnary::ceil, steps, ElementType::f64))}));
}

void linspace(Op& op) { give(op, 0, Tensor(new_tensor(op).type, require_sizes(op, {number(op, "steps")}))); }

void eye(Op& op) {
    const Dim rows = number(op, "n");
    Tensor result(new_tensor(op).type, require_sizes(op, {rows, number(op, "m", rows)}));
    result.bounds = ElementBounds{0, 1};
    give(op, 0, std::move(result));
}

void window_function(Op& op) {
    give(op, 0, Tensor(new_tensor(op).type, require_sizes(op, {number(op, "window_length")})));
}

}  // namespace

void register_creation(Ops& ops) {
    ops.add("full full_like new_full zeros zeros_like new_zeros ones ones_like new_ones scalar_tensor", full).pure();
    ops.add("empty.memory_format empty_like new_empty rand rand_like randn randn_like", arbitrary);
    ops.add("randint randint.low randint_like randint_like.low_dtype", random_integers);
    ops.add("uniform uniform_ normal_ bernoulli.p bernoulli_.float", random_fill);
    ops.add("randperm", randperm);
    ops.add("empty_strided new_empty_strided empty_permuted", empty_strided);
    ops.add("arange arange.start arange.start_step", arange).pure();
    ops.add("linspace logspace", linspace).pure();
    ops.add("eye eye.m", eye).pure();
    ops.add("hann_window hann_window.periodic hamming_window hamming_window.periodic", window_function).pure();
}

}  // namespace shapeproof::core::aten
