#pragma once

#include <vector>

#include "dim/syntax/term.h"

namespace shapeproof::testing {

/// The leaves of one kind, from left to right.
inline std::vector<const core::Term*> leaves_of(const core::Term& root, core::Term::Kind kind) {
    std::vector<const core::Term*> leaves;
    std::vector<const core::Term*> pending{&root};
    while (!pending.empty()) {
        const core::Term* term = pending.back();
        pending.pop_back();
        if (term->kind == kind) leaves.push_back(term);
        for (std::size_t i = term->operands.size(); i-- > 0;) pending.push_back(term->operands[i].get());
    }
    return leaves;
}

}  // namespace shapeproof::testing
