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

    static Dim symbol(std::string name);
    /// `shape("value")[axis]`.
    static Dim of(std::string value, std::int64_t axis);
    static Dim parse(std::string_view text);

    [[nodiscard]] std::string str() const;
    /// The value, if this is written as a number.
    [[nodiscard]] std::optional<std::int64_t> constant() const;
    /// Throws `Error` on a name without a size, a division by zero or an overflow.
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

using Shape = std::vector<Dim>;

Dim operator+(const Dim& a, const Dim& b);
Dim operator-(const Dim& a, const Dim& b);
Dim operator-(const Dim& a);
Dim operator*(const Dim& a, const Dim& b);
/// Python's remainder, with the sign of `b`.
Dim operator%(const Dim& a, const Dim& b);
Dim floor_div(const Dim& a, const Dim& b);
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

}  // namespace shapeproof
