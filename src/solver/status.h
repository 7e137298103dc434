#pragma once

#include <cstdint>

namespace shapeproof::core {

enum class Status : std::uint8_t { satisfiable, unsatisfiable, unknown };

/// `quick` is for questions whose answer only makes the output simpler, and `moderate` for those that only make an
/// example smaller.
enum class Effort : std::uint8_t { quick, moderate, full };

}  // namespace shapeproof::core
