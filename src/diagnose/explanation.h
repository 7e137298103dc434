#pragma once

#include <optional>
#include <vector>

#include "diagnose/trace.h"
#include "query/oracle.h"

namespace shapeproof::core {

/// Where one dim of a value comes from.
struct DimStory {
    struct Step {
        NumberRef ref;
        /// Absent for whole contents.
        std::optional<Dim> number;
        /// Earlier steps.
        std::vector<std::size_t> from;
    };

    Int axis = 0;
    Dim dim;
    std::vector<Step> steps;
};

/// For those axes of a value of known rank.
std::vector<DimStory> stories_of(Oracle& oracle, ValueId value, const Ints& axes);

}  // namespace shapeproof::core
