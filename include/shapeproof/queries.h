#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/expression.h"
#include "shapeproof/results.h"

namespace shapeproof {

// Common claims, for `Analysis::prove` and `Analysis::grounds`. A string names a value.

Condition same_shape(std::string a, std::string b);
Condition has_shape(std::string value, const Shape& shape);
Condition same_element_count(std::string a, std::string b);
/// `divisor` is not 0, and divides `dim`.
Condition divisible(const Dim& dim, const Dim& divisor);
/// Broadcasting the two stretches no dim: they are equal but for leading 1s.
Condition broadcast_free(const Shape& a, const Shape& b);

Dim element_count(std::string value);
/// The product of the value's dims from axis `first` up to but not including `last`.
Dim product(const std::string& value, std::int64_t first, std::int64_t last);

/// They hold in every run that succeeds. An end is absent where none within int64 is proved.
struct Bounds {
    std::optional<std::int64_t> least;
    std::optional<std::int64_t> greatest;
    /// Both ends are reached at sizes that run.
    bool tight = false;
};

struct Axis {
    std::string value;
    std::int64_t index = 0;
};

/// Axes that are proved to equal `dim`.
struct DimClass {
    Dim dim = 0;
    std::vector<Axis> axes;
};

struct Grounds {
    Answer answer;
    /// For a proof: with `assumptions`, these imply the claim. Removing one's node removes its check.
    std::vector<Requirement> requirements;
    /// Nothing can be dropped from either list. Otherwise they are enough, but may be longer than they need be.
    bool minimal = false;
    /// Those that the proof uses, the facts of open scopes included, worded as in `Analysis::assumptions`. The ranges
    /// of the symbols are taken for granted.
    std::vector<std::string> assumptions;
};

struct Guard {
    Condition condition;
    /// Empty where it bounds the sizes for which the analysis is exact.
    std::vector<Place> needed_by;
};

struct Guards {
    /// To check on entry, in this order. None follows from the others, the assumptions and the symbols' ranges.
    std::vector<Guard> on_sizes;
    /// To check at their nodes.
    std::vector<DataCondition> on_data;
    /// These nodes, and those that use their results, must keep their own checks.
    std::vector<Unknown> unknown;
};

}  // namespace shapeproof
