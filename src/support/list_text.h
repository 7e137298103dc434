#pragma once

#include <string_view>
#include <vector>

namespace shapeproof::support {

std::string_view trimmed(std::string_view text);
/// The trimmed parts between separators. One inside quotes, brackets or parentheses doesn't count.
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace shapeproof::support
