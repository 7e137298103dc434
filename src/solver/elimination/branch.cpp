#include "solver/elimination/branch.h"

#include <algorithm>
#include <ranges>

namespace shapeproof::core::elimination {

void Branch::assume(const TestPtr& test, Reasons reasons, Variable defines) {
    fuel_->spend(2);
    switch (test->kind) {
        case Test::Kind::any: choices_.push_back({test, reasons, defines}); break;
        case Test::Kind::all:
            for (const TestPtr& operand : test->operands) assume(operand, reasons, defines);
            break;
        case Test::Kind::zero: assume({-test->polynomial, reasons}); [[fallthrough]];
        case Test::Kind::not_negative: assume({test->polynomial, reasons});
    }
}

Inequality Branch::reduced(Inequality inequality) const {
    for (const Replacement& replacement : replacements_) {
        if (!inequality.polynomial.mentions(replacement.variable)) continue;
        fuel_->spend(2);
        inequality = {substituted(inequality.polynomial, replacement.variable, replacement.value),
                      inequality.reasons | replacement.reasons};
    }
    return inequality;
}

Choice Branch::take_choice(std::size_t index) {
    Choice choice = std::move(choices_[index]);
    choices_.erase(choices_.begin() + static_cast<std::ptrdiff_t>(index));
    return choice;
}

bool Branch::solve_equality() {
    for (const Row& row : inequalities_.rows()) {
        if (!row.lo || !row.hi || !row.is_equality()) continue;
        for (const auto& [product, coefficient] : std::views::reverse(row.form.summands)) {
            if (!is_linear(product) || magnitude(coefficient) != 1) continue;
            const auto variable = static_cast<Variable>(product);
            Polynomial value = combination(1, Polynomial::of(variable), -coefficient, row.form - row.lo->value);
            if (value.mentions(variable)) continue;
            replacements_.push_back({variable, std::move(value), row.lo->reasons | row.hi->reasons});
            for (const Inequality& old :
                 inequalities_.take_if([&](const Polynomial& form) { return form.mentions(variable); }))
                assume(old);
            return true;
        }
    }
    return false;
}

std::optional<Reasons> Branch::excluded(const Test& test) const {
    fuel_->spend(2);
    if (test.kind == Test::Kind::all || test.kind == Test::Kind::any) {
        Reasons reasons = 0;
        for (const TestPtr& operand : test.operands) {
            const std::optional<Reasons> own = excluded(*operand);
            if (own.has_value() == (test.kind == Test::Kind::all)) return own;
            reasons |= own.value_or(0);
        }
        return test.kind == Test::Kind::any ? std::optional(reasons) : std::nullopt;
    }
    const Inequality tested = reduced({test.polynomial, 0});
    std::optional<Bound> beyond = inequalities_.lower_bound(-tested.polynomial);
    if (test.kind == Test::Kind::zero && (!beyond || beyond->value <= 0))
        beyond = inequalities_.lower_bound(tested.polynomial);
    return beyond && beyond->value > 0 ? std::optional(beyond->reasons | tested.reasons) : std::nullopt;
}

bool Branch::settle_choice() {
    bool settled = false;
    for (std::size_t i = choices_.size(); i-- > 0 && !inequalities_.conflict();) {
        Reasons reasons = choices_[i].reasons;
        std::vector<TestPtr> open;
        for (const TestPtr& option : choices_[i].options->operands) {
            const std::optional<Reasons> against = excluded(*option);
            if (!against) open.push_back(option);
            if (open.size() > 1) break;
            reasons |= against.value_or(0);
        }
        if (open.size() > 1) continue;
        assume(open.empty() ? not_negative(-1) : open[0], reasons, take_choice(i).defines);
        settled = true;
    }
    return settled;
}

void Branch::propagate() {
    while (!inequalities_.conflict() && (solve_equality() || settle_choice())) fuel_->spend(1);
}

bool Branch::holds(const Test& test, const Assignment& at) const {
    fuel_->spend(1);
    const auto operand_holds = [&](const TestPtr& operand) { return holds(*operand, at); };
    switch (test.kind) {
        case Test::Kind::all: return std::ranges::all_of(test.operands, operand_holds);
        case Test::Kind::any: return std::ranges::any_of(test.operands, operand_holds);
        case Test::Kind::zero: return at.value(reduced(test.polynomial)) == 0;
        default: return at.value(reduced(test.polynomial)) >= 0;
    }
}

}  // namespace shapeproof::core::elimination
