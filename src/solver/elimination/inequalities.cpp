#include "solver/elimination/inequalities.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <tuple>

namespace shapeproof::core::elimination {
namespace {

/// Turns the polynomial into its form, and returns what that was multiplied by.
Wide take_factor(Polynomial& polynomial) {
    Wide factor = magnitude(polynomial.summands[0].coefficient);
    for (std::size_t i = 1; i < polynomial.summands.size() && factor != 1; ++i)
        factor = common_divisor(polynomial.summands[i].coefficient, factor);
    if (polynomial.summands.back().coefficient < 0) factor = -factor;
    if (factor != 1) {
        for (Summand& summand : polynomial.summands)
            summand.coefficient = factor == -1 ? -summand.coefficient : summand.coefficient / factor;
    }
    polynomial.constant = 0;
    return factor;
}

class Eliminator {
public:
    Eliminator(Inequalities inequalities, Fuel& fuel) : left_(std::move(inequalities)), fuel_(fuel) {}

    Elimination run() {
        while (!left_.conflict() && !left_.rows().empty()) {
            fuel_.spend(left_.rows().size());
            if (!substitute_equality()) project(cheapest());
        }
        if (left_.conflict()) return {left_.conflict()};
        Assignment assignment;
        for (const Step& step : std::views::reverse(steps_)) assign(step, assignment);
        return {std::nullopt, std::move(assignment)};
    }

private:
    /// A product went away, either for its definition or between its bounds.
    struct Step {
        Product product;
        std::optional<Polynomial> definition;
        std::vector<Inequality> bounds;
    };

    std::vector<Inequality> take(Product product) {
        return left_.take_if([&](const Polynomial& form) { return form.coefficient_of(product) != 0; });
    }

    /// Where no coefficient is 1, it is a step of Euclid's algorithm: the product then stands for a new variable.
    bool substitute_equality() {
        const Row* equality = nullptr;
        Summand pivot{};
        for (const Row& row : left_.rows()) {
            if (!row.is_equality()) continue;
            for (const Summand& summand : row.form.summands) {
                if (equality != nullptr && magnitude(summand.coefficient) > magnitude(pivot.coefficient)) continue;
                equality = &row;
                pivot = summand;
            }
        }
        if (equality == nullptr || !equality->lo || !equality->hi) return false;
        const bool solves = magnitude(pivot.coefficient) == 1;
        const Reasons reasons = solves ? equality->lo->reasons | equality->hi->reasons : 0;
        // What the product grows by.
        Polynomial change = solves ? equality->lo->value * pivot.coefficient : 0;
        for (const auto& [product, coefficient] : equality->form.summands) {
            const Wide multiple = floor_quotient(coefficient, pivot.coefficient);
            if (multiple != 0 && (solves || product != pivot.product)) change.summands.push_back({product, -multiple});
        }
        for (const Inequality& old : take(pivot.product)) {
            left_.add({combination(1, old.polynomial, old.polynomial.coefficient_of(pivot.product), change),
                       old.reasons | reasons});
        }
        steps_.push_back({pivot.product, change + Polynomial::of(pivot.product)});
        return true;
    }

    /// Products go before variables, so that they get their values after those. Then one that rounding can't affect.
    [[nodiscard]] Product cheapest() const {
        struct Uses {
            Product product;
            std::array<Int, 2> count;
            std::array<bool, 2> scaled;
        };
        std::vector<Uses> all;
        for (const Row& row : left_.rows()) {
            for (const auto& [product, coefficient] : row.form.summands) {
                const auto found = std::ranges::find(all, product, &Uses::product);
                Uses& uses = found != all.end() ? *found : all.emplace_back(Uses{product, {}, {}});
                for (const bool is_lo : {false, true}) {
                    if (!(is_lo ? row.lo : row.hi)) continue;
                    const std::size_t side = is_lo == (coefficient > 0) ? 0 : 1;
                    ++uses.count[side];
                    uses.scaled[side] = uses.scaled[side] || magnitude(coefficient) != 1;
                }
            }
        }
        const auto cost = [](const Uses& uses) {
            constexpr Int few = 4;
            const Int growth = (uses.count[0] * uses.count[1]) - uses.count[0] - uses.count[1];
            return std::tuple(std::max(growth, few), is_linear(uses.product), uses.scaled[0] && uses.scaled[1], growth);
        };
        return std::ranges::min_element(all, {}, cost)->product;
    }

    void project(Product product) {
        std::vector<Inequality> bounds = take(product);
        for (const Inequality& lower : bounds) {
            const Wide p = lower.polynomial.coefficient_of(product);
            for (std::size_t i = 0; p > 0 && i < bounds.size(); ++i) {
                const Wide q = bounds[i].polynomial.coefficient_of(product);
                if (q > 0) continue;
                fuel_.spend(4 + (left_.rows().size() / 8));
                left_.add(
                    {combination(-q, lower.polynomial, p, bounds[i].polynomial), lower.reasons | bounds[i].reasons});
            }
        }
        steps_.push_back({product, std::nullopt, std::move(bounds)});
    }

    static void assign(const Step& step, Assignment& assignment) {
        // A product that nothing bounds keeps the value that is used here.
        const auto value_of = [&](const Polynomial& polynomial) {
            for (const Summand& summand : polynomial.summands)
                assignment.set(summand.product, assignment.value(summand.product));
            return assignment.value(polynomial);
        };
        if (step.definition) return assignment.set(step.product, value_of(*step.definition));
        Wide value = is_linear(step.product) ? 0 : assignment.of_factors(step.product);
        assignment.set(step.product, 0);
        for (const Inequality& bound : step.bounds) {
            const Wide coefficient = bound.polynomial.coefficient_of(step.product);
            const Wide room = floor_quotient(value_of(bound.polynomial), magnitude(coefficient));
            value = coefficient > 0 ? std::max(value, -room) : std::min(value, room);
        }
        assignment.set(step.product, value);
    }

    Inequalities left_;
    Fuel& fuel_;
    std::vector<Step> steps_;
};

}  // namespace

void Row::append_to(std::vector<Inequality>& inequalities) const {
    if (lo) inequalities.push_back({form - lo->value, lo->reasons});
    if (hi) inequalities.push_back({hi->value - form, hi->reasons});
}

Wide Assignment::of_factors(Product product) const {
    Wide result = 1;
    for (const Variable variable : factors_of(product)) result = wide_product(result, value(variable));
    return result;
}

Wide Assignment::value(Product product) const {
    const auto found = std::ranges::find(values_, product, &Summand::product);
    if (found != values_.end()) return found->coefficient;
    return is_linear(product) ? 0 : of_factors(product);
}

Wide Assignment::value(const Polynomial& polynomial) const {
    Wide total = polynomial.constant;
    for (const auto& [product, coefficient] : polynomial.summands)
        total = wide_sum(total, wide_product(coefficient, value(product)));
    return total;
}

bool Assignment::has(Product product) const {
    return std::ranges::find(values_, product, &Summand::product) != values_.end();
}

void Assignment::set(Product product, Wide value) {
    const auto found = std::ranges::find(values_, product, &Summand::product);
    (found != values_.end() ? *found : values_.emplace_back()) = {product, value};
}

std::vector<Product> Assignment::wrong_products() const {
    std::vector<Product> wrong;
    for (const auto& [product, value] : values_) {
        if (!is_linear(product) && value != of_factors(product)) wrong.push_back(product);
    }
    return wrong;
}

void Inequalities::add(Inequality inequality) {
    if (conflict_) return;
    Polynomial& form = inequality.polynomial;
    const Wide constant = form.constant;
    if (form.is_constant()) {
        if (constant < 0) conflict_ = inequality.reasons;
        return;
    }
    const Wide factor = take_factor(form);
    const auto found = std::ranges::find(rows_, form, &Row::form);
    Row& row = found != rows_.end() ? *found : rows_.emplace_back(Row{std::move(form)});
    const Wide room = magnitude(factor) == 1 ? constant : floor_quotient(constant, magnitude(factor));
    if (factor > 0 && (!row.lo || row.lo->value < -room)) row.lo = {-room, inequality.reasons};
    if (factor < 0 && (!row.hi || row.hi->value > room)) row.hi = {room, inequality.reasons};
    if (row.lo && row.hi && row.lo->value > row.hi->value) conflict_ = row.lo->reasons | row.hi->reasons;
}

std::vector<Inequality> Inequalities::take_if(const std::function<bool(const Polynomial&)>& test) {
    std::vector<Inequality> taken;
    std::erase_if(rows_, [&](const Row& row) {
        const bool is_taken = test(row.form);
        if (is_taken) row.append_to(taken);
        return is_taken;
    });
    return taken;
}

/// The lower bound of `factor * form`.
std::optional<Bound> Inequalities::bound_of(const Polynomial& form, Wide factor) const {
    const auto row = std::ranges::find(rows_, form, &Row::form);
    if (row == rows_.end()) return std::nullopt;
    const std::optional<Bound>& end = factor > 0 ? row->lo : row->hi;
    return end ? std::optional<Bound>({wide_product(end->value, factor), end->reasons}) : std::nullopt;
}

std::optional<Bound> Inequalities::lower_bound(const Polynomial& polynomial) const {
    std::optional<Bound> total = Bound{polynomial.constant, 0};
    for (const auto& [product, coefficient] : polynomial.summands) {
        const std::optional<Bound> part = bound_of(Polynomial::of(product), coefficient);
        if (!part) {
            total.reset();
            break;
        }
        total = {wide_sum(total->value, part->value), total->reasons | part->reasons};
    }
    if (polynomial.summands.size() < 2) return total;
    Polynomial form = polynomial;
    const Wide factor = take_factor(form);
    std::optional<Bound> own = bound_of(form, factor);
    if (own) own->value = wide_sum(own->value, polynomial.constant);
    return own && (!total || own->value >= total->value) ? own : total;
}

Elimination eliminate(Inequalities inequalities, Fuel& fuel) { return Eliminator(std::move(inequalities), fuel).run(); }

}  // namespace shapeproof::core::elimination
