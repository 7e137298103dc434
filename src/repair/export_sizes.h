#pragma once

#include <map>

#include "query/analysis_context.h"
#include "repair/proposal.h"

namespace shapeproof::core::repair {

/// Whether a fixed size that is declared for an inner value is taken to be that of the export.
enum class Annotations : std::uint8_t { heeded, ignored };

/// Finds which input symbols are baked into a graph, and at which sizes. The context must not have run its rules yet,
/// and is left assuming those sizes where the inputs declare them or `stated` has them. For the other symbols, it is
/// the graph's requirements that tell. Throws `Error` if what is declared and stated can't all hold.
std::variant<ExportSizes, Obstacle> find_export_sizes(AnalysisContext& context,
                                                      const std::map<std::string, Int>& stated,
                                                      Annotations annotations);

}  // namespace shapeproof::core::repair
