#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/analysis.h"

namespace shapeproof {

/// One run of a model in its runtime.
struct Trial {
    enum class Role : std::uint8_t {
        witness,         // it should run
        counterexample,  // it should fail
        candidate,       // for an unknown verdict: the least sizes that are not known to fail
    };
    enum class Result : std::uint8_t { ran, failed, not_tried };

    Role role = Role::witness;
    Sizes sizes;
    Result result = Result::not_tried;
    /// What the runtime said of a failure, or why there is no result.
    std::string message;
};

struct Confirmation {
    /// Its name, and its version if it was started. Empty for a format that has no runner.
    std::string runtime;
    std::vector<Trial> trials;
};

struct TrialLimits {
    /// For loading the model and all its trials. The options' timeout holds too.
    double seconds = 60;
    /// The default is half of the machine's memory.
    std::optional<std::uint64_t> memory_bytes;
};

/// Runs the model's file in a child process, with the runtime that the `python3` on the PATH has. `result` is that of
/// `check` for this model and these options. What keeps a trial from being made is told in its message.
[[nodiscard]] Confirmation confirm(const Model& model, const Options& options, const CheckResult& result,
                                   const TrialLimits& limits = {});

}  // namespace shapeproof
