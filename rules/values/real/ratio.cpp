#include "rules/values/real/ratio.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace shapeproof::core {
namespace {

using Kind = RealExpression::Kind;

// With these limits the relative error is below 2^-19, and a ratio other than 1 is at least that far from 1.
constexpr int most_steps = 16;
constexpr Int greatest_ratio_denominator = Int{1} << 19;
constexpr Int greatest_factor = Int{1} << 20;
constexpr Int greatest_size = Int{1} << 16;
constexpr Int most_ties = 2048;
constexpr Int most_exceptions = 256;

/// Positive integers that are multiplied together.
struct RatioSide {
    Int constant = 1;
    Shape sizes;
};

/// What exact arithmetic would give.
struct Ratio {
    RatioSide above;
    RatioSide below;
};

bool is_binary(const Real& value, RealBinary operation) {
    return value.expression && value.expression->kind == Kind::binary && value.expression->binary == operation;
}

bool collect_factors(Op& op, const Real& value, RatioSide& above, RatioSide& below) {
    if (!value.expression) {
        const bool in_range = value.constant >= 1 && value.constant <= greatest_factor;
        if (!in_range) return false;
        const auto whole = static_cast<Int>(value.constant);
        above.constant *= whole;
        return static_cast<double>(whole) == value.constant && above.constant <= greatest_factor;
    }
    const RealExpression& step = *value.expression;
    if (step.size > most_steps || precision_of(step.type) < precision_of(ElementType::f32)) return false;
    if (step.kind == Kind::integer) {
        above.sizes.push_back(step.integer);
        return op.proves(step.integer >= 1);
    }
    if (step.kind == Kind::cast) return collect_factors(op, step.a, above, below);
    const bool divides = is_binary(value, RealBinary::divide);
    return (divides || is_binary(value, RealBinary::multiply)) && collect_factors(op, step.a, above, below) &&
           collect_factors(op, step.b, divides ? below : above, divides ? above : below);
}

/// In lowest terms, for one size over another.
std::optional<Ratio> ratio_of(Op& op, const Real& value) {
    Ratio ratio;
    if (!collect_factors(op, value, ratio.above, ratio.below) || ratio.above.sizes.count() != 1 ||
        ratio.below.sizes.count() != 1 || ratio.above.sizes[0].is(ratio.below.sizes[0])) {
        return std::nullopt;
    }
    const Int shared = std::gcd(ratio.above.constant, ratio.below.constant);
    ratio.above.constant /= shared;
    ratio.below.constant /= shared;
    return ratio;
}

/// The value where the size `upper` is `at_upper` and the other size is `at_lower`.
double evaluate(const Real& value, Dim upper, Int at_upper, Int at_lower) {
    if (!value.expression) return value.constant;
    const RealExpression& step = *value.expression;
    if (step.kind == Kind::integer) return rounded_to(step.type, step.integer.is(upper) ? at_upper : at_lower);
    return evaluate_step(step, evaluate(step.a, upper, at_upper, at_lower),
                         evaluate(step.b, upper, at_upper, at_lower));
}

/// Rounding matters only where the ratio is exactly 1, and those places are few enough to try.
std::optional<Cond> reaches_one(Op& op, const Real& value, const Ratio& ratio) {
    const Dim upper = ratio.above.sizes[0];
    const Dim lower = ratio.below.sizes[0];
    const Dim excess = upper * ratio.above.constant - lower * ratio.below.constant;
    for (const Dim symbol : symbols_of(lower)) {
        if (!op.symbols().is_input_symbol(symbol) || op.bounds(symbol).lo > greatest_size) return std::nullopt;
        op.narrow(symbol, greatest_size, narrowing_reason);
    }
    const Int greatest = op.bounds(lower).hi;
    const Int ties = greatest / ratio.above.constant;
    if (greatest > greatest_ratio_denominator / ratio.below.constant) return std::nullopt;
    if (op.proves(excess > 0) || (ratio.above.constant > ratio.below.constant && op.proves(upper >= lower)))
        return true;
    if (ties > most_ties) return std::nullopt;
    Cond never_short = true;
    Int exceptions = 0;
    for (Int tie = 1; tie <= ties; ++tie) {
        const Int at_upper = tie * ratio.below.constant;
        if (evaluate(value, upper, at_upper, tie * ratio.above.constant) >= 1) continue;
        if (++exceptions > most_exceptions) return std::nullopt;
        never_short = never_short && upper != at_upper;
    }
    return excess >= 0 && (excess >= 1 || never_short);
}

/// An upper bound on the floor.
Int greatest_floor(Op& op, const Real& value, const Ratio& ratio) {
    if (op.proves(ratio.above.sizes[0] <= ratio.below.sizes[0]))
        return (ratio.above.constant / ratio.below.constant) + 2;
    const double greatest = range_of(value, &op).hi;
    return greatest < greatest_integer ? std::max<Int>(static_cast<Int>(greatest), 1) : int_max;
}

}  // namespace

std::optional<Dim> floor_of_chosen_ratio(Op& op, const Real& product) {
    if (!is_binary(product, RealBinary::multiply)) return std::nullopt;
    const auto is_choice = [](const Real& x) { return is_binary(x, RealBinary::min) || is_binary(x, RealBinary::max); };
    Real size = product.expression->a;
    Real choice = product.expression->b;
    if (!is_choice(choice)) std::swap(size, choice);
    if (!is_choice(choice)) return std::nullopt;

    // Rounding keeps order, so the choice can come after the product.
    const Real a = real_binary(RealBinary::multiply, size, choice.expression->a, product.expression->type);
    const Real b = real_binary(RealBinary::multiply, size, choice.expression->b, product.expression->type);
    const auto ratio_a = ratio_of(op, a);
    const auto ratio_b = ratio_of(op, b);
    if (!ratio_a || !ratio_b) return std::nullopt;
    const auto positive_a = reaches_one(op, a, *ratio_a);
    const auto positive_b = reaches_one(op, b, *ratio_b);
    if (!positive_a || !positive_b) return std::nullopt;

    const bool least = is_binary(choice, RealBinary::min);
    const auto [low, high] = std::minmax({greatest_floor(op, a, *ratio_a), greatest_floor(op, b, *ratio_b)});
    const Dim if_positive =
        op.symbols().unknown_number(rounding_reason, 1, least ? low : high, "positive" + key_of(product));
    return select(least ? *positive_a && *positive_b : *positive_a || *positive_b, if_positive, 0);
}

}  // namespace shapeproof::core
