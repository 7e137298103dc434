#pragma once

#include "report/json_text.h"
#include "report/text_writer.h"
#include "shapeproof/plan.h"

namespace shapeproof::report {

/// `quoted` makes a text one word for a shell.
void write_plan(TextWriter& text, std::string_view model, const Plan& plan, const PlanOptions& options,
                std::string (*quoted)(std::string_view));
void add_members(JsonObject& json, const Plan& plan, const PlanOptions& options);

/// In trtexec's syntax: `image:1x3x32x32,mask:1x32`.
std::string shapes_of(const Plan::Corner& corner);

}  // namespace shapeproof::report
