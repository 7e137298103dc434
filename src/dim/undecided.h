#pragma once

#include "shapeproof/limit.h"

namespace shapeproof::core {

/// Thrown where an answer can't be worked out: a limit, an overflow, an unknown rank. It never means "fails".
struct Undecided {
    const char* reason;
    /// Where the reason is one of these.
    Limit limit = Limit::none;
};

const char* words_for(Limit limit);

/// Out of line, so that its many callers stay small.
[[noreturn]] void throw_undecided(const char* reason);
[[noreturn]] void throw_undecided(Limit limit);

}  // namespace shapeproof::core
