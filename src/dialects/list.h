#pragma once

#include <filesystem>

#include "op/dialect.h"

namespace shapeproof::core {

/// The built-in dialects. Of two that possibly recognise a file, the earlier reads it.
Dialects builtin_dialects();

/// Whether a file that is met in a folder is meant to be a model of one of them.
bool looks_like_model(const std::filesystem::path& file);

}  // namespace shapeproof::core
