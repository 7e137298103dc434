#include "dim/polynomial.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/audit/recording.h"
#include "dim/context.h"

namespace shapeproof::core {
namespace {

using Atoms = std::vector<const Atom*>;

Context& owner(const Monomial& monomial) { return context_of(monomial.atoms[0]->self); }

const Monomial* times(const Monomial& a, const Monomial& b) {
    Atoms atoms(a.atoms.size() + b.atoms.size());
    std::merge(a.atoms.begin(), a.atoms.end(), b.atoms.begin(), b.atoms.end(), atoms.begin(), by_id);
    return owner(a).monomial(atoms);
}

bool has_factor(const Monomial& whole, const Monomial& part) {
    return std::includes(whole.atoms.begin(), whole.atoms.end(), part.atoms.begin(), part.atoms.end(), by_id);
}

/// Null where nothing is left.
const Monomial* without(const Monomial& whole, const Monomial& part) {
    Atoms atoms;
    std::set_difference(whole.atoms.begin(), whole.atoms.end(), part.atoms.begin(), part.atoms.end(),
                        std::back_inserter(atoms), by_id);
    return atoms.empty() ? nullptr : owner(whole).monomial(atoms);
}

/// Graded and compatible with multiplication, so that division ends.
bool lower_order(const Addend& x, const Addend& y) {
    const auto a = x.monomial->atoms;
    const auto b = y.monomial->atoms;
    if (a.size() != b.size()) return a.size() < b.size();
    return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend(), by_id);
}

Dim scaled(Dim dim, Int factor) {
    if (factor == 1) return dim;
    const Int offset = checked_mul(dim.offset(), factor);
    if (dim.is_constant() || factor == 0) return offset;
    const Dim bare(dim.poly(), 0);
    const Dim result = context_of(dim).memoised(Context::Operation::multiply, bare, factor, [&] {
        Sum sum;
        sum.add(bare, factor);
        return audited(Step::Kind::product, bare, factor, sum.total());
    });
    return {result.poly(), offset};
}

Dim multiplied_out(Dim a, Dim b) {
    if (a.poly()->addends.size() * b.poly()->addends.size() > max_addends) throw_undecided(too_large_reason);
    Sum sum;
    sum.add(a, b.offset());
    sum.add(Dim(b.poly(), 0), a.offset());
    for (const Addend& x : a.poly()->addends) {
        for (const Addend& y : b.poly()->addends) {
            sum.add(checked_mul(x.coefficient, y.coefficient), times(*x.monomial, *y.monomial));
        }
    }
    return sum.total();
}

/// Divides by the coefficients' and the constant's common factor, signed like the first coefficient.
Dim primitive_part(Dim dim, Int& constant) {
    const Int content = dim.poly()->content;
    const auto size = static_cast<Int>(common_divisor(content, dim.offset()));
    const Int factor = content < 0 ? -size : size;
    constant = checked_mul(constant, factor);
    return scaled(Dim(dim.poly()->primitive, 0), content / factor) + checked(Wide{dim.offset()} / factor);
}

}  // namespace

std::size_t Dim::hash() const { return mix(poly_ != nullptr ? poly_->id + 1 : 0, mix(1, offset_)); }

void Sum::add(Dim dim, Int factor) {
    constant_ += checked_mul(dim.offset(), factor);
    if (dim.is_constant() || factor == 0) return;
    const auto addends = dim.poly()->addends;
    if (factor == 1) {
        addends_.insert(addends_.end(), addends.begin(), addends.end());
        return;
    }
    for (const Addend& addend : addends) add(checked_mul(addend.coefficient, factor), addend.monomial);
}

void Sum::add(Int coefficient, const Monomial* monomial) {
    if (monomial == nullptr) {
        constant_ += coefficient;
    } else {
        addends_.push_back({coefficient, monomial});
    }
}

Dim Sum::total() {
    if (addends_.empty()) return checked(constant_);
    Context& context = owner(*addends_[0].monomial);
    const auto by_monomial = [](Addend a, Addend b) { return a.monomial->id < b.monomial->id; };
    // Most often they are those of one or two polynomials, each of which is in order.
    constexpr std::size_t fewest_merged = 32;
    const auto unsorted = std::is_sorted_until(addends_.begin(), addends_.end(), by_monomial);
    if (addends_.size() >= fewest_merged && std::is_sorted(unsorted, addends_.end(), by_monomial)) {
        std::inplace_merge(addends_.begin(), unsorted, addends_.end(), by_monomial);
    } else if (unsorted != addends_.end()) {
        std::sort(addends_.begin(), addends_.end(), by_monomial);
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < addends_.size();) {
        const Monomial* monomial = addends_[i].monomial;
        Wide coefficient = 0;
        for (; i < addends_.size() && addends_[i].monomial == monomial; ++i) coefficient += addends_[i].coefficient;
        if (coefficient != 0) addends_[kept++] = {checked(coefficient), monomial};
    }
    addends_.resize(kept);
    return {context.poly(addends_), checked(constant_)};
}

Dim dim_of(const Addend& addend) {
    if (addend.monomial == nullptr) return addend.coefficient;
    return {owner(*addend.monomial).poly({&addend, 1}), 0};
}

Dim operator+(Dim a, Dim b) {
    const Int offset = checked_add(a.offset(), b.offset());
    if (a.is_constant()) return {b.poly(), offset};
    if (b.is_constant()) return {a.poly(), offset};
    const Dim x(a.poly(), 0);
    const Dim y(b.poly(), 0);
    return {context_of(a)
                .memoised(Context::Operation::add, x, y, [&] { return audited(Step::Kind::sum, x, y, sum({x, y})); })
                .poly(),
            offset};
}

Dim operator-(Dim a) { return scaled(a, -1); }

Dim operator-(Dim a, Dim b) {
    const Int offset = checked(Wide{a.offset()} - b.offset());
    if (a.poly() == b.poly()) return offset;
    return Dim(a.poly(), offset) + -Dim(b.poly(), 0);
}

Dim operator*(Dim a, Dim b) {
    if (a.is_constant()) return scaled(b, a.offset());
    if (b.is_constant()) return scaled(a, b.offset());
    return context_of(a).memoised(Context::Operation::multiply, a, b,
                                  [&] { return audited(Step::Kind::product, a, b, multiplied_out(a, b)); });
}

Dim product(const Shape& dims) {
    Wide constant = 1;
    for (const Dim dim : dims) {
        if (dim.is(0)) return 0;
        if (dim.is_constant() && magnitude(constant) <= int_max) constant *= dim.offset();
    }
    Dim result = 1;
    for (const Dim dim : dims) {
        if (!dim.is_constant()) result *= dim;
    }
    return result * checked(constant);
}

Dim sum(const Shape& dims) {
    Sum total;
    for (const Dim dim : dims) total.add(dim);
    return total.total();
}

Division divide(Dim dividend, Dim divisor) {
    const auto divisor_terms = divisor.poly()->addends;
    const Addend lead = *std::max_element(divisor_terms.begin(), divisor_terms.end(), lower_order);
    Division result{0, dividend};
    for (std::size_t step = 0; step < max_addends && !result.remainder.is_constant(); ++step) {
        const Addend* next = nullptr;
        for (const Addend& addend : result.remainder.poly()->addends) {
            if (addend.coefficient % lead.coefficient != 0 || !has_factor(*addend.monomial, *lead.monomial)) continue;
            if (next == nullptr || lower_order(*next, addend)) next = &addend;
        }
        if (next == nullptr) break;
        const Dim term = dim_of({next->coefficient / lead.coefficient, without(*next->monomial, *lead.monomial)});
        result.quotient += term;
        result.remainder -= term * divisor;
    }
    return result;
}

Division split_by(Dim dim, const Atom& atom) {
    const Monomial& factor = *atom.self.poly()->addends[0].monomial;
    Sum quotient;
    Sum remainder;
    remainder.add(dim.offset());
    for (const Addend& addend : dim.poly()->addends) {
        if (has_factor(*addend.monomial, factor)) {
            quotient.add(addend.coefficient, without(*addend.monomial, factor));
        } else {
            remainder.add(addend.coefficient, addend.monomial);
        }
    }
    return {quotient.total(), remainder.total()};
}

// A factor that lacks some atom divides that atom's coefficient, so the coefficient's factors are the candidates.
Factors factorise(Dim dim) {
    if (dim.is_constant()) return {dim.offset(), {}};
    const auto addends = dim.poly()->addends;
    Factors result;
    if (addends.size() == 1 && dim.offset() == 0) {
        result.constant = addends[0].coefficient;
        for (const Atom* atom : addends[0].monomial->atoms) result.factors.push_back(atom->self);
        return result;
    }
    constexpr std::size_t most_addends = 64;
    if (!dim.poly()->linear && addends.size() <= most_addends) {
        const Atom& atom = *std::max_element(addends.begin(), addends.end(), lower_order)->monomial->atoms.back();
        Shape candidates = factorise(split_by(dim, atom).quotient).factors;
        candidates.push_back(atom.self);
        for (const Dim candidate : candidates) {
            const Division division = divide(dim, candidate);
            if (!division.remainder.is(0)) continue;
            result.factors.push_back(candidate);
            dim = division.quotient;
        }
    }
    if (dim.is_constant()) {
        result.constant = dim.offset();
    } else {
        result.factors.push_back(primitive_part(dim, result.constant));
    }
    return result;
}

Shape cancel_common(Shape& a, Shape& b) {
    Shape common;
    std::erase_if(a, [&](Dim dim) {
        const auto twin = std::find_if(b.begin(), b.end(), [&](Dim other) { return other.is(dim); });
        if (twin == b.end()) return false;
        b.erase(twin);
        common.push_back(dim);
        return true;
    });
    return common;
}

Reduced reduce_fraction(Dim numerator, Dim denominator) {
    if (denominator.is_constant()) return {numerator, denominator};
    if (numerator.is(0)) return {0, 1};
    const Factors below = factorise(denominator);
    Reduced result{numerator, below.constant};
    for (const Dim factor : below.factors) {
        const Division division = divide(result.numerator, factor);
        if (division.remainder.is(0)) {
            result.numerator = division.quotient;
        } else {
            result.denominator *= factor;
        }
    }
    return result;
}

}  // namespace shapeproof::core
