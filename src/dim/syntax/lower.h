#pragma once

#include <string>

#include "dim/dim.h"
#include "dim/syntax/term.h"

namespace shapeproof::core {

class Context;

/// What the names in a term mean. Both functions throw for a name that means nothing.
class NameResolver {
public:
    virtual Dim symbol(const std::string& name) = 0;
    virtual Shape shape(const std::string& value) = 0;
    /// Whether the condition is known to hold wherever the term is used.
    virtual bool is_known(Cond condition) { return condition.is_true(); }
    /// Where a constant beyond int64 can be kept. Without one, such a constant is undecided.
    virtual Context* context() { return nullptr; }
    virtual ~NameResolver() = default;
};

/// `defined` is where Python would evaluate the term without dividing by zero or shifting by a negative count.
/// `value` and `defined` are right where `exact` holds: no symbolic shift there is by more than 64 bits. Lowering
/// throws `Undecided` unless that is known.
template <class Expression>
struct Lowered {
    Expression value;
    Cond defined;
    Cond exact;
};

/// Thrown for an axis that a value lacks.
struct MissingAxis {
    std::string value;
    Int axis;
    Int rank;
};

Lowered<Dim> lower_dim(const Term& term, NameResolver& names);
Lowered<Cond> lower_cond(const Term& term, NameResolver& names);

}  // namespace shapeproof::core
