#pragma once

#include <string>

namespace shapeproof::support {

/// A small file that a person typed, as UTF-8 with no byte-order mark, plain spaces, and `\n` for every kind of
/// line end. It may be UTF-16, as Windows PowerShell saves it. Throws `Error`.
std::string read_text_file(const std::string& path);
/// The same for a file's contents. Its errors give only the cause.
std::string plain_text(std::string text);

}  // namespace shapeproof::support
