#pragma once

#include <string_view>

#include "cli/command.h"

namespace shapeproof::cli {

/// Writes all of `text` to stdout, unbuffered. Ends the program if that is impossible.
void print(std::string_view text);
/// One line on stderr.
void print_error(std::string_view message);
/// Replaces the line of progress on stderr; an empty text removes it.
void print_progress(std::string_view text);

[[nodiscard]] bool wants_colour();
[[nodiscard]] bool wants_progress();

/// Ends the program at once: taking a large graph apart would only cost time.
[[noreturn]] void leave(Exit status);

}  // namespace shapeproof::cli
