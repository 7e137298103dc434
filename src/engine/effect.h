#pragma once

#include <string>

#include "engine/content_limits.h"

namespace shapeproof::core {

/// Whether a node of an op may run where the spec and the runtime disagree (`Op::require_portable`).
enum class Departure : std::uint8_t { none, possible, certain };

/// One change to what later nodes can see, other than a node's results. Most nodes have none. Two passes that have had
/// the same effects are in the same state, which is what lets an edit skip the nodes that it doesn't reach.
struct Effect {
    enum class Kind : std::uint8_t {
        constraint,      // the log kept its constraint `index`
        on_data,         // the content limits took in `condition`
        fact,            // a rule took `condition` for granted
        assumption,      // `condition` was assumed before the node at `position`
        granted,         // the list of what is taken for granted got its item `index`
        symbol,          // `number` was made
        keyed_number,    // `number` got the `key`
        departure,       // that of the op `index` went from `before` to `after`
        named_elements,  // the value `index`, an operand, got symbols for its elements
    };

    /// The state of the log outside all scopes.
    struct Mark {
        Facts::Mark facts;
        ContentLimits::Mark content_limits;
        bool has_unknown = false;
    };

    Kind kind = Kind::constraint;
    Departure before = Departure::none;
    Departure after = Departure::none;
    std::size_t index = 0;
    Cond condition;
    Dim number;
    std::string key;
    /// The place of the top-level node.
    std::size_t position = 0;
    /// As the effect left it.
    Mark mark{};
};

}  // namespace shapeproof::core
