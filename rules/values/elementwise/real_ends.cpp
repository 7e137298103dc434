#include "rules/values/elementwise/real_ends.h"

#include <cmath>

#include "rules/values/derivation.h"
#include "rules/values/elementwise/scalar.h"
#include "rules/values/real.h"

namespace shapeproof::core {
namespace {

/// `type` is the float type that integer bounds are rounded to.
std::optional<RealEnds> known_ends(const Tensor& x, ElementType type) {
    if (const RealEnds* ends = derived_ends(x)) return *ends;
    if (!x.bounds || !x.bounds->attained) return std::nullopt;
    return RealEnds{real_of(x.bounds->least, type), real_of(x.bounds->greatest, type)};
}

enum class Order : std::uint8_t { kept, reversed, lost };

/// What an op does to the order of a tensor's elements, when its other operand is one number in `other`.
Order order_after(Binary kind, bool tensor_first, RealRange other) {
    if (!std::isfinite(other.lo) || !std::isfinite(other.hi)) return Order::lost;
    switch (kind) {
        case Binary::add:
        case Binary::min:
        case Binary::max: return Order::kept;
        case Binary::subtract: return tensor_first ? Order::kept : Order::reversed;
        case Binary::multiply: return other.lo >= 0 ? Order::kept : other.hi <= 0 ? Order::reversed : Order::lost;
        case Binary::divide:
            if (!tensor_first) return Order::lost;
            return other.lo > 0 ? Order::kept : other.hi < 0 ? Order::reversed : Order::lost;
        default: return Order::lost;
    }
}

template <class Step>
std::optional<RealEnds> mapped_ends(const std::optional<RealEnds>& ends, Order order, Step step) {
    if (!ends || order == Order::lost) return std::nullopt;
    const std::optional<Real> least = step(ends->least);
    const std::optional<Real> greatest = step(ends->greatest);
    if (!least || !greatest) return std::nullopt;
    return order == Order::kept ? RealEnds{*least, *greatest} : RealEnds{*greatest, *least};
}

}  // namespace

std::optional<RealEnds> unary_ends(Unary kind, const Tensor& x) {
    const bool keeps = kind == Unary::floor || kind == Unary::ceil || kind == Unary::round || kind == Unary::relu;
    const Order order = keeps ? Order::kept : kind == Unary::negate ? Order::reversed : Order::lost;
    return mapped_ends(known_ends(x, x.type), order, [&](const Real& end) { return float_unary(kind, end, x.type); });
}

std::optional<RealEnds> binary_ends(Op& op, Binary kind, const Tensor& a, const Tensor& b) {
    const bool tensor_first = !a.reals;
    const Tensor& single = tensor_first ? b : a;
    if (!single.reals || single.reals->count() != 1) return std::nullopt;
    const Real& other = single.reals->front();
    const Order order = order_after(kind, tensor_first, range_of(other, &op));
    return mapped_ends(known_ends(tensor_first ? a : b, a.type), order, [&](const Real& end) {
        return tensor_first ? float_binary(kind, end, other, a.type) : float_binary(kind, other, end, a.type);
    });
}

std::optional<RealEnds> cast_ends(const Tensor& x, ElementType type) {
    return mapped_ends(known_ends(x, is_float(x.type) ? x.type : type), Order::kept,
                       [&](const Real& end) { return real_cast(end, type); });
}

std::optional<ElementBounds> truncated_bounds(Op& op, const Tensor& x) {
    const RealEnds* ends = derived_ends(x);
    // What overflows comes out as the least integer, which breaks the order.
    const auto is_finite = [&](const Real& end) {
        return std::isfinite(range_of(end, &op).hi - range_of(end, &op).lo);
    };
    if (ends == nullptr || !is_finite(ends->least) || !is_finite(ends->greatest)) return std::nullopt;
    const Dim least = truncated(op, ends->least);
    const Dim greatest = truncated(op, ends->greatest);
    if (!least.range().has_lo() || !greatest.range().has_lo()) return std::nullopt;
    return ElementBounds{least, greatest, true};
}

}  // namespace shapeproof::core
