#pragma once

#include "analysis/wording.h"

namespace shapeproof::core {

/// Does the claim hold in every run that succeeds?
Answer prove(Session& session, const Term& claim);

}  // namespace shapeproof::core
