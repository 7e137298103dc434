#pragma once

#include "graph/scoped_names.h"
#include "query/analysis_context.h"

namespace shapeproof::core {

/// What a user wants explained. One of the two is `absent`.
struct ExplainedSubject {
    ValueId value = absent;
    NodeId node = absent;
};

/// Tries top-level values, then those in subgraphs, then nodes, and then the names in the runtime's messages. Of
/// several nodes it takes the only one that may fail. Throws `Error` if there is no such subject, or still several.
ExplainedSubject subject_named(AnalysisContext& context, const ScopedNames& names, const std::string& text);

}  // namespace shapeproof::core
