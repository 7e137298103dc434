#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/analysis.h"

namespace shapeproof {

struct PlanOptions {
    /// A symbol whose largest value is wanted, and the bytes that the weights and the live tensors may take together.
    std::string maximise;
    std::int64_t memory_bytes = 0;
    /// Wishes for the usual sizes of the profile.
    Sizes usual;
};

/// What it takes to deploy a model. Each part is proved, or else has `unknown` set and nothing more.
struct Plan {
    /// Every size in range that meets it runs, whichever branches the contents choose, but those that a step rules out.
    struct Policy {
        std::optional<Unknown> unknown;
        std::string condition;
        /// The same in words, such as `pad height and width to multiples of 32`. Empty if nothing is needed.
        std::vector<std::string> steps;
    };

    struct Corner {
        Sizes sizes;
        /// Those of the inputs that have a dynamic dim.
        std::vector<std::pair<std::string, std::vector<std::int64_t>>> shapes;
    };
    /// Three sizes that meet the policy.
    struct Profile {
        std::optional<Unknown> unknown;
        Corner least;
        Corner usual;
        Corner greatest;
        /// The symbols that have no useful limit, so that their greatest size is only a suggestion.
        std::vector<std::string> suggested;
        /// Empty only if all shapes from the least to the greatest run, given that equal names mean equal dims.
        std::vector<std::string> warnings;
        /// Sizes between those two that fail, if the model is decided and some were found.
        std::optional<Sizes> fails_at;
    };

    struct Peak {
        std::string bytes;
        Place place;
    };
    /// The most bytes that inputs and results take at once, in any run that succeeds.
    struct Memory {
        std::optional<Unknown> unknown;
        /// The greatest of `peaks`.
        std::string bytes;
        /// Otherwise it is an upper bound.
        bool is_exact = false;
        /// The nodes at which the peak may lie, first the one at which it does for the profile's greatest sizes.
        std::vector<Peak> peaks;
        std::optional<std::int64_t> bytes_at_greatest;
        Definitions definitions;
    };
    /// The constants, and all that is computed from them alone.
    struct Weights {
        std::optional<Unknown> unknown;
        std::int64_t bytes = 0;
        bool is_exact = false;
    };

    /// The largest value of a symbol that runs, and that fits with all sizes of the other symbols that run.
    struct Largest {
        std::optional<Unknown> unknown;
        /// Absent if none is known to fit. `too_large` then has the least sizes that are not.
        std::optional<std::int64_t> value;
        Sizes too_large;
        /// Otherwise it rests on upper bounds, and a larger value may fit too.
        bool is_exact = false;
    };

    /// Whether every tensor has at most 2147483647 elements.
    struct Int32 {
        std::optional<Unknown> unknown;
        bool fits = false;
        /// If not: a value that has more, its node, and sizes at which it does.
        std::string value;
        Place place;
        Sizes sizes;
        /// No lesser sizes, in the order of the symbols, have such a value.
        bool is_least = false;
        /// It is proved that all fit from the least sizes of the profile to the greatest.
        bool fits_in_profile = false;
    };

    /// If its verdict is `never`, every part is unknown.
    CheckResult check;
    Policy policy;
    Profile profile;
    Memory memory;
    Weights weights;
    /// Present if the options ask for it.
    std::optional<Largest> largest;
    Int32 int32;
};

/// Throws `Error` if `maximise` is no input symbol.
[[nodiscard]] Plan plan(Analysis& analysis, const PlanOptions& options = {});

}  // namespace shapeproof
