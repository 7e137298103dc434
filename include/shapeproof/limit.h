#pragma once

#include <cstdint>

namespace shapeproof {

/// What cut a piece of work short, where something did.
enum class Limit : std::uint8_t {
    none,
    solver_resources,  // the same question always gets as far
    solver_error,      // Z3 reported an error, or gave an answer that failed the check by evaluation
    time,
    cancelled,
};

}  // namespace shapeproof
