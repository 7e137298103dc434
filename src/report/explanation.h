#pragma once

#include "report/json_text.h"
#include "report/text_writer.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof::report {

/// Adds members to an object.
void add_members(JsonObject& json, const Explanation& explanation);
void write_explanation(TextWriter& text, std::string_view value, const Explanation& explanation);

}  // namespace shapeproof::report
