#pragma once

#include <optional>
#include <random>

#include "dim/context.h"
#include "dim/evaluate.h"
#include "dim/syntax/lower.h"
#include "shapeproof/expression.h"

namespace shapeproof::testing {

/// Symbols `x`, `y` and `z`, and expressions over them: parsed, or drawn from a seed.
class Algebra final : public core::NameResolver {
public:
    explicit Algebra(std::vector<core::Interval> ranges = {{1, INT32_MAX}, {1, INT32_MAX}, {0, INT32_MAX}},
                     unsigned seed = 0);

    core::Dim dim(std::string_view text) { return lower_dim(*core::parse(text), *this).value; }
    core::Cond cond(std::string_view text) { return lower_cond(*core::parse(text), *this).value; }

    /// Also draws powers, shifts, truncating divisions, equal conditions and numbers at the ends of int64.
    bool draws_extremes = false;

    std::string random_dim(int depth);
    std::string random_cond(int depth);
    /// Mostly values near 0, with some at the ends of the range.
    core::Point random_point();
    /// Every point with values up to `greatest` in size, or all of a range that has none, in lexicographic order.
    [[nodiscard]] std::vector<core::Point> grid(core::Int greatest) const;
    core::Int between(core::Int lo, core::Int hi) {
        return lo + static_cast<core::Int>(random_() % static_cast<std::uint64_t>(hi - lo + 1));
    }

    /// By the plain interpreter of the public API. Nothing where that divides by zero or overflows.
    [[nodiscard]] std::optional<core::Int> interpreted(const core::TermPtr& term, const core::Point& point) const;

    core::Dim symbol(const std::string& name) override {
        return context_.symbols().at(static_cast<std::size_t>(name.at(0) - 'x'))->self;
    }
    core::Shape shape(const std::string& /*value*/) override { return {}; }

    core::Context* context() override { return &context_; }

private:
    std::string random_extreme(const std::string& a, const std::string& b);

    core::Context context_;
    std::mt19937_64 random_;
};

/// How many seeds a property test tries: `usual`, times SHAPEPROOF_PROPERTY_FACTOR if that is set.
unsigned seed_count(unsigned usual);

/// Signed ranges for a seed: small ones, all of int32 or int64, and short ones at the ends of int64.
std::vector<core::Interval> signed_ranges(unsigned seed);

}  // namespace shapeproof::testing
