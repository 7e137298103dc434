#pragma once

#include "report/digest.h"
#include "report/json_text.h"
#include "report/text_writer.h"
#include "shapeproof/diagnostics.h"
#include "shapeproof/inventory.h"

namespace shapeproof::report {

/// What `check` says beside the verdict.
struct Diagnosis {
    std::vector<Finding> findings;
    Definitions data_symbols;
    /// Only where every symbol is fixed and the model fails.
    std::optional<NearestSizes> nearest;
    Digest digest;
};

/// A second answer about the same model, at other sizes.
struct SideAnswer {
    CheckResult result;
    /// The symbols that it fixes.
    Sizes sizes;
    std::optional<NearestSizes> nearest;
    /// How the sizes differ from what the model declares or the user assumes.
    std::vector<std::string> misfits;
};

/// A word or two, as in JSON.
std::string_view name_of(Finding::Kind kind);
/// Adds members to an object.
void add_members(JsonObject& json, const Diagnosis& diagnosis);
void write_nearest(TextWriter& text, const NearestSizes& nearest);
void write_misfits(TextWriter& text, const std::vector<std::string>& misfits);
/// The answer at the usual shapes of a profile.
void write_optimum(TextWriter& text, const SideAnswer& answer);
JsonObject json_of_optimum(const SideAnswer& answer);
/// The answer where the lengths of caches are 0.
void write_empty_cache(TextWriter& text, const SideAnswer& answer);
JsonObject json_of_empty_cache(const SideAnswer& answer);
JsonObject json_of_inputs(const std::vector<DeclaredInput>& inputs);
void write_findings(TextWriter& text, const std::vector<Finding>& findings);

}  // namespace shapeproof::report
