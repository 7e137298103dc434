#pragma once

#include "report/json_text.h"
#include "report/text_writer.h"
#include "shapeproof/compare.h"

namespace shapeproof::report {

/// Adds members to an object.
void add_members(JsonObject& json, const Comparison& comparison);
void write_comparison(TextWriter& text, std::string_view before, std::string_view after, const Comparison& comparison);

}  // namespace shapeproof::report
