#pragma once

#include "query/session.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof::core {

Explanation explain(Session& session, const std::string& value, std::optional<Int> axis);
Definitions data_symbols(Session& session, const CheckResult& result);

}  // namespace shapeproof::core
