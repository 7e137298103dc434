#pragma once

#include <unordered_map>

#include "dialects/aten/node_draft.h"

namespace shapeproof::core::aten {

/// Alias analysis for one block: an in-place op also changes every other view of its operand's memory, which the
/// program goes on reading under the old names.
///
/// Invariant: a value that may have changed since it was made is marked as overwritten wherever it is used.
/// Example: after `select(x).fill_(1)`, a use of `x` is marked, and its tracked contents are not relied on.
class Overwrites {
public:
    /// Adds the marks to a node that has all of its own operands.
    void mark(NodeDraft& draft) const;
    /// Whether a node of this type writes in place to memory that it may also read through another view.
    [[nodiscard]] bool may_overlap(const Graph& graph, std::string_view type, const NodeDraft& draft) const;
    /// Takes note of what a finished node shares and writes. `runs_writes` tells that a subgraph of it writes.
    void note(const Graph& graph, const Node& node, const std::vector<std::string_view>& labels, bool runs_writes);

    [[nodiscard]] bool is_overwritten(ValueId value) const { return writes_to(value) != nullptr; }
    /// Whether a node has written to the memory of one of these, or of a view of one.
    [[nodiscard]] bool has_written(const std::vector<ValueId>& values) const;
    /// For the inputs of a subgraph, which may be views of each other.
    void share(const std::vector<ValueId>& values);

private:
    struct Write {
        /// Values that tell what the contents of the last few writes depend on.
        std::vector<ValueId> sources;
        /// Values from this one on were made afterwards.
        ValueId first_fresh = 0;
    };

    [[nodiscard]] ValueId memory_of(ValueId value) const;
    void join(ValueId a, ValueId b);
    /// Null if the value is as it was made.
    [[nodiscard]] const Write* writes_to(ValueId value) const;

    /// A forest: each value that shares memory points to an earlier one.
    mutable std::unordered_map<ValueId, ValueId> shared_with_;
    std::unordered_map<ValueId, Write> writes_;
};

}  // namespace shapeproof::core::aten
