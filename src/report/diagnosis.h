#pragma once

#include "report/json_text.h"
#include "report/text_writer.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof::report {

/// What `check` says beside the verdict.
struct Diagnosis {
    std::vector<Finding> findings;
    Definitions data_symbols;
    /// Only where every symbol is fixed and the model fails.
    std::optional<NearestSizes> nearest;
};

/// A word or two, as in JSON.
std::string_view name_of(Finding::Kind kind);
/// Adds members to an object.
void add_members(JsonObject& json, const Diagnosis& diagnosis);
void write_nearest(TextWriter& text, const NearestSizes& nearest);
void write_findings(TextWriter& text, const std::vector<Finding>& findings);

}  // namespace shapeproof::report
