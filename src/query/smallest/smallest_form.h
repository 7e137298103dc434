#pragma once

#include "dim/syntax/term.h"
#include "query/analysis_context.h"

// Simplification by guessing and proving. It guesses dims that are shorter to write, drops those that differ at a known
// point, and asks the oracle about the shortest. Each counterexample is one more point, and leads to better guesses.
//
// Invariant: a guess is kept only with a proof, so a limit makes the result longer and never wrong.
// Example: `max(x + 1, y) - max(x, y - 1)` is 1 at the first point, and the guess that it always is gets proved.

namespace shapeproof::core {

/// The shortest term that is found to equal the given one in every run that succeeds, or that one itself if some run
/// might fail to evaluate it. The context must be up to date. It may throw `Undecided`.
TermPtr smallest_form(AnalysisContext& context, const TermPtr& written);

}  // namespace shapeproof::core
