#include "rules/values/doubles.h"

#include "rules/values/real/expression.h"

namespace shapeproof::core {
namespace {

constexpr Int exact_in_doubles = Int{1} << 53;
/// A product of two sizes up to this is exact, and no axis that is in use comes near it.
constexpr Int greatest_squared_size = Int{1} << 26;

bool is_exact_in_doubles(Interval range) { return range.lo >= -exact_in_doubles && range.hi <= exact_in_doubles; }

/// Narrows the integer's symbols if that makes it exact.
bool narrows_to_exact(Op& op, Dim integer) {
    const Shape symbols = symbols_of(integer);
    for (const Dim symbol : symbols) {
        if (!op.symbols().is_input_symbol(symbol) || op.bounds(symbol).lo > greatest_squared_size) return false;
        integer = substitute(integer, symbol, min(symbol, greatest_squared_size));
    }
    if (!is_exact_in_doubles(integer.range())) return false;
    for (const Dim symbol : symbols) op.narrow(symbol, greatest_squared_size, narrowing_reason);
    return true;
}

}  // namespace

Dim through_double(Op& op, Dim integer) {
    if (integer.is_constant()) return truncated(op, real_of(integer, ElementType::f64));
    const Interval range = op.bounds(integer);
    if (is_exact_in_doubles(range) || narrows_to_exact(op, integer)) return integer;
    // Rounding keeps the sign, but an overflow doesn't.
    const bool stays_positive = range.lo >= 0 && static_cast<double>(range.hi) <= greatest_integer;
    const Dim rounded = op.symbols().unknown_number("the runtime rounds an integer above 2^53 to a double",
                                                    stays_positive ? exact_in_doubles : int_min, int_max, {});
    return select(integer >= -exact_in_doubles && integer <= exact_in_doubles, integer, rounded);
}

}  // namespace shapeproof::core
