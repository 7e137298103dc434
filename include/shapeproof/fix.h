#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/analysis.h"

namespace shapeproof {

struct FixOptions {
    /// Pad the inputs up to sizes that run, and crop the outputs that follow them.
    bool pad = false;
    /// The sizes that symbols had in the export, where the model doesn't tell.
    std::map<std::string, std::int64_t> exported_at;
    /// By node: the number of one of the readings that an obstacle listed for it.
    std::map<std::string, std::size_t> choices;
};

struct FixChange {
    /// In the original model. Empty for a change to the model as a whole.
    Place place;
    std::string message;
};

struct FixObstacle {
    struct Reading {
        std::size_t number = 0;
        std::string meaning;
    };

    /// In the original model.
    Place place;
    std::string message;
    /// The option that settles it, or what to change in the export.
    std::string fix;
    /// The ways to understand the node's constants, of which `FixOptions::choices` may pick one.
    std::vector<Reading> readings;
};

/// `declined`: there is no repair, or more than one. `unknown`: none could be found or proved.
enum class FixOutcome : std::uint8_t { repaired, declined, unknown };

struct FixResult {
    FixOutcome outcome = FixOutcome::unknown;
    /// Empty if the model needed none.
    std::vector<FixChange> changes;
    /// The symbols that were baked into the model, with their sizes in the export.
    Sizes exported_at;
    /// What users of the repaired model should know.
    std::vector<std::string> notes;
    /// For `repaired`: the verdict on the new model, which is `always` or `conditional`.
    std::optional<CheckResult> check;
    /// For the other outcomes.
    std::optional<FixObstacle> obstacle;
};

/// Makes an ONNX model load, and run at the sizes that the options ask for or that its inputs declare. Once the repair
/// is proved, it is written to `path`, whole or not at all, and external weights are copied beside it. Without a path
/// nothing is written. `model` stays as it is.
[[nodiscard]] FixResult fix(const Model& model, const std::optional<std::string>& path, const Options& options = {},
                            const FixOptions& fix_options = {});

}  // namespace shapeproof
