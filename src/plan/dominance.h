#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <unordered_map>
#include <vector>

#include "dim/evaluate.h"
#include "solver/facts/facts.h"

namespace shapeproof::core::planning {

/// A polynomial, with an entry for each place in a table of monomials.
using Coefficients = std::vector<Wide>;

/// Numbers the monomials of some polynomials, and compares those without the solver: each negative term of a
/// difference must be paid for by positive terms whose monomials are at least as great.
///
/// Invariant: `covers` is true only of what holds wherever the facts do.
/// Example: `8 * h * w` covers `12 * (h // 2) * w`, because h is at least `2 * (h // 2)`.
class Monomials {
public:
    /// The place of the monomial 1.
    static constexpr std::uint32_t constant = 0;

    explicit Monomials(Facts& facts) : facts_(facts) {}

    std::uint32_t place_of_product(std::uint32_t place, const Monomial& factor);
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] bool is_nonnegative(std::uint32_t place) const { return entries_[place].is_nonnegative; }
    /// At large sizes, which need not run.
    [[nodiscard]] double typical_value(std::uint32_t place) const { return entries_[place].typical_value; }
    [[nodiscard]] Dim dim_of(const Coefficients& polynomial) const;

    /// Whether `a >= b` is shown.
    bool covers(const Coefficients& a, const Coefficients& b);

private:
    struct Entry {
        const Monomial* monomial = nullptr;
        bool is_nonnegative = true;
        double typical_value = 1;
    };

    std::uint32_t place_of(const Monomial& monomial);
    /// Each gives a whole number of times that the first is proved to hold the second, which may be 0.
    Int ratio(std::uint32_t greater, std::uint32_t less);
    Int ratio(const Atom& greater, const Atom& less);

    Facts& facts_;
    Evaluator at_large_sizes_;
    std::vector<Entry> entries_{Entry{}};
    std::unordered_map<const Monomial*, std::uint32_t> places_;
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> products_;
    boost::unordered_flat_map<std::uint64_t, Int> monomial_ratios_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Int> atom_ratios_;
};

}  // namespace shapeproof::core::planning
