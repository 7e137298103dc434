#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/audit/recording.h"
#include "dim/logic.h"
#include "dim/polynomial.h"

namespace shapeproof::core {
namespace {

struct Ratio {
    Int numerator = 0;
    Int denominator = 1;
};

Ratio ratio(Wide numerator, Wide denominator) {
    const Wide shared = common_divisor(numerator, denominator);
    return {checked(numerator / shared), checked(denominator / shared)};
}

/// How fast a dim of one symbol grows with it, where it is made of sums and quotients by constants.
std::optional<Ratio> slope_of(Dim dim) {
    Ratio total;
    for (const Addend& addend : dim.poly()->addends) {
        const Atom* atom = addend.monomial->linear();
        if (atom == nullptr || (!atom->is_symbol() && atom->constant_divisor() == 0)) return std::nullopt;
        Ratio term{addend.coefficient, 1};
        if (!atom->is_symbol()) {
            constexpr int deepest = 4;
            const std::optional<Ratio> inner = atom->summary.depth > deepest ? std::nullopt : slope_of(atom->a);
            if (!inner) return std::nullopt;
            term =
                ratio(Wide{inner->numerator} * addend.coefficient, Wide{inner->denominator} * atom->constant_divisor());
        }
        total = ratio((Wide{total.numerator} * term.denominator) + (Wide{term.numerator} * total.denominator),
                      Wide{total.denominator} * term.denominator);
    }
    return total;
}

Factors factors_of(const Shape& dims) {
    Factors result;
    for (const Dim dim : dims) {
        const Factors split = factorise(dim);
        result.constant = checked_mul(result.constant, split.constant);
        result.factors.append(split.factors);
    }
    return result;
}

// Pairs the factors by their symbol and scales each pair to the same slope. If then 0 <= small <= large for every
// pair, with all the large ones on one side, the products are equal only where each pair is, or a large one is 0.
std::optional<Cond> paired(const Factors& left, Factors right) {
    if (left.factors.size() < 2 || left.factors.size() != right.factors.size()) return std::nullopt;
    Ratio scale{1, 1};
    Shape lefts;
    Shape rights;
    for (const Dim x : left.factors) {
        const Atom* symbol = summary_of(x).sole_symbol;
        const auto twin = std::find_if(right.factors.begin(), right.factors.end(),
                                       [&](Dim y) { return summary_of(y).sole_symbol == symbol; });
        if (symbol == nullptr || twin == right.factors.end()) return std::nullopt;
        const std::optional<Ratio> p = slope_of(x);
        const std::optional<Ratio> q = slope_of(*twin);
        if (!p || !q || p->numerator <= 0 || q->numerator <= 0) return std::nullopt;
        const Ratio steeper = ratio(Wide{p->numerator} * q->denominator, Wide{q->numerator} * p->denominator);
        lefts.push_back(x * steeper.denominator);
        rights.push_back(*twin * steeper.numerator);
        scale = ratio(Wide{scale.numerator} * steeper.numerator, Wide{scale.denominator} * steeper.denominator);
        right.factors.erase(twin);
    }
    if (left.constant == 0 || Wide{left.constant} * scale.numerator != Wide{right.constant} * scale.denominator) {
        return std::nullopt;
    }
    for (int side = 0; side < 2; ++side, std::swap(lefts, rights)) {
        Cond ordered = true;
        Cond empty = false;
        for (Int i = 0; i < lefts.count(); ++i) {
            ordered = ordered && rights[i] >= 0 && rights[i] <= lefts[i];
            empty = empty || lefts[i] == 0;
        }
        if (ordered.is_true()) return same_dims(lefts, rights) || empty;
    }
    return std::nullopt;
}

Cond any_zero(const Shape& dims) {
    Cond result = false;
    for (const Dim dim : dims) result = result || dim == 0;
    return result;
}

Cond equal_products(const Shape& a, const Shape& b) {
    Shape left = a;
    Shape right = b;
    const Shape common = cancel_common(left, right);
    if (product(left).is(product(right))) return true;
    Factors x = factors_of(left);
    Factors y = factors_of(right);
    const Cond empty = any_zero(common) || any_zero(cancel_common(x.factors, y.factors));
    if (const std::optional<Cond> pairs = paired(x, y)) return empty || *pairs;
    return empty || product(x.factors) * x.constant == product(y.factors) * y.constant;
}

}  // namespace

std::optional<Cond> equal_by_factors(Dim left, Dim right) { return paired(factorise(left), factorise(right)); }

Cond same_product(const Shape& a, const Shape& b) {
    const Cond result = equal_products(a, b);
    if (AuditLog* audit_log = audit_log_of(a) != nullptr ? audit_log_of(a) : audit_log_of(b)) {
        audit_log->add({.kind = Step::Kind::same_product, .operands = joined(a, b), .cond = result, .lo = a.count()});
    }
    return result;
}

}  // namespace shapeproof::core
