#include "dim/audit/audit_log.h"

#include <algorithm>
#include <array>

#include "dim/arithmetic.h"
#include "dim/identity.h"
#include "dim/syntax/print.h"

namespace shapeproof::core {
namespace {

using Kind = Step::Kind;

bool same_step(const Step& a, const Step& b) {
    return a.kind == b.kind && a.dim.is(b.dim) && a.cond.is(b.cond) && a.lo == b.lo && a.hi == b.hi &&
           identical(a.operands, b.operands) && identical(a.tests, b.tests) && identical(a.premises, b.premises);
}

std::optional<Wide> product_of(std::span<const Wide> numbers) {
    Wide total = 1;
    for (const Wide number : numbers) {
        if (__builtin_mul_overflow(total, number, &total)) return std::nullopt;
    }
    return total;
}

/// By the operation's definition, with a truth as 0 or 1. Nothing where any result is right, or on overflow.
std::optional<Wide> expected_of(const Step& step, std::span<const Wide> x, const std::vector<bool>& tests) {
    switch (step.kind) {
        case Kind::sum: return x.size() == 1 ? x[0] : x[0] + x[1];
        case Kind::product: return product_of(x);
        case Kind::quotient: return floor_quotient(x[0], x[1]);
        case Kind::exact_quotient: return x[1] != 0 && x[0] % x[1] == 0 ? std::optional(x[0] / x[1]) : std::nullopt;
        case Kind::remainder: return x[0] - (x[1] * floor_quotient(x[0], x[1]));
        case Kind::min: return std::min(x[0], x[1]);
        case Kind::max: return std::max(x[0], x[1]);
        case Kind::select: return tests[0] ? x[0] : x[1];
        case Kind::within:
            return (is_open_end(step.lo) || step.lo <= x[0]) && (is_open_end(step.hi) || x[0] <= step.hi);
        case Kind::conjunction: return std::find(tests.begin(), tests.end(), false) == tests.end();
        case Kind::negation: return !tests[0];
        case Kind::divides: return x[1] != 0 && x[0] % x[1] == 0;
        case Kind::same_product: break;
    }
    const std::optional<Wide> left = product_of(x.first(static_cast<std::size_t>(step.lo)));
    const std::optional<Wide> right = product_of(x.subspan(static_cast<std::size_t>(step.lo)));
    return left && right ? std::optional<Wide>(*left == *right) : std::nullopt;
}

}  // namespace

Symbols Step::symbols() const {
    Conds conditions = joined(premises, tests);
    conditions.push_back(cond);
    return symbols_in(conditions, true, joined(operands, {dim}));
}

bool Step::fails_at(Evaluator& at) const {
    if (!at.holds(premises)) return false;
    std::vector<Wide> numbers;
    for (const Dim operand : operands) {
        const std::optional<Wide> value = at.value(operand);
        if (!value || magnitude(*value) > unbounded) return false;
        numbers.push_back(*value);
    }
    std::vector<bool> truths;
    for (const Cond test : tests) {
        const std::optional<bool> truth = at.truth(test);
        if (!truth) return false;
        truths.push_back(*truth);
    }
    const std::optional<Wide> expected = expected_of(*this, numbers, truths);
    const std::optional<Wide> actual = gives_dim() ? at.value(dim) : std::optional<Wide>(at.truth(cond));
    return expected && actual && *expected != *actual;
}

std::string Step::text() const {
    constexpr std::array names{"sum",    "product", "floor_div", "exact_div", "floor_mod", "min",         "max",
                               "select", "within",  "all",       "not",       "divisible", "same_product"};
    Printer printer;
    std::string arguments;
    const auto add = [&](const std::string& argument) { arguments += (arguments.empty() ? "" : ", ") + argument; };
    for (const Cond test : tests) add(printer.text(test));
    for (const Dim operand : operands) add(printer.text(operand));
    if (kind == Kind::within) {
        for (const Wide end : {lo, hi}) add(magnitude(end) > int_max ? "None" : std::to_string(static_cast<Int>(end)));
    }
    std::string result = names.at(static_cast<std::size_t>(kind)) + ("(" + arguments + ") is ") +
                         (gives_dim() ? printer.text(dim) : printer.text(cond));
    for (const Cond premise : premises) result += ", given " + printer.text(premise);
    return result;
}

void AuditLog::add(Step step) {
    std::size_t hash = mix(mix(static_cast<std::size_t>(step.kind), step.dim.hash()),
                           static_cast<std::uint64_t>(step.lo + (3 * step.hi)));
    for (const Dim operand : step.operands) hash = mix(hash, operand.hash());
    for (const Conds* conditions : {&step.tests, &step.premises}) {
        for (const Cond condition : *conditions)
            hash = mix(hash, condition.formula() != nullptr ? condition.formula()->id + 1 : 0);
    }
    const auto [first, last] = by_hash_.equal_range(hash);
    if (std::any_of(first, last, [&](const auto& entry) { return same_step(steps_[entry.second], step); })) return;
    by_hash_.emplace(hash, steps_.size());
    steps_.push_back(std::move(step));
}

}  // namespace shapeproof::core
