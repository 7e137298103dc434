#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shapeproof {

namespace core {
struct Term;
struct Access;
}  // namespace core

/// A value for each symbol, in the order of the symbols.
using Sizes = std::vector<std::pair<std::string, std::int64_t>>;

/// An integer expression over symbols and the dims of values. Immutable, cheap to copy, and tied to no analysis.
class [[nodiscard]] Dim {
public:
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    Dim(Integer value) : Dim(number(static_cast<std::int64_t>(value))) {}  // NOLINT(google-explicit-constructor)

    /// Any string will do. One that is no identifier is written `symbol("name")`.
    static Dim symbol(std::string name);
    /// `shape("value")[axis]`.
    static Dim of(std::string value, std::int64_t axis);
    static Dim parse(std::string_view text);

    [[nodiscard]] std::string str() const;
    /// The value, if this is written as a number.
    [[nodiscard]] std::optional<std::int64_t> constant() const;
    /// Throws `Error` on a name without a size, a division by zero, a negative shift or a value beyond int64.
    [[nodiscard]] std::int64_t evaluate(const Sizes& sizes) const;

private:
    friend struct core::Access;
    explicit Dim(std::shared_ptr<const core::Term> term) : term_(std::move(term)) {}
    static Dim number(std::int64_t value);

    std::shared_ptr<const core::Term> term_;
};

/// A statement about dims. It has no conversion to bool: ask an `Analysis`.
class [[nodiscard]] Condition {
public:
    static Condition parse(std::string_view text);

    [[nodiscard]] std::string str() const;
    [[nodiscard]] bool evaluate(const Sizes& sizes) const;

private:
    friend struct core::Access;
    explicit Condition(std::shared_ptr<const core::Term> term) : term_(std::move(term)) {}

    std::shared_ptr<const core::Term> term_;
};

/// A dim or a condition as a tree, for a client that translates it to its own IR. It has the form in which it was
/// written, and is as cheap to copy.
class [[nodiscard]] Expression {
public:
    /// Later releases may add kinds at the end.
    enum class Kind : std::uint8_t {
        integer,  // `number`
        boolean,  // `number` is 0 or 1
        symbol,   // `name`
        shape,    // of the value `name`; only an operand of `equal` or `not_equal`
        tuple,    // of any number of dims; only an operand of `equal` or `not_equal`
        axis,     // axis `number` of the value `name`; a negative one counts from the end
        rank,     // of the value `name`
        numel,    // of the value `name`
        negate,
        add,
        subtract,
        multiply,
        floor_div,
        floor_mod,
        trunc_div,
        trunc_mod,
        power,  // the second operand is an `integer`
        shift_left,
        shift_right,
        min,     // of two operands or more
        max,     // of two operands or more
        select,  // a condition, the dim where it holds, and the dim where it doesn't
        equal,   // of two dims, two shapes or two conditions
        not_equal,
        less,
        less_equal,
        greater,
        greater_equal,
        logical_and,  // of two operands or more, each evaluated only if those before it don't decide
        logical_or,
        logical_not,
    };

    Expression(const Dim& dim);              // NOLINT(google-explicit-constructor)
    Expression(const Condition& condition);  // NOLINT(google-explicit-constructor)
    /// A dim or a condition, whichever the text is.
    static Expression parse(std::string_view text);

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] std::vector<Expression> operands() const;
    /// These two are 0 and empty for the kinds that have none.
    [[nodiscard]] std::int64_t number() const;
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] std::string str() const;

    /// A `shape` or a `tuple` is neither.
    [[nodiscard]] std::optional<Dim> as_dim() const;
    [[nodiscard]] std::optional<Condition> as_condition() const;

private:
    explicit Expression(std::shared_ptr<const core::Term> term) : term_(std::move(term)) {}

    std::shared_ptr<const core::Term> term_;
};

using Shape = std::vector<Dim>;

Dim operator+(const Dim& a, const Dim& b);
Dim operator-(const Dim& a, const Dim& b);
Dim operator-(const Dim& a);
Dim operator*(const Dim& a, const Dim& b);
/// Python's remainder, with the sign of `b`.
Dim operator%(const Dim& a, const Dim& b);
Dim floor_div(const Dim& a, const Dim& b);
/// C's quotient, which rounds towards 0, and its remainder, which has the sign of `a`.
Dim trunc_div(const Dim& a, const Dim& b);
Dim trunc_mod(const Dim& a, const Dim& b);
/// Throws `Error` unless the exponent is from 0 to 1024.
Dim power(const Dim& base, int exponent);
/// Python's shifts: nothing wraps around, `>>` rounds down, and a negative count is like a divisor of 0.
Dim operator<<(const Dim& a, const Dim& count);
Dim operator>>(const Dim& a, const Dim& count);
Dim min(const Dim& a, const Dim& b);
Dim max(const Dim& a, const Dim& b);
Dim select(const Condition& condition, const Dim& then, const Dim& otherwise);

Condition operator==(const Dim& a, const Dim& b);
Condition operator!=(const Dim& a, const Dim& b);
Condition operator<(const Dim& a, const Dim& b);
Condition operator<=(const Dim& a, const Dim& b);
Condition operator>(const Dim& a, const Dim& b);
Condition operator>=(const Dim& a, const Dim& b);
Condition operator&&(const Condition& a, const Condition& b);
Condition operator||(const Condition& a, const Condition& b);
Condition operator!(const Condition& a);
/// Both hold, or neither does.
Condition operator==(const Condition& a, const Condition& b);
Condition operator!=(const Condition& a, const Condition& b);

}  // namespace shapeproof
