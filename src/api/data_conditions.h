#pragma once

#include "dim/syntax/print.h"
#include "query/oracle.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

/// One for each of `open`, in that order.
std::vector<DataCondition> word_data_conditions(Engine& engine, const std::vector<OpenDataCondition>& open,
                                                Printer& printer);
/// Looks for contents that break each of `told`, which are the words for `open`, and groups those of one cause.
void decide_data_conditions(Oracle& oracle, const std::vector<OpenDataCondition>& open,
                            std::vector<DataCondition>& told);

}  // namespace shapeproof::core
