#pragma once

#include "dim/context.h"
#include "dim/syntax/term.h"

namespace shapeproof::core {

/// The operations of terms on dims. Unlike those of rules, they are exact at the ends of int64, and hold an operand
/// whole where a coefficient would overflow (see dim/large.h).
class Operations {
public:
    /// A shift by a count that is not constant is written as a choice among the counts up to this.
    static constexpr Int longest_shift = 64;

    /// The context may be null.
    explicit Operations(Context* context) : context_(context) {}

    /// For the kinds from `add` to `max`.
    Dim apply(Term::Kind kind, Dim a, Dim b);
    Dim negated(Dim a) { return apply(Term::Kind::subtract, 0, a); }
    Dim choice(Cond condition, Dim then, Dim otherwise);
    /// For the kinds from `equal` to `greater_equal`.
    Cond compare(Term::Kind kind, Dim a, Dim b);

private:
    template <class Operation>
    auto with_room(Dim a, Dim b, Operation operation);
    Dim folded(Dim dim);
    Dim power(Dim base, Int exponent);
    Dim shifted(Term::Kind kind, Dim a, Dim count, Int least, Int greatest);
    Dim truncated_quotient(Dim a, Dim b);

    Context* context_;
};

}  // namespace shapeproof::core
