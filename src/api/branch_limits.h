#pragma once

#include "query/analysis_context.h"
#include "query/verdict.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

class Printer;

/// Fills in the result's branch limits, and the doubt about contents. Its data conditions must be there already.
void word_branch_limits(Engine& engine, const SizeVerdict& found, Printer& printer, CheckResult& result);

}  // namespace shapeproof::core
