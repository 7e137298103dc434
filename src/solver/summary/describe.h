#pragma once

#include "dim/syntax/term.h"
#include "solver/facts/periodic.h"

namespace shapeproof::core {

/// The shortest ranges, residues and exceptions whose conjunction picks a nonempty set out of `declared`.
/// Nothing where the set is too scattered for that.
std::optional<std::vector<TermPtr>> describe(const PeriodicSet& set, Interval declared, const TermPtr& symbol);

}  // namespace shapeproof::core
