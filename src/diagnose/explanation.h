#pragma once

#include <optional>
#include <vector>

#include "diagnose/trace.h"
#include "query/nested_values.h"

namespace shapeproof::core {

/// Where one dim of a value comes from, or one element of a short list.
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
    bool varies = false;
    /// An open requirement of the node that is explained is about it.
    bool is_checked = false;
};

/// For those axes of a value of that type.
std::vector<DimStory> stories_of(Oracle& oracle, ValueId value, const NestedValues::Type& type, const Ints& axes);

/// What a node needs of its operands, and where their dims come from.
struct NodeStory {
    struct Operand {
        ValueId value = absent;
        std::optional<std::vector<DimStory>> axes;
        std::vector<DimStory> elements;
    };

    /// Those that the operands don't always meet, whether or not an earlier node needs the same.
    std::vector<Constraint> requirements;
    std::vector<Operand> operands;
};

/// The dims are as the node gets them: its own requirements, which would make them agree, are not applied.
NodeStory story_of_node(Oracle& oracle, NestedValues& values, NodeId node);

}  // namespace shapeproof::core
