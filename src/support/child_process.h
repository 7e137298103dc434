#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shapeproof::support {

struct ChildResult {
    enum class End : std::uint8_t { exited, signalled, timed_out, not_started };
    End end = End::not_started;
    /// The exit status, the signal, or the `errno` that kept it from starting.
    int code = 0;
    std::string output;
    std::string errors;
};

/// Runs a program from the PATH, with no shell, and kills it after that many seconds.
ChildResult run_child(std::vector<std::string> arguments, const std::string& input, double seconds);

}  // namespace shapeproof::support
