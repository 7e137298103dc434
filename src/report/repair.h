#pragma once

#include "report/json_text.h"
#include "report/text_writer.h"
#include "shapeproof/fix.h"

namespace shapeproof::report {

/// `output` is where a repaired model was written.
void add_members(JsonObject& json, const FixResult& result, const std::string& output);
void write_repair(TextWriter& text, const std::string& model, const std::string& output, const FixResult& result);

}  // namespace shapeproof::report
