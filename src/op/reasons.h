#pragma once

inline constexpr const char* untracked_contents = "the contents of a tensor that is computed from sizes are not known";

// The analysis tells the rest apart by their address in `Undecided`.
namespace shapeproof::core {

/// Usually follows from an earlier unknown, and is not reported then.
inline constexpr char unknown_rank[] = "the rank of an input is unknown";  // NOLINT(*-avoid-c-arrays)
/// The rule gave its own reason before it stopped.
inline constexpr char already_reported[] = "the rule gave up";  // NOLINT(*-avoid-c-arrays)

}  // namespace shapeproof::core
