#pragma once

#include "decide.h"

namespace shapeproof::plugin {

/// Replaces the ops that are decided. It leaves what they used, for the canonicaliser.
void rewrite(const Decisions& decisions);

}  // namespace shapeproof::plugin
