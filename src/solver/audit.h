#pragma once

#include "dim/audit/audit_log.h"
#include "shapeproof/audit.h"
#include "solver/budget.h"

namespace shapeproof::core {

/// Has Z3 prove each step from the definition of its operation, and evaluates those that Z3 leaves open.
AuditReport audit(const std::vector<Step>& steps, const Budget& budget);

}  // namespace shapeproof::core
