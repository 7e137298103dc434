#pragma once

#include <string>
#include <vector>

namespace shapeproof::cli {

/// The folders and the model files that a shell's pattern matches, sorted. A part `**` stands for any number of
/// folders. Throws `Error` if `**` stands inside a name.
std::vector<std::string> matches_of(const std::string& pattern);

}  // namespace shapeproof::cli
