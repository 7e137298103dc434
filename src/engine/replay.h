#pragma once

#include <set>

#include "engine/engine.h"
#include "graph/editor.h"

namespace shapeproof::core {

/// Change propagation: brings an engine in line with the edits that its graph has had. It runs the nodes that they
/// reach, each in a second state that has had just the effects before that node. While those nodes have the effects
/// that the old ones had, all others stay as they are. Where they don't, the engine is rewound to that node.
///
/// Invariant: up to its position, the engine is as a new one would be after the same nodes.
/// Example: if the first of 80 equal layers is removed, its requirement is stated by the second, and the replay ends.
class Replay {
public:
    explicit Replay(Engine& engine);

    /// False if only a new engine will do. Then, and after an exception, this one is of no more use.
    /// Facts can be taken back only if `may_rewind`.
    bool run(bool may_rewind);

private:
    bool read_step(const EditStep& step);
    bool read_changed_value(ValueId id);
    void shift_for_insertion(std::size_t position);
    void shift_for_removal(std::size_t position);
    void mark_node(NodeId node);
    void mark_users(ValueId value);

    /// How many effects come before the node at the position.
    [[nodiscard]] std::size_t effects_before(std::size_t position) const;
    void seek(std::size_t count);
    void take_assumptions(std::size_t position);
    enum class Step : std::uint8_t { agrees, differs, fails };
    /// Runs nodes from the position on, until the two states are in step again. It leaves the position after them, or
    /// at the node that differs.
    Step run_stretch(std::size_t& position);
    Step rerun(std::size_t position);
    [[nodiscard]] bool touches_named_elements(const Node& node) const;
    void forget_inner_values(const Node& node);
    bool rewind(std::size_t count, std::size_t position);

    Engine& engine_;
    const Graph& graph_;
    const Editor& editor_;
    PassState& own_;
    bool may_rewind_ = false;
    std::vector<NodeId> edited_nodes_;
    std::vector<ValueId> edited_values_;
    /// The effects of nodes that were taken from their places.
    std::vector<std::size_t> orphans_;
    std::size_t first_shifted_ = SIZE_MAX;
    /// The positions that are still to be run.
    std::set<std::size_t> pending_;
    std::size_t nodes_run_ = 0;
};

}  // namespace shapeproof::core
