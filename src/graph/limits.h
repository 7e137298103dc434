#pragma once

#include "dim/interval.h"

/// Past one of these, the answer is a refusal or an unknown that names it. docs/limits.md lists them.
namespace shapeproof::core::limits {

inline constexpr Int rank = 64;
inline constexpr Int tracked_integers = 256;
inline constexpr Int tracked_reals = 32;
/// An int32 or int64 constant up to this many elements is read for its least and greatest element.
inline constexpr Int scanned_integers = Int{1} << 20;
inline constexpr Int sequence_items = 1024;
inline constexpr Int nesting = 64;
inline constexpr Int expanded_nodes = 2'000'000;
/// Cases that one node may be split into.
inline constexpr Int cases = 256;

}  // namespace shapeproof::core::limits
