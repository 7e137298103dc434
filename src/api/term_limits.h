#pragma once

#include "dim/syntax/term.h"
#include "shapeproof/error.h"

namespace shapeproof::core {

/// `make_term` for a caller's expression, which may be too deep or too large.
inline TermPtr within_limits(Term::Kind kind, std::vector<TermPtr> operands) {
    TermPtr term = make_term(kind, std::move(operands));
    if (term->depth > term_depth_limit) throw Error("the expression is nested too deeply");
    if (term->size > term_size_limit) throw Error("the expression is too large");
    return term;
}

}  // namespace shapeproof::core
