#pragma once

namespace shapeproof::core {

/// Thrown where an answer can't be worked out: a limit, an overflow, an unknown rank. It never means "fails".
struct Undecided {
    const char* reason;
};

/// Out of line, so that its many callers stay small.
[[noreturn]] void throw_undecided(const char* reason);

}  // namespace shapeproof::core
