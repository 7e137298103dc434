#pragma once

#include "query/wording.h"
#include "shapeproof/queries.h"

namespace shapeproof::core {

/// For a claim that is proved. `claim_in` states it in the terms of the engine that it is given.
Grounds grounds_of(Session& session, const std::function<Cond(Engine&)>& claim_in);

}  // namespace shapeproof::core
