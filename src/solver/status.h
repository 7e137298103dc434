#pragma once

#include <cstdint>

namespace shapeproof::core {

enum class Status : std::uint8_t { satisfiable, unsatisfiable, unknown };

/// `quick` is for questions whose answer only makes the output simpler.
enum class Effort : std::uint8_t { quick, full };

}  // namespace shapeproof::core
