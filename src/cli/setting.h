#pragma once

#include <string>

namespace shapeproof::cli {

/// One option from a configuration file, as it would be typed.
struct Setting {
    std::string flag;
    /// The symbol or the input that it is about, if the flag takes `NAME=...`.
    std::string subject;
    /// The flag's argument, or `true` or `false` if it takes none.
    std::string text;
    /// The file and the line, for messages.
    std::string origin;
};

}  // namespace shapeproof::cli
