// Two's complement arithmetic, in terms of the prover's exact integers.
//
// Sums and products commute with wrapping, so a value is kept as any number with the right low bits. It is reduced
// only where it is compared, divided or widened, and not even there if it is proved to fit:
// `(x + 1) - 1` is just `x`, and `x + 1 > x` becomes `(x + 1 + 2**63) % 2**64 - 2**63 > x` unless `x` is bounded.
#pragma once

#include "knowledge.h"

namespace shapeproof::plugin {

enum class Sign : std::uint8_t { is_signed, is_unsigned };

/// A machine integer of 1 to 64 bits.
struct Integer {
    /// Equal to it modulo `2 ** bits`, wherever the provisos hold.
    Dim number;
    unsigned bits;
    Support support;
    /// Whether `number` is known to be the signed value itself.
    bool is_reduced = false;
};

/// Which kinds of overflow give poison, and don't wrap around.
struct NoWrap {
    bool as_signed = false, as_unsigned = false;
};

enum class Rounding : std::uint8_t { to_zero, down, up };
enum class Extreme : std::uint8_t { least, greatest };
enum class Logic : std::uint8_t { bit_and, bit_or, bit_xor };

std::int64_t greatest_signed(unsigned bits);
inline std::int64_t least_signed(unsigned bits) { return -greatest_signed(bits) - 1; }
Dim greatest_of(unsigned bits, Sign sign);

Integer constant(std::int64_t value, unsigned bits);
/// Of an integer of one bit.
Condition truth(const Integer& x);

class Arithmetic {
public:
    explicit Arithmetic(Knowledge& knowledge) : knowledge_(knowledge) {}

    /// The number that the bits stand for.
    Dim read(const Integer& x, Sign sign);
    Integer boolean(const Condition& condition, Support support);

    Integer add(const Integer& a, const Integer& b, NoWrap no_wrap = {});
    Integer subtract(const Integer& a, const Integer& b, NoWrap no_wrap = {});
    Integer multiply(const Integer& a, const Integer& b, NoWrap no_wrap = {});
    Integer divide(const Integer& a, const Integer& b, Sign sign, Rounding rounding);
    /// What a division that rounds to zero or down leaves.
    Integer remainder(const Integer& a, const Integer& b, Sign sign, Rounding rounding);
    Integer extreme(Extreme which, const Integer& a, const Integer& b, Sign sign);
    Integer resize(const Integer& x, unsigned bits, Sign sign);
    Integer choose(const Integer& condition, const Integer& then, const Integer& otherwise);
    Condition equal(const Integer& a, const Integer& b);

    /// These give nothing unless the count or an operand is a suitable constant, or the operands are booleans or equal.
    std::optional<Integer> shift_left(const Integer& x, const Integer& count, NoWrap no_wrap);
    std::optional<Integer> shift_right(const Integer& x, const Integer& count, Sign sign);
    std::optional<Integer> logic(Logic logic, const Integer& a, const Integer& b);
    /// What holds of any bitwise operation's result.
    Condition logic_fact(Logic logic, const Integer& a, const Integer& b, const Dim& result);

private:
    /// `exact` gives the result from the operands as they are read with a sign, or as they are kept.
    template <class Exact>
    Integer wrapping(unsigned bits, Support support, NoWrap no_wrap, Exact exact);
    Dim read_or_keep(const Integer& x, std::optional<Sign> sign) { return sign ? read(x, *sign) : x.number; }
    /// Folds a constant, and gives a name to an expression that has grown large or is past the prover's limits.
    Integer tidy(Integer x);

    Knowledge& knowledge_;
};

}  // namespace shapeproof::plugin
