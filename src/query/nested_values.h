#pragma once

#include <set>

#include "graph/scoped_names.h"
#include "query/dim_simplifier.h"

namespace shapeproof::core {

/// The types of the values inside branches, loops and functions.
///
/// Invariant: a type holds whenever a run that succeeds computes the value.
/// Example: a loop is unrolled, and a value is [3, n] on one trip and [6, n] on the next. Then its axis 0 varies.
class NestedValues {
public:
    struct Type {
        /// Its dims are in their final form, and those that vary are as in the last case.
        TensorType last;
        std::set<Int> varying_axes;
    };

    NestedValues(Oracle& oracle, const ScopedNames& names);

    /// Nothing for a value that no run computes. It takes top-level values too.
    std::optional<Type> type_of(ValueId id);
    /// Whether `Engine::stored` is what the value is in some case, and no guess about a loop.
    [[nodiscard]] bool has_true_form(ValueId id) const;

private:
    /// It is outside all branches and loops, or a constant.
    [[nodiscard]] bool has_one_form(ValueId id) const;
    [[nodiscard]] bool is_in_inexact_node(ValueId id) const;

    Engine& engine_;
    const ScopedNames& names_;
    DimSimplifier simplifier_;
    std::set<NodeId> inexact_nodes_;
};

}  // namespace shapeproof::core
