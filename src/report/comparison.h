#pragma once

#include "report/json_writer.h"
#include "report/text_writer.h"
#include "shapeproof/compare.h"

namespace shapeproof::report {

/// Adds members to an open object.
void write_members(JsonWriter& json, const Comparison& comparison);
void write_comparison(TextWriter& text, std::string_view before, std::string_view after, const Comparison& comparison);

}  // namespace shapeproof::report
