#include "solver/elimination/lemmas.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace shapeproof::core::elimination {
namespace {

int degree_of(Product product) { return (std::bit_width(product) + 7) / 8; }

/// How many products that the assignment lacks come from multiplying the two. It counts only up to 3.
int new_products(const Polynomial& a, const Polynomial& b, const Assignment& at) {
    constexpr int highest_degree = 8;
    constexpr int many = 3;
    if (degree_of(a.summands.back().product) + degree_of(b.summands.back().product) > highest_degree) return many;
    int count = 0;
    for (const Summand& x : a.summands) {
        for (const Summand& y : b.summands) {
            if (!at.has(times(x.product, y.product)) && ++count == many) return many;
        }
    }
    return count;
}

/// The size of a polynomial whose sign is known, as the inequality that it is at least 1.
std::optional<Inequality> size_of(const Branch& branch, const Polynomial& polynomial) {
    const Inequality reduced = branch.reduced({polynomial, 0});
    if (reduced.polynomial.is_constant()) return std::nullopt;
    for (const Polynomial& size : {reduced.polynomial, -reduced.polynomial}) {
        const std::optional<Bound> least = branch.inequalities().lower_bound(size);
        if (least && least->value >= 1) return Inequality{size, reduced.reasons | least->reasons};
    }
    return std::nullopt;
}

/// The rows, and a least value for each product that is left when a wrong one loses a factor, where its own factors are
/// not negative.
std::vector<Row> rows_and_cofactors(const Branch& branch, const Assignment& at) {
    std::vector<Row> rows = branch.inequalities().rows();
    for (const Product product : at.wrong_products()) {
        const std::vector<Variable> factors = factors_of(product);
        for (std::size_t left_out = 0; factors.size() > 2 && left_out < factors.size(); ++left_out) {
            Product cofactor = 0;
            std::optional<Bound> least = Bound{1, 0};
            for (std::size_t i = 0; i < factors.size() && least; ++i) {
                if (i == left_out) continue;
                cofactor = times(cofactor, factors[i]);
                const std::optional<Bound> own = branch.inequalities().lower_bound(Polynomial::of(factors[i]));
                least =
                    own && own->value >= 0
                        ? std::optional<Bound>({wide_product(least->value, own->value), least->reasons | own->reasons})
                        : std::nullopt;
            }
            const Polynomial form = Polynomial::of(cofactor);
            const auto has_it = [&](const Row& row) { return row.lo && row.form == form; };
            if (least && std::ranges::none_of(rows, has_it)) rows.push_back({form, least, std::nullopt});
        }
    }
    return rows;
}

void add_products(const Row& a, const Row& b, std::vector<Inequality>& lemmas) {
    std::vector<Inequality> left;
    std::vector<Inequality> right;
    a.append_to(left);
    b.append_to(right);
    for (const Inequality& x : left) {
        for (const Inequality& y : right) lemmas.push_back({x.polynomial * y.polynomial, x.reasons | y.reasons});
    }
}

/// An equality stays one, whatever it is multiplied by.
void add_multiple(const Row& equality, const Polynomial& factor, std::vector<Inequality>& lemmas) {
    if (!equality.lo || !equality.hi) return;
    const Polynomial zero = (equality.form - equality.lo->value) * factor;
    for (const Polynomial& side : {zero, -zero}) lemmas.push_back({side, equality.lo->reasons | equality.hi->reasons});
}

}  // namespace

std::vector<Inequality> broken_products(const Branch& branch, const Assignment& at, Fuel& fuel) {
    const std::vector<Row> rows = rows_and_cofactors(branch, at);
    std::vector<Inequality> lemmas;
    std::vector<Variable> factors;
    for (const Product product : at.wrong_products()) {
        for (const Variable factor : factors_of(product)) {
            if (std::ranges::find(factors, factor) == factors.end()) factors.push_back(factor);
        }
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        fuel.spend(1 + (rows.size() / 4));
        for (std::size_t j = 0; j <= i; ++j) {
            if (new_products(rows[i].form, rows[j].form, at) == 0) add_products(rows[i], rows[j], lemmas);
        }
        for (std::size_t j = 0; j < factors.size() && rows[i].is_equality(); ++j) {
            const Polynomial factor = Polynomial::of(factors[j]);
            if (new_products(rows[i].form, factor, at) == 0) add_multiple(rows[i], factor, lemmas);
        }
    }
    fuel.spend(8 * lemmas.size());
    std::erase_if(lemmas, [&](const Inequality& lemma) { return at.value(lemma.polynomial) >= 0; });
    return lemmas;
}

std::vector<Inequality> rows_times_divisors(const Branch& branch, const std::vector<Quotient>& quotients) {
    std::vector<Inequality> lemmas;
    for (const Quotient& quotient : quotients) {
        const std::optional<Inequality> size = size_of(branch, quotient.divisor);
        std::vector<Inequality> sides;
        for (const Row& row : branch.inequalities().rows()) {
            if (row.form.summands.size() > 1 && row.form.coefficient_of(quotient.variable) != 0) row.append_to(sides);
        }
        for (std::size_t i = 0; size && i < sides.size(); ++i)
            lemmas.push_back({sides[i].polynomial * size->polynomial, sides[i].reasons | size->reasons});
    }
    return lemmas;
}

std::vector<Inequality> bridging_products(const Branch& branch, const Assignment& at, Fuel& fuel) {
    const std::vector<Row> rows = rows_and_cofactors(branch, at);
    std::vector<Inequality> lemmas;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        fuel.spend(1 + (rows.size() / 4));
        for (std::size_t j = 0; j <= i; ++j) {
            const std::size_t count = rows[i].form.summands.size() * rows[j].form.summands.size();
            if (count > 1 && count <= 4 && new_products(rows[i].form, rows[j].form, at) == (i == j ? 2 : 1))
                add_products(rows[i], rows[j], lemmas);
        }
    }
    fuel.spend(8 * lemmas.size());
    return lemmas;
}

std::optional<Choice> sign_of_multiple(const Branch& branch, const std::vector<Quotient>& quotients,
                                       const Assignment& at, Fuel& fuel) {
    std::vector<Inequality> sizes;
    for (const Quotient& quotient : quotients) {
        const std::optional<Inequality> size = size_of(branch, quotient.divisor);
        if (size && std::ranges::find(sizes, size->polynomial, &Inequality::polynomial) == sizes.end())
            sizes.push_back(*size);
    }
    // The fewer terms a row has beside the multiple, the more the multiple's sign says of it.
    std::optional<Choice> best;
    std::size_t fewest = SIZE_MAX;
    for (const Row& row : std::views::reverse(branch.inequalities().rows())) {
        for (const auto& [size, reasons] : sizes) {
            fuel.spend(4);
            const Polynomial count = whole_quotient(row.form, size);
            if (count.is_constant()) continue;
            const std::size_t beside = (row.form - size * count).summands.size();
            if (beside >= fewest) continue;
            const TestPtr signs = any({all({is_zero(count), is_zero(size * count)}),
                                       all({not_negative(count - 1), not_negative((size - 1) * (count - 1))}),
                                       all({not_negative(-count - 1), not_negative((size - 1) * (-count - 1))})});
            if (branch.holds(*signs, at)) continue;
            best = {signs, reasons};
            fewest = beside;
        }
    }
    return best;
}

std::optional<Choice> sign_of_factor(const Branch& branch, const Assignment& at) {
    for (const Product product : at.wrong_products()) {
        for (const Variable variable : factors_of(product)) {
            const Polynomial factor = Polynomial::of(variable);
            const auto is_natural = [&](const Polynomial& size) {
                const std::optional<Bound> least = branch.inequalities().lower_bound(size);
                return least && least->value >= 0;
            };
            if (!is_natural(factor) && !is_natural(-factor))
                return Choice{any({is_zero(factor), not_negative(factor - 1), not_negative(-factor - 1)})};
        }
    }
    return std::nullopt;
}

}  // namespace shapeproof::core::elimination
