#pragma once

#include <string>

#include "dim/dim.h"
#include "dim/syntax/term.h"

namespace shapeproof::core {

/// What the names in a term mean. Both functions throw for a name that means nothing.
class NameResolver {
public:
    virtual Dim symbol(const std::string& name) = 0;
    virtual Shape shape(const std::string& value) = 0;
    virtual ~NameResolver() = default;
};

/// `defined` is where Python would evaluate the term without dividing by zero.
template <class Expression>
struct Lowered {
    Expression value;
    Cond defined;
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
