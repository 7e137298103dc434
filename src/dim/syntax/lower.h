#pragma once

#include <string>

#include "dim/dim.h"
#include "dim/syntax/term.h"

namespace shapeproof::core {

/// What the names in a term mean. Both functions throw for a name that means nothing.
class Names {
public:
    virtual Dim symbol(const std::string& name) = 0;
    virtual Shape shape(const std::string& value) = 0;
    virtual ~Names() = default;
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

Lowered<Dim> lower_dim(const Term& term, Names& names);
Lowered<Cond> lower_cond(const Term& term, Names& names);

}  // namespace shapeproof::core
