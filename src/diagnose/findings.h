#pragma once

#include "query/valid_runs.h"
#include "query/wording.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof::core {

std::vector<Finding> findings(Session& session, Verdict verdict);

// The parts of that.

inline constexpr std::size_t most_findings_of_a_kind = 20;

/// Pinned dims, and then symbols that must be equal.
std::vector<Finding> lost_freedoms(Session& session, ValidRuns& runs);
/// Unless `decided`, only declarations that are wrong at every size, as no size is known to run.
std::vector<Finding> wrong_declarations(Session& session, ValidRuns& runs, bool decided);

/// The text, where it is short enough for a sentence.
std::optional<std::string> short_text(Dim dim);
std::optional<std::string> short_text(Cond condition);

}  // namespace shapeproof::core
