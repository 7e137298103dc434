#pragma once

#include "engine/load_check.h"
#include "query/analysis_context.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

/// Asks the oracle, within the quota for annotations.
Proves prover_of_annotations(Oracle& oracle);

/// Makes the verdict unknown if a hazard is open, and adds the sizes that are certain.
void add_hazards(AnalysisContext& context, const LoadReport& report, CheckResult& result);
std::vector<AnnotationFault> in_words(Engine& engine, const std::vector<FalseAnnotation>& annotations);

/// Why some sizes of a model that may load are not promised. The report must have reservations.
LoadFault first_reservation(const LoadReport& report);

}  // namespace shapeproof::core
