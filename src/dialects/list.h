#pragma once

#include "op/dialect.h"

namespace shapeproof::core {

/// The built-in dialects. Of two that possibly recognise a file, the earlier reads it.
Dialects builtin_dialects();

}  // namespace shapeproof::core
