#include "rules/values/elementwise.h"

#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/values/contents.h"
#include "rules/values/derivation.h"
#include "rules/values/doubles.h"
#include "rules/values/elementwise/bounds_arithmetic.h"
#include "rules/values/elementwise/scalar.h"
#include "rules/values/real.h"

namespace shapeproof::core {
namespace {

bool is_whole(ElementType type) { return is_integer(type) || type == ElementType::boolean; }

/// False for activations and weights, which are most of a graph and say nothing of sizes.
bool is_followed(const Tensor& x) {
    return is_whole(x.type) || (is_float(x.type) && (x.origin != Origin::data || x.reals));
}

/// All the elements that `element` gives for 0 to `count - 1`, or none if one is missing or overflows.
template <class Element, class Function>
std::optional<List<Element>> each(Int count, Function element) {
    List<Element> result;
    result.reserve(static_cast<std::size_t>(count));
    try {
        for (Int i = 0; i < count; ++i) {
            std::optional<Element> value = element(i);
            if (!value) return std::nullopt;
            result.push_back(std::move(*value));
        }
    } catch (const Undecided&) {
        return std::nullopt;
    }
    return result;
}

/// Gives `result` the bounds, unless they overflow.
template <class Function>
void bound(Op& op, Tensor& result, Function exact_bounds) {
    if (is_tracked(result) || !is_integer(result.type)) return;
    try {
        if (auto bounds = as_stored(op, exact_bounds(), result.type)) set_bounds(result, std::move(*bounds));
    } catch (const Undecided&) {
        result.bounds.reset();
    }
}

/// Reads a small operand by the positions of the result that it broadcasts to.
class Broadcast {
public:
    Broadcast(const Tensor& operand, const Shape& shape)
        : count_(operand.elements ? operand.elements->count() : operand.reals.value().count()) {
        if (count_ != 1) positions_ = broadcast_positions(operand.dims, shape);
    }
    Int operator()(Int position) const { return count_ == 1 ? 0 : positions_[position].offset(); }

private:
    Int count_;
    Shape positions_;
};

void require_nonzero(Op& op, const Tensor& divisor) {
    if (divisor.elements) {
        for (const Dim element : *divisor.elements) op.require(element != 0, "an integer divisor must not be 0");
        return;
    }
    const auto bounds = element_bounds_of(divisor);
    if (bounds && (op.proves(bounds->least >= 1) || op.proves(bounds->greatest <= -1))) return;
    if (bounds && bounds->attained && op.proves(bounds->least >= 0)) {
        op.require(is_empty(divisor.dims) || bounds->least >= 1, "no element of an integer divisor may be 0");
    } else if (!op.proves(is_empty(divisor.dims))) {
        op.require_of_contents(divisor, "no element of an integer divisor is 0");
    }
}

/// Kernels work out powers in doubles.
Dim integer_power(Op& op, Dim base, Dim exponent) {
    const auto exact = base.is_constant() ? std::nullopt : integer_binary(Binary::power, base, exponent);
    if (exact) return through_double(op, *exact);
    constexpr ElementType type = ElementType::f64;
    return truncated(op, real_binary(RealBinary::power, real_of(base, type), real_of(exponent, type), type));
}

std::optional<Dim> integer_element(Op& op, Binary kind, Dim a, Dim b) {
    const bool moves_up = kind == Binary::add && (a.range().lo >= 0 || b.range().lo >= 0);
    if (kind < Binary::min && !moves_up) {
        a = with_overflow_unknown(op, a);
        b = with_overflow_unknown(op, b);
    }
    return kind == Binary::power ? integer_power(op, a, b) : integer_binary(kind, a, b);
}

void combine_integers(Op& op, Binary kind, const Tensor& a, const Tensor& b, Int count, Tensor& result) {
    const Broadcast left(a, result.dims);
    const Broadcast right(b, result.dims);
    result.elements = each<Dim>(count, [&](Int i) -> std::optional<Dim> {
        try {
            const auto value = integer_element(op, kind, (*a.elements)[left(i)], (*b.elements)[right(i)]);
            return value ? as_stored(op, *value, result.type) : value;
        } catch (const Undecided& stop) {
            if (result.type != ElementType::i64 || a.origin == Origin::data || b.origin == Origin::data) throw;
            // A verdict that depends on this number then names the limit.
            return op.symbols().unknown_number(stop.reason, int_min, int_max, {});
        }
    });
}

void combine_floats(Op& op, Binary kind, const Tensor& a, const Tensor& b, Int count, Tensor& result) {
    // Only a power mixes types. With an integer base, it is worked out in doubles.
    const ElementType type = is_float(a.type) ? a.type : ElementType::f64;
    const auto x = reals_of(a, type);
    const auto y = reals_of(b, type);
    if (!x || !y) return;
    const Broadcast left(a, result.dims);
    const Broadcast right(b, result.dims);
    const auto real = [&](Int i) { return float_binary(kind, (*x)[left(i)], (*y)[right(i)], type); };
    if (kind >= Binary::equal) {
        result.elements =
            each<Dim>(count, [&](Int i) { return float_comparison(op, kind, (*x)[left(i)], (*y)[right(i)]); });
    } else if (is_float(result.type)) {
        result.reals = each<Real>(count, real);
    } else {
        result.elements = each<Dim>(count, [&](Int i) {
            const auto value = real(i);
            return value ? as_stored(op, truncated(op, *value), result.type) : std::nullopt;
        });
    }
}

Binary on_booleans(Binary kind) {
    if (kind == Binary::bitwise_and) return Binary::logical_and;
    if (kind == Binary::bitwise_or) return Binary::logical_or;
    return kind == Binary::bitwise_xor ? Binary::logical_xor : kind;
}

void select_elements(const Tensor& condition, const Tensor& then, const Tensor& otherwise, Int count, Tensor& result) {
    const Broadcast test(condition, result.dims);
    const Broadcast yes(then, result.dims);
    const Broadcast no(otherwise, result.dims);
    const auto holds = [&](Int i) { return (*condition.elements)[test(i)] != 0; };
    if (then.elements && otherwise.elements) {
        result.elements = each<Dim>(
            count, [&](Int i) { return select(holds(i), (*then.elements)[yes(i)], (*otherwise.elements)[no(i)]); });
    } else if (then.reals && otherwise.reals) {
        result.reals = each<Real>(
            count, [&](Int i) { return real_select(holds(i), (*then.reals)[yes(i)], (*otherwise.reals)[no(i)]); });
    }
}

std::optional<ElementBounds> select_bounds(const Tensor& condition, const Tensor& then, const Tensor& otherwise) {
    const auto a = element_bounds_of(then);
    const auto b = element_bounds_of(otherwise);
    if (!a || !b) return std::nullopt;
    const auto test = uniform_value(element_bounds_of(condition));
    if (!test) return hull(*a, *b);
    return ElementBounds{select(*test != 0, a->least, b->least), select(*test != 0, a->greatest, b->greatest),
                         a->attained && b->attained};
}

/// Whether the float type holds every integer between the bounds.
bool holds_exactly(Op& op, const ElementBounds& bounds, ElementType type) {
    Int exact = 0;
    if (type == ElementType::f64) exact = Int{1} << 53;
    if (type == ElementType::f32) exact = Int{1} << 24;
    if (type == ElementType::f16) exact = Int{1} << 11;
    if (type == ElementType::bf16) exact = Int{1} << 8;
    return exact != 0 && op.bounds(bounds.least).lo >= -exact && op.bounds(bounds.greatest).hi <= exact;
}

void cast_elements(Op& op, const Tensor& x, Int count, Tensor& result) {
    const ElementType type = result.type;
    if (is_float(type)) {
        result.reals = each<Real>(count, [&](Int i) {
            return x.elements ? real_of((*x.elements)[i], type) : real_cast((*x.reals)[i], type);
        });
    } else if (x.elements) {
        result.elements =
            each<Dim>(count, [&](Int i) { return as_stored(op, with_overflow_unknown(op, (*x.elements)[i]), type); });
    } else if (type == ElementType::boolean) {
        result.elements =
            each<Dim>(count, [&](Int i) { return float_comparison(op, Binary::not_equal, (*x.reals)[i], {}); });
    } else if (bit_width(type) >= 8) {
        result.elements = each<Dim>(count, [&](Int i) -> std::optional<Dim> {
            const Dim value = truncated(op, (*x.reals)[i]);
            const Interval range = value.range();
            if (type == ElementType::i32 && (range.hi < INT32_MIN || range.lo > INT32_MAX)) return INT32_MIN;
            // Otherwise, a float that doesn't fit the type has no defined value.
            const auto stored = as_stored(op, value, type);
            return stored && stored->is(value) ? stored : std::nullopt;
        });
    }
}

Tensor converted(Op& op, const Tensor& x, ElementType type) {
    Tensor result = x.without_contents();
    result.type = type;
    result.origin = x.origin;
    const bool is_plain_float = is_float(type) && bit_width(type) >= 16;
    // Floats from the data have bounds where they were picked from bounded ones, as the image numbers of boxes are.
    const bool is_known = is_followed(x) || (is_float(x.type) && x.bounds && is_integer(type));
    if (!x.ranked || !is_known || !(is_whole(type) || is_plain_float)) return result;
    if (const auto count = tracked_count(x.dims, type); count && is_tracked(x)) cast_elements(op, x, *count, result);
    if (is_tracked(result)) return result;
    if (!is_plain_float) {
        bound(op, result,
              [&] { return x.bounds || !is_float(x.type) ? element_bounds_of(x) : truncated_bounds(op, x); });
    } else if (auto bounds = element_bounds_of(x); bounds && holds_exactly(op, *bounds, type)) {
        set_bounds(result, std::move(*bounds));
    }
    derive_cast(result, x);
    if (is_plain_float) derive_ends(result, cast_ends(x, type));
    return result;
}

}  // namespace

Tensor unary(Op& op, Unary kind, const Tensor& x) {
    if (x.type == ElementType::boolean && kind == Unary::bitwise_not) kind = Unary::logical_not;
    Tensor result = x.without_contents();
    result.origin = x.origin;
    if (kind == Unary::logical_not) result.type = ElementType::boolean;
    if (!x.ranked || !is_followed(x)) return result;
    if (x.elements) {
        result.elements = each<Dim>(x.elements->count(), [&](Int i) {
            const auto value = integer_unary(kind, with_overflow_unknown(op, (*x.elements)[i]));
            return value ? as_stored(op, *value, result.type) : value;
        });
    } else if (x.reals) {
        result.reals = each<Real>(x.reals->count(), [&](Int i) { return float_unary(kind, (*x.reals)[i], x.type); });
    }
    bound(op, result, [&] { return unary_bounds(op, kind, x); });
    derive_unary(result, kind, x);
    if (is_float(result.type)) derive_ends(result, unary_ends(kind, x));
    if (const auto count = named_nonzeros(x); count && kind == Unary::logical_not)
        set_nonzeros(result, product(x.dims) - *count);
    return result;
}

Tensor binary(Op& op, Binary kind, const Tensor& a, const Tensor& b) {
    if (a.type == ElementType::boolean) kind = on_booleans(kind);
    const ElementType type = a.type != ElementType::unknown || kind == Binary::power ? a.type : b.type;
    Tensor result(kind >= Binary::equal ? ElementType::boolean : type, broadcast(op, a.shape(), b.shape()));
    if (a.origin == Origin::data || b.origin == Origin::data) result.origin = Origin::data;
    if (kind >= Binary::divide && kind <= Binary::trunc_mod && is_integer(type)) require_nonzero(op, b);
    if (!is_followed(a) || !is_followed(b)) return result;

    if (const auto count = tracked_count(result.dims, result.type); count && is_tracked(a) && is_tracked(b)) {
        (a.elements && b.elements ? combine_integers : combine_floats)(op, kind, a, b, *count, result);
    }
    if (is_float(a.type) != is_float(b.type)) return result;
    bound(op, result, [&] { return binary_bounds(op, kind, a, b, result.dims); });
    derive_binary(result, kind, a, b);
    if (is_float(result.type)) derive_ends(result, binary_ends(op, kind, a, b));
    return result;
}

Tensor where(Op& op, const Tensor& condition, const Tensor& then, const Tensor& otherwise) {
    Tensor result(then.type, broadcast(op, broadcast(op, condition.shape(), then.shape()), otherwise.shape()));
    if (!is_followed(then) || !is_followed(otherwise)) return result;
    const auto count = tracked_count(result.dims, result.type);
    if (count && condition.elements && is_tracked(then) && is_tracked(otherwise)) {
        select_elements(condition, then, otherwise, *count, result);
        if (is_tracked(result)) return result;
    }
    if (const auto test = uniform_value(element_bounds_of(condition)); test && test->is_constant()) {
        return expanded(test->is(0) ? otherwise : then, std::move(result.dims));
    }
    bound(op, result, [&] { return select_bounds(condition, then, otherwise); });
    derive_where(result, condition, then, otherwise);
    return result;
}

Tensor cast(Op& op, const Tensor& x, ElementType type) {
    if (type == x.type && type != ElementType::unknown) return x;
    Tensor result = converted(op, x, type);
    const bool keeps_truth = type == ElementType::boolean ? is_whole(x.type) || is_float(x.type)
                                                          : x.type == ElementType::boolean && is_integer(type);
    if (keeps_truth) set_nonzeros(result, named_nonzeros(x));
    return result;
}

}  // namespace shapeproof::core
