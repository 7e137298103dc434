#include "plan/liveness.h"

#include <algorithm>
#include <utility>

#include "graph/build.h"
#include "graph/nesting.h"
#include "op/dialect.h"

namespace shapeproof::core::planning {
namespace {

class LivenessWalk {
public:
    LivenessWalk(const Graph& graph, Footprints& footprints)
        : graph_(graph), footprints_(footprints), values_(graph.values.size()) {}

    Liveness run() {
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            if (graph_.values[id].constant != nullptr && graph_.values[id].block != absent) add_weight({id}, {});
        }
        walk(0, {});
        for (const Footprint& footprint : footprints_.all())
            result_.live_bytes.amounts.push_back(&footprint.byte_factors);
        return std::move(result_);
    }

private:
    struct State {
        /// Its footprint while it is live.
        std::uint32_t live_as = absent;
        /// A place among the nodes of its own block.
        std::uint32_t last_use = 0;
        bool is_weight = false;
        bool is_used = false;
    };
    struct Scope {
        /// The innermost branch or loop.
        NodeId holder = absent;
        bool is_certain = true;
    };

    [[nodiscard]] bool is_call(const Node& node) const { return graph_.operators[node.op].version == function_call; }

    /// The operands, and all that the node's subgraphs use or return.
    template <class Visit>
    void for_each_use(const Node& node, const Visit& visit) const {
        const auto visit_all = [&](std::span<const ValueId> ids) {
            for (const ValueId id : ids) {
                if (id != absent) visit(id);
            }
        };
        visit_all(node.inputs);
        for (const BlockId block : blocks_of(node)) {
            for (const NodeId inner : graph_.blocks[block].nodes) for_each_use(graph_.nodes[inner], visit);
            visit_all(graph_.blocks[block].outputs);
        }
    }

    std::uint32_t footprint_of(ValueId id, Scope scope) {
        return scope.holder == absent ? footprints_.of(id) : footprints_.of_nested(id, scope.holder);
    }

    std::optional<Liveness::Use> note_use(Site site, Scope scope) {
        const Liveness::Use use{footprint_of(site.value, scope), site, scope.is_certain};
        if (use.footprint == absent) return std::nullopt;
        first_use_of_.resize(footprints_.all().size(), absent);
        std::uint32_t& first = first_use_of_[use.footprint];
        if (first == absent) {
            first = static_cast<std::uint32_t>(result_.first_uses.size());
            result_.first_uses.push_back(use);
        } else if (use.is_certain && !result_.first_uses[first].is_certain) {
            result_.first_uses[first] = use;
        }
        return use;
    }

    void add_weight(Site site, Scope scope) {
        values_[site.value].is_weight = true;
        const std::optional<Liveness::Use> use = note_use(site, scope);
        if (!use) return;
        const Footprint& footprint = footprints_.all()[use->footprint];
        const Interval bytes = product(footprint.byte_factors).range();
        if (is_bounded(footprint.of_bytes) && bytes.has_hi()) {
            result_.weight_bytes += bytes.hi;
            result_.are_weights_exact =
                result_.are_weights_exact && footprint.of_bytes == Footprint::Knowledge::exact && bytes.is_point();
        } else if (!result_.unbounded_weight) {
            result_.unbounded_weight = use;
        }
    }

    void change(std::uint32_t footprint, bool is_added) {
        result_.live_bytes.changes.push_back({footprint, is_added});
        if (footprints_.all()[footprint].of_bytes != Footprint::Knowledge::exact) live_bounds_ += is_added ? 1 : -1;
    }

    void allocate(Site site, Scope scope) {
        const std::optional<Liveness::Use> use = note_use(site, scope);
        if (!use) return;
        if (is_bounded(footprints_.all()[use->footprint].of_bytes)) {
            change(values_[site.value].live_as = use->footprint, true);
        } else if (!result_.unbounded) {
            result_.unbounded = use;
        }
    }

    void release(ValueId id) {
        if (values_[id].live_as != absent) change(std::exchange(values_[id].live_as, absent), false);
    }

    void add_step(NodeId node, Scope scope) {
        result_.live_bytes.steps.push_back({result_.live_bytes.changes.size(), scope.is_certain && live_bounds_ == 0});
        result_.sites.push_back({absent, node, position_});
    }

    [[nodiscard]] bool makes_weights(const Node& node) const {
        bool has_operand = false;
        bool are_all_weights = true;
        for_each_use(node, [&](ValueId id) {
            // The blocks that are being walked hold the node, and any others are its own.
            if (std::ranges::count(open_blocks_, graph_.values[id].block) == 0) return;
            has_operand = true;
            are_all_weights = are_all_weights && values_[id].is_weight;
        });
        if (has_operand) return are_all_weights;
        const auto is_pure = traits_of(graph_.operators[node.op]).is_pure;
        return is_pure != nullptr && is_pure(node);
    }

    /// A further result that only training would fill, such as a kernel's scratch space.
    bool is_placeholder(const Node& node, ValueId result, Scope scope) {
        if (result == node.outputs[0] || values_[result].is_used ||
            !graph_.operators[node.op].dialect->declares_placeholders)
            return false;
        const std::uint32_t footprint = footprint_of(result, scope);
        return footprint != absent && footprints_.all()[footprint].of_bytes == Footprint::Knowledge::unknown;
    }

    bool may_be_entered(BlockId block, NodeId holder) {
        const std::vector<NodeId>& nodes = graph_.blocks[block].nodes;
        if (nodes.empty() || graph_.nodes[nodes[0]].outputs.empty()) return true;
        const ValueId first = graph_.nodes[nodes[0]].outputs[0];
        return first == absent || footprints_.of_nested(first, holder) != absent;
    }

    void walk_subgraphs(NodeId id, std::vector<BlockId> blocks, Scope scope) {
        const Node& node = graph_.nodes[id];
        if (!is_call(node)) {
            std::erase_if(blocks, [&](BlockId block) { return !may_be_entered(block, id); });
            scope = {id, scope.is_certain && is_branch(node) && blocks.size() == 1};
        }
        for (const BlockId block : blocks) walk(block, scope);
    }

    void run_node(NodeId id, Scope scope) {
        const Node& node = graph_.nodes[id];
        const bool is_constant = makes_weights(node);
        std::vector<BlockId> blocks = is_constant ? std::vector<BlockId>() : blocks_of(node);
        // A loop gathers its results as it goes. Those of a branch or a call take the place of its subgraph's.
        const bool gathers = !is_branch(node) && !is_call(node);
        if (!blocks.empty() && !gathers) walk_subgraphs(id, blocks, scope);
        for (const ValueId result : node.outputs) {
            if (result == absent || is_placeholder(node, result, scope)) continue;
            is_constant ? add_weight({result, id, position_}, scope) : allocate({result, id, position_}, scope);
        }
        add_step(id, scope);
        if (!blocks.empty() && gathers) walk_subgraphs(id, std::move(blocks), scope);
    }

    void walk(BlockId id, Scope scope) {
        const Block& block = graph_.blocks[id];
        const auto count = static_cast<std::uint32_t>(block.nodes.size());
        const auto use_at = [&](ValueId value, std::uint32_t place) {
            if (value == absent || graph_.values[value].block != id) return;
            values_[value].last_use = place;
            values_[value].is_used = true;
        };
        for (std::uint32_t place = 0; place < count; ++place) {
            const Node& node = graph_.nodes[block.nodes[place]];
            for (const ValueId result : node.outputs) {
                if (result != absent) values_[result].last_use = place;
            }
            for_each_use(node, [&](ValueId value) { use_at(value, place); });
        }
        for (const ValueId output : block.outputs) use_at(output, count);
        const auto release_after = [&](ValueId value, std::uint32_t place) {
            if (value != absent && graph_.values[value].block == id && values_[value].last_use == place) release(value);
        };

        open_blocks_.push_back(id);
        for (const ValueId input : block.inputs) {
            if (input != absent && !values_[input].is_weight) allocate({input, absent, position_}, scope);
        }
        if (count == 0 && id == 0) add_step(absent, scope);
        for (std::uint32_t place = 0; place < count; ++place) {
            if (id == 0) position_ = place;
            const Node& node = graph_.nodes[block.nodes[place]];
            run_node(block.nodes[place], scope);
            for_each_use(node, [&](ValueId value) { release_after(value, place); });
            for (const ValueId result : node.outputs) release_after(result, place);
            for (std::size_t i = 0; place == 0 && i < block.inputs.size(); ++i) release_after(block.inputs[i], 0);
        }
        for (const ValueId value : block.inputs) release_after(value, count);
        for (const ValueId value : block.outputs) release_after(value, count);
        open_blocks_.pop_back();
    }

    const Graph& graph_;
    Footprints& footprints_;
    std::vector<State> values_;
    std::vector<std::uint32_t> first_use_of_;
    std::vector<BlockId> open_blocks_;
    std::size_t position_ = 0;
    /// How many live values have only an upper bound.
    Int live_bounds_ = 0;
    Liveness result_;
};

}  // namespace

Liveness follow_liveness(const Graph& graph, Footprints& footprints) { return LivenessWalk(graph, footprints).run(); }

}  // namespace shapeproof::core::planning
