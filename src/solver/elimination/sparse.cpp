#include "solver/elimination/sparse.h"

#include <algorithm>
#include <optional>

namespace shapeproof::core::elimination {
namespace {

constexpr unsigned variable_bits = 8;
constexpr unsigned product_bits = 64;

Variable lowest(Product product) { return static_cast<Variable>(product); }

/// Nothing unless `part` divides `whole`.
std::optional<Product> divided(Product whole, Product part) {
    Product rest = 0;
    for (unsigned shift = 0; whole != 0; whole >>= variable_bits) {
        if (lowest(whole) == lowest(part)) {
            part >>= variable_bits;
        } else {
            rest |= Product{lowest(whole)} << shift;
            shift += variable_bits;
        }
    }
    return part == 0 ? std::optional(rest) : std::nullopt;
}

/// Leaves room for a negation, and for adding a small constant.
Wide fitting(Wide value, bool overflowed) {
    constexpr Wide largest = Wide{1} << 126;
    if (overflowed || value > largest || value < -largest) throw_undecided(overflow_reason);
    return value;
}

/// The order of products is compatible with multiplication, so the result needs no sorting.
Polynomial shifted(const Polynomial& polynomial, Product factor) {
    Polynomial result = Polynomial::of(factor, polynomial.constant);
    for (const auto& [product, coefficient] : polynomial.summands)
        result.summands.push_back({times(product, factor), coefficient});
    return result;
}

}  // namespace

std::vector<Variable> factors_of(Product product) {
    std::vector<Variable> factors;
    for (; product != 0; product >>= variable_bits) factors.push_back(lowest(product));
    return factors;
}

Product times(Product a, Product b) {
    Product result = 0;
    for (unsigned shift = 0; a != 0 || b != 0; shift += variable_bits) {
        if (shift == product_bits) throw_undecided("a product has too many factors");
        Product& next = b == 0 || (a != 0 && lowest(a) < lowest(b)) ? a : b;
        result |= Product{lowest(next)} << shift;
        next >>= variable_bits;
    }
    return result;
}

bool has_variable(Product product, Variable variable) {
    while (product != 0 && lowest(product) != variable) product >>= variable_bits;
    return product != 0;
}

Wide wide_sum(Wide a, Wide b) {
    const bool overflowed = __builtin_add_overflow(a, b, &a);
    return fitting(a, overflowed);
}

Wide wide_product(Wide a, Wide b) {
    const bool overflowed = __builtin_mul_overflow(a, b, &a);
    return fitting(a, overflowed);
}

Polynomial Polynomial::of(Product product, Wide coefficient) {
    if (product == 0 || coefficient == 0) return coefficient;
    Polynomial result;
    result.summands.push_back({product, coefficient});
    return result;
}

Wide Polynomial::coefficient_of(Product product) const {
    const auto found = std::ranges::find(summands, product, &Summand::product);
    return found != summands.end() ? found->coefficient : 0;
}

bool Polynomial::mentions(Variable variable) const {
    return std::ranges::any_of(summands,
                               [&](const Summand& summand) { return has_variable(summand.product, variable); });
}

Polynomial combination(Wide p, const Polynomial& a, Wide q, const Polynomial& b) {
    Polynomial result = wide_sum(wide_product(p, a.constant), wide_product(q, b.constant));
    result.summands.reserve(a.summands.size() + b.summands.size());
    auto x = a.summands.begin();
    auto y = b.summands.begin();
    while (x != a.summands.end() || y != b.summands.end()) {
        const bool in_a = x != a.summands.end() && (y == b.summands.end() || x->product <= y->product);
        const bool in_b = y != b.summands.end() && (x == a.summands.end() || y->product <= x->product);
        const Product product = in_a ? x->product : y->product;
        Wide coefficient = in_a ? wide_product(p, x++->coefficient) : 0;
        if (in_b) coefficient = wide_sum(coefficient, wide_product(q, y++->coefficient));
        if (coefficient != 0) result.summands.push_back({product, coefficient});
    }
    return result;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    constexpr std::size_t most_summands = 256;
    if (a.summands.size() * b.summands.size() > most_summands) throw_undecided("a product has too many terms");
    Polynomial result = combination(b.constant, a, 0, 0);
    for (const auto& [product, coefficient] : b.summands)
        result = combination(1, result, coefficient, shifted(a, product));
    return result;
}

Polynomial substituted(const Polynomial& polynomial, Variable variable, const Polynomial& value) {
    // Horner's rule: the polynomial is `rest + variable * multiple`.
    Polynomial rest = polynomial.constant;
    Polynomial multiple;
    for (const auto& [product, coefficient] : polynomial.summands) {
        const std::optional<Product> other = divided(product, variable);
        if (other == Product{0}) {
            multiple.constant = coefficient;
        } else {
            (other ? multiple : rest).summands.push_back({other.value_or(product), coefficient});
        }
    }
    if (multiple.is_constant()) return combination(1, rest, multiple.constant, value);
    return rest + value * substituted(multiple, variable, value);
}

Polynomial whole_quotient(Polynomial dividend, const Polynomial& divisor) {
    const Summand lead = divisor.summands.back();
    Polynomial quotient;
    for (;;) {
        const auto next =
            std::find_if(dividend.summands.rbegin(), dividend.summands.rend(), [&](const Summand& summand) {
                return divided(summand.product, lead.product) && summand.coefficient % lead.coefficient == 0;
            });
        if (next == dividend.summands.rend()) return quotient;
        const Polynomial part =
            Polynomial::of(divided(next->product, lead.product).value_or(0), next->coefficient / lead.coefficient);
        quotient = quotient + part;
        dividend = dividend - divisor * part;
    }
}

}  // namespace shapeproof::core::elimination
