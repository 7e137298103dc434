#pragma once

#include "report/json_text.h"
#include "report/text_writer.h"
#include "shapeproof/confirm.h"

namespace shapeproof::report {

/// The runtime fails at sizes that were not known to fail.
bool refutes(const Confirmation& confirmation);
bool is_complete(const Confirmation& confirmation);

JsonObject json_of_confirmation(const Confirmation& confirmation);
/// `has_data_conditions` tells that the contents which were fed may be the cause of a failure.
void write_confirmation(TextWriter& text, const Confirmation& confirmation, bool has_data_conditions);

}  // namespace shapeproof::report
