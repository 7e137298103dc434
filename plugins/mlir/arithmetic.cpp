#include "arithmetic.h"

#include <algorithm>
#include <bit>

namespace shapeproof::plugin {
namespace {

/// Expressions are trees, which would double in size with each `x + x`.
constexpr int most_terms = 120;
constexpr std::size_t most_provisos = 32;
constexpr int most_runs_in_mask = 4;

Dim two_to(unsigned exponent) {
    return exponent < 63 ? Dim(std::int64_t{1} << exponent) : power(2, static_cast<int>(exponent));
}

Condition fits(const Dim& number, unsigned bits, Sign sign) {
    return number >= (sign == Sign::is_signed ? least_signed(bits) : 0) && number <= greatest_of(bits, sign);
}

Dim reduced(const Dim& number, unsigned bits, Sign sign) {
    if (sign == Sign::is_unsigned) return number % two_to(bits);
    return (number + two_to(bits - 1)) % two_to(bits) - two_to(bits - 1);
}

bool has_more_terms(const Expression& expression, int& allowed) {
    if (--allowed < 0) return true;
    for (const Expression& operand : expression.operands()) {
        if (has_more_terms(operand, allowed)) return true;
    }
    return false;
}

bool has_symbol(const Expression& expression) {
    return expression.kind() == Expression::Kind::symbol || std::ranges::any_of(expression.operands(), has_symbol);
}

std::optional<unsigned> shift_count(const Integer& count) {
    const std::optional<std::int64_t> value = count.number.constant();
    if (!value || !count.support.provisos.empty() || *value < 0 || *value >= count.bits) return std::nullopt;
    return static_cast<unsigned>(*value);
}

/// `x & mask`, modulo `2 ** bits`. A run of ones from `low` to `high` keeps `x % 2**high - x % 2**low`.
std::optional<Dim> masked(const Dim& x, std::int64_t mask, unsigned bits) {
    auto rest = static_cast<std::uint64_t>(mask);
    Dim sum = 0;
    for (int runs = 0; rest != 0; ++runs) {
        if (runs == most_runs_in_mask) return std::nullopt;
        const unsigned low = std::countr_zero(rest), high = low + std::countr_one(rest >> low);
        sum = sum + (high >= bits ? x : x % two_to(high)) - x % two_to(low);
        rest = high >= bits ? 0 : rest >> high << high;
    }
    return sum;
}

}  // namespace

std::int64_t greatest_signed(unsigned bits) { return INT64_MAX >> (64 - bits); }

Dim greatest_of(unsigned bits, Sign sign) {
    return sign == Sign::is_signed ? Dim(greatest_signed(bits)) : two_to(bits) - 1;
}

Integer constant(std::int64_t value, unsigned bits) { return {value << (64 - bits) >> (64 - bits), bits, {}, true}; }

Condition truth(const Integer& x) {
    const Expression tree = x.number;
    if (tree.kind() == Expression::Kind::select) {
        const std::vector<Expression> parts = tree.operands();
        if (parts[1].as_dim()->constant() == -1 && parts[2].as_dim()->constant() == 0) return *parts[0].as_condition();
    }
    return x.is_reduced ? x.number < 0 : x.number % 2 != 0;
}

Dim Arithmetic::read(const Integer& x, Sign sign) {
    if (x.is_reduced && (sign == Sign::is_signed || x.number.constant() >= 0)) return x.number;
    return knowledge_.holds(fits(x.number, x.bits, sign), x.support) ? x.number : reduced(x.number, x.bits, sign);
}

Integer Arithmetic::tidy(Integer x) {
    if (x.support.provisos.empty() && !has_symbol(x.number))
        return constant(reduced(x.number, x.bits, Sign::is_signed).evaluate({}), x.bits);
    int allowed = most_terms;
    const bool has_many_provisos = x.support.provisos.size() > most_provisos;
    if (!has_many_provisos && !has_more_terms(x.number, allowed) && knowledge_.is_within_limits(x.number, x.support))
        return x;
    const Dim name = knowledge_.add_symbol(least_signed(x.bits), greatest_signed(x.bits));
    knowledge_.define(name == read(x, Sign::is_signed), x.support);
    if (has_many_provisos) {
        // The name is then just some number where the value is poison.
        knowledge_.report_only_where(knowledge_.provisos_of(x.support), {});
        x.support.provisos.clear();
    }
    return {name, x.bits, std::move(x.support), true};
}

Integer Arithmetic::boolean(const Condition& condition, Support support) {
    return tidy({select(condition, -1, 0), 1, std::move(support), true});
}

template <class Exact>
Integer Arithmetic::wrapping(unsigned bits, Support support, NoWrap no_wrap, Exact exact) {
    Integer result{exact(std::nullopt), bits, std::move(support), no_wrap.as_signed};
    for (const Sign sign : {Sign::is_unsigned, Sign::is_signed}) {
        if (!(sign == Sign::is_signed ? no_wrap.as_signed : no_wrap.as_unsigned)) continue;
        result.number = exact(sign);
        knowledge_.add_proviso(fits(result.number, bits, sign), result.support);
    }
    return tidy(std::move(result));
}

Integer Arithmetic::add(const Integer& a, const Integer& b, NoWrap no_wrap) {
    return wrapping(a.bits, a.support | b.support, no_wrap,
                    [&](std::optional<Sign> sign) { return read_or_keep(a, sign) + read_or_keep(b, sign); });
}

Integer Arithmetic::subtract(const Integer& a, const Integer& b, NoWrap no_wrap) {
    return wrapping(a.bits, a.support | b.support, no_wrap,
                    [&](std::optional<Sign> sign) { return read_or_keep(a, sign) - read_or_keep(b, sign); });
}

Integer Arithmetic::multiply(const Integer& a, const Integer& b, NoWrap no_wrap) {
    return wrapping(a.bits, a.support | b.support, no_wrap,
                    [&](std::optional<Sign> sign) { return read_or_keep(a, sign) * read_or_keep(b, sign); });
}

Integer Arithmetic::divide(const Integer& a, const Integer& b, Sign sign, Rounding rounding) {
    const Dim x = read(a, sign), y = read(b, sign);
    Support support = a.support | b.support;
    const bool is_signed = sign == Sign::is_signed;
    knowledge_.add_proviso(is_signed ? y != 0 && (y != -1 || x != least_signed(a.bits)) : y != 0, support);
    const Dim quotient = rounding == Rounding::up                     ? -floor_div(-x, y)
                         : rounding == Rounding::to_zero && is_signed ? trunc_div(x, y)
                                                                      : floor_div(x, y);
    return tidy({quotient, a.bits, std::move(support), is_signed});
}

Integer Arithmetic::remainder(const Integer& a, const Integer& b, Sign sign, Rounding rounding) {
    const Dim x = read(a, sign), y = read(b, sign);
    Support support = a.support | b.support;
    const bool is_signed = sign == Sign::is_signed;
    knowledge_.add_proviso(y != 0, support);
    return tidy(
        {rounding == Rounding::to_zero && is_signed ? trunc_mod(x, y) : x % y, a.bits, std::move(support), is_signed});
}

Integer Arithmetic::extreme(Extreme which, const Integer& a, const Integer& b, Sign sign) {
    const Dim x = read(a, sign), y = read(b, sign);
    return tidy(
        {which == Extreme::least ? min(x, y) : max(x, y), a.bits, a.support | b.support, sign == Sign::is_signed});
}

Integer Arithmetic::resize(const Integer& x, unsigned bits, Sign sign) {
    if (bits == x.bits) return x;
    return tidy({bits < x.bits ? x.number : read(x, sign), bits, x.support, bits > x.bits});
}

Integer Arithmetic::choose(const Integer& condition, const Integer& then, const Integer& otherwise) {
    const Condition test = truth(condition);
    Support support = condition.support | Support{.sources = (then.support | otherwise.support).sources};
    // Poison in the operand that isn't chosen does no harm.
    if (!then.support.provisos.empty()) knowledge_.add_proviso(!test || knowledge_.provisos_of(then.support), support);
    if (!otherwise.support.provisos.empty())
        knowledge_.add_proviso(test || knowledge_.provisos_of(otherwise.support), support);
    if (then.bits == 1) return boolean((test && truth(then)) || (!test && truth(otherwise)), std::move(support));
    return tidy({select(test, then.number, otherwise.number), then.bits, std::move(support),
                 then.is_reduced && otherwise.is_reduced});
}

Condition Arithmetic::equal(const Integer& a, const Integer& b) {
    if (a.bits == 1) return truth(a) == truth(b);
    const Dim difference = a.number - b.number, modulus = two_to(a.bits);
    const bool is_exact = (a.is_reduced && b.is_reduced) ||
                          knowledge_.holds(-modulus < difference && difference < modulus, a.support | b.support);
    return is_exact ? a.number == b.number : difference % modulus == 0;
}

std::optional<Integer> Arithmetic::shift_left(const Integer& x, const Integer& count, NoWrap no_wrap) {
    const std::optional<unsigned> places = shift_count(count);
    if (!places) return std::nullopt;
    return wrapping(x.bits, x.support, no_wrap,
                    [&](std::optional<Sign> sign) { return read_or_keep(x, sign) * two_to(*places); });
}

std::optional<Integer> Arithmetic::shift_right(const Integer& x, const Integer& count, Sign sign) {
    const std::optional<unsigned> places = shift_count(count);
    if (!places) return std::nullopt;
    return tidy({floor_div(read(x, sign), two_to(*places)), x.bits, x.support, sign == Sign::is_signed || *places > 0});
}

std::optional<Integer> Arithmetic::logic(Logic logic, const Integer& a, const Integer& b) {
    Support support = a.support | b.support;
    if (a.bits == 1) {
        const Condition x = truth(a), y = truth(b);
        return boolean(logic == Logic::bit_and ? x && y : logic == Logic::bit_or ? x || y : x != y, std::move(support));
    }
    std::optional<Dim> common;
    if (const std::optional<std::int64_t> mask = b.number.constant()) {
        common = masked(a.number, *mask, a.bits);
    } else if (const std::optional<std::int64_t> first = a.number.constant()) {
        common = masked(b.number, *first, a.bits);
    } else if (knowledge_.holds(a.number == b.number, support)) {
        common = a.number;
    }
    if (!common) return std::nullopt;
    // A sum counts the common bits twice.
    const Dim number =
        logic == Logic::bit_and ? *common : a.number + b.number - (logic == Logic::bit_or ? 1 : 2) * *common;
    return tidy({number, a.bits, std::move(support)});
}

Condition Arithmetic::logic_fact(Logic logic, const Integer& a, const Integer& b, const Dim& result) {
    const Dim x = read(a, Sign::is_signed), y = read(b, Sign::is_signed);
    if (logic == Logic::bit_and)
        return (result < 0) == (x < 0 && y < 0) && (x < 0 || result <= x) && (y < 0 || result <= y);
    const Condition is_negative = logic == Logic::bit_or ? x < 0 || y < 0 : (x < 0) != (y < 0);
    const Dim least = logic == Logic::bit_or ? max(x, y) : max(x - y, y - x);
    return (result < 0) == is_negative && (x < 0 || y < 0 || (least <= result && result <= x + y));
}

}  // namespace shapeproof::plugin
