#pragma once

#include <string>

#include "op/dialect.h"
#include "support/model_file.h"

namespace shapeproof::core {

/// By content. Throws `Error` for what is known to be no model.
const Dialect& dialect_of(ModelFile& file, Dialects dialects);

/// `path` itself, or the model in it if it is a folder. Throws `Error` with the cause alone.
std::string model_file_at(const std::string& path, Dialects dialects);

}  // namespace shapeproof::core
