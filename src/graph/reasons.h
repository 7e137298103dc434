#pragma once

// Reasons in `Undecided` that the analysis tells apart by their address.
namespace shapeproof::core {

/// Usually follows from an earlier unknown, and is not reported then.
inline constexpr char unknown_rank[] = "the rank of an input is unknown";  // NOLINT(*-avoid-c-arrays)
/// The rule gave its own reason before it stopped.
inline constexpr char already_reported[] = "the rule gave up";  // NOLINT(*-avoid-c-arrays)

}  // namespace shapeproof::core
