#include "rules/shape/broadcast.h"

namespace shapeproof::core {

Dim broadcast(Op& op, Dim a, Dim b, Int axis) {
    if (a.is(b) || b.is(1)) return a;
    if (a.is(1)) return b;
    const Cond equal = a == b;
    op.require(equal || a == 1 || b == 1, "the inputs must broadcast, but axis {} is {} and {}", axis, a, b);
    op.warn_if_accidental(equal, "axis {} is {} and {}, which broadcast only because one of them is 1", axis, a, b);
    if (a.is_constant()) return a;
    if (b.is_constant()) return b;
    if (op.proves(a != 1)) return a;
    if (op.proves(b != 1)) return b;
    // Unlike a conditional, a maximum folds when it meets one of its operands again.
    return op.proves(a >= 1 && b >= 1) ? max(a, b) : select(a == 1, b, a);
}

Shape broadcast(Op& op, const Shape& a, const Shape& b) {
    Shape result = a.size() >= b.size() ? a : b;
    for (Int back = std::min(a.count(), b.count()); back >= 1; --back) {
        result[-back] = broadcast(op, a[-back], b[-back], result.count() - back);
    }
    return result;
}

void require_broadcasts_to(Op& op, const Shape& from, const Shape& to) {
    op.require(from.size() <= to.size(), "an input of rank {} can't broadcast to rank {}", from.count(), to.count());
    for (Int back = from.count(); back >= 1; --back) {
        const Dim have = from[-back];
        const Dim want = to[-back];
        if (have.is(want) || have.is(1)) continue;
        const Int axis = to.count() - back;
        op.require(have == want || have == 1, "axis {} is {}, which doesn't broadcast to {}", axis, have, want);
        op.warn_if_accidental(have == want, "axis {} is {}, which broadcasts to {} only because it is 1", axis, have,
                              want);
    }
}

Shape with_leading_ones(const Shape& shape, Int rank) {
    return joined(Shape(static_cast<std::size_t>(std::max<Int>(rank - shape.count(), 0)), 1), shape);
}

}  // namespace shapeproof::core
