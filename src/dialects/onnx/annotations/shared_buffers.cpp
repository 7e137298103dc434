// Which values may share a buffer in any plan, whatever the optimiser makes of the graph.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "dialects/onnx/annotations/buffer_kind.h"
#include "dialects/onnx/annotations/hazards.h"
#include "dim/identity.h"
#include "rules/onnx/operands.h"

namespace shapeproof::core::onnx {
namespace {

/// Among values of one believed shape, so many actual shapes are compared pair by pair.
constexpr std::size_t most_shapes_paired = 16;
/// The search for what keeps two values apart visits at most so many nodes in all.
constexpr std::size_t most_visits = 2'000'000;

class BufferSearch {
public:
    BufferSearch(const Evidence& evidence, HazardList& hazards)
        : evidence_(evidence),
          structure_(evidence.structure),
          graph_(structure_.graph()),
          actual_(evidence.actual),
          hazards_(hazards),
          has_images_(structure_.has_any({"AveragePool", "Conv", "GlobalAveragePool", "GlobalMaxPool", "MaxPool"})),
          moves_axes_(structure_.has_any({"Transpose"})),
          changes_types_(moves_axes_ || structure_.has_any({"DequantizeLinear"})),
          visited_in_(graph_.nodes.size()) {
        for (ValueId id = 0; id < graph_.values.size(); ++id)
            changes_types_ = changes_types_ || type_of(id) == ElementType::f16;
    }

    void run(Beliefs& beliefs) {
        std::map<std::pair<BlockId, BufferKind>, std::vector<Group>> kinds;
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            if (!Beliefs::is_complete(beliefs.of(id)) || beliefs.of(id).dims.empty() || !may_be_pooled(id)) continue;
            std::optional<BufferKind> kind = buffer_kind(beliefs.of(id), type_of(id));
            if (!kind) continue;
            if (moves_axes_) std::ranges::sort(kind->dims);
            if (changes_types_) kind->element_bytes = 0;
            join(kinds[{plan_of(graph_.values[id].block), std::move(*kind)}], id);
        }
        for (const auto& [kind, groups] : kinds) {
            const bool is_paired = groups.size() <= most_shapes_paired;
            for (std::size_t i = 0; i < groups.size(); ++i) {
                for (std::size_t j = 0; j < (is_paired ? i + 1 : 1); ++j) {
                    compare(groups[j], groups[i], beliefs, is_paired);
                    compare(groups[i], groups[j], beliefs, is_paired);
                }
            }
        }
    }

private:
    /// Values of one actual shape, or of none that is known.
    struct Group {
        std::optional<Shape> factors;
        std::vector<ValueId> values;
    };

    ElementType type_of(ValueId id) { return actual_.engine().stored(id).tensor.type; }

    /// Each subgraph has a plan of its own, unless the runtime puts its nodes in the place of their holder.
    BlockId plan_of(BlockId block) {
        const NodeId holder = structure_.holder_of(block);
        const bool is_folded = structure_.is(holder, {"If"}) && !graph_.nodes[holder].inputs.empty() &&
                               graph_.nodes[holder].inputs[0] != absent &&
                               is_fixed(evidence_.optimised.of(graph_.nodes[holder].inputs[0]));
        return is_folded || structure_.is_call(holder) ? plan_of(structure_.block_of(holder)) : block;
    }

    /// Whether the optimiser may give the node a copy of the value, in another layout or type.
    bool may_copy(NodeId node, ValueId id) {
        constexpr std::size_t image_rank = 4;
        return type_of(id) == ElementType::f16 ||
               structure_.is(node, {"DequantizeLinear", "QuantizeLinear", "Transpose"}) ||
               (has_images_ && actual_.of(id).tensor.dims.size() == image_rank);
    }

    bool may_be_copied(ValueId id) {
        return std::ranges::any_of(structure_.users_of(id), [&](NodeId user) { return may_copy(user, id); });
    }

    /// Inputs and outputs have buffers of their own.
    bool may_be_pooled(ValueId id) {
        const Value& value = graph_.values[id];
        if (structure_.is_literal(id) || !actual_.is_comparable(id)) return false;
        const bool is_inner =
            value.producer != absent && (!structure_.is_output(id) || plan_of(value.block) != value.block);
        return is_inner || may_be_copied(id) || structure_.may_be_transposed(id);
    }

    void join(std::vector<Group>& groups, ValueId id) {
        std::optional<Shape> factors = actual_.factors_of(id);
        const auto recent = std::span(groups).last(std::min(groups.size(), most_shapes_paired));
        const auto same =
            std::ranges::find_if(recent, [&](const Group& group) { return identical(group.factors, factors); });
        if (same != recent.end())
            same->values.push_back(id);
        else
            groups.push_back({std::move(factors), {id}});
    }

    void compare(const Group& owners, const Group& takers, Beliefs& beliefs, bool heeds_lifetimes) {
        const Cond fits =
            owners.factors && takers.factors ? actual_.fits_into(*takers.factors, *owners.factors) : false;
        if (fits.is_true()) return;
        for (const ValueId owner : owners.values) {
            const auto is_exposed = [&](ValueId taker) {
                return taker != owner && (!heeds_lifetimes || !is_alive_at(owner, taker)) &&
                       hazards_.is_news(taker, fits);
            };
            if (visits_ += takers.values.size(); !hazards_.is_news(owner, fits)) continue;
            const auto taker = std::ranges::find_if(takers.values, is_exposed);
            if (taker == takers.values.end()) continue;
            return hazards_.add(
                *taker, fits,
                fmt::format("ONNX Runtime takes {} for {}, and may give it the buffer of {}, which can be smaller",
                            graph_.values[*taker].name, Beliefs::text_of(beliefs.of(*taker)),
                            graph_.values[owner].name));
        }
    }

    /// Whether the first value's buffer can't be free when the second is made, because a use of it comes no sooner. The
    /// same must go for their copies.
    bool is_alive_at(ValueId owner, ValueId taker) {
        const NodeId maker = graph_.values[taker].producer;
        if (visits_ > most_visits) return false;
        // Other domains have kernels that write a result of another shape over an operand.
        if (maker != absent && graph_.operators[graph_.nodes[maker].op].domain != "ai.onnx" &&
            std::ranges::find(graph_.nodes[maker].inputs, owner) != graph_.nodes[maker].inputs.end())
            return false;
        if (searched_ != owner) mark_nodes_before_last_use(owner);
        const auto comes_first = [&](NodeId node) { return node == absent || visited_in_[node] == search_count_; };
        return comes_first(maker) &&
               (!may_be_copied(taker) || std::ranges::all_of(structure_.users_of(taker), comes_first));
    }

    /// The optimiser may remove a use that reads only the shape.
    void mark_nodes_before_last_use(ValueId id) {
        searched_ = id;
        ++search_count_;
        std::vector<NodeId> pending{graph_.values[id].producer};
        if (!may_be_copied(id)) std::ranges::copy(structure_.users_of(id), std::back_inserter(pending));
        while (!pending.empty()) {
            const NodeId node = pending.back();
            pending.pop_back();
            if (node == absent || visited_in_[node] == search_count_ || structure_.is(node, {"Shape", "Size"}))
                continue;
            visited_in_[node] = search_count_;
            ++visits_;
            for (const ValueId input : graph_.nodes[node].inputs) {
                if (input != absent) pending.push_back(graph_.values[input].producer);
            }
        }
    }

    const Evidence& evidence_;
    const Structure& structure_;
    const Graph& graph_;
    ActualShapes& actual_;
    HazardList& hazards_;
    bool has_images_;
    /// The optimiser may make values with the same dims in another order, or of another type.
    bool moves_axes_;
    bool changes_types_;

    ValueId searched_ = absent;
    std::uint32_t search_count_ = 0;
    std::vector<std::uint32_t> visited_in_;
    std::size_t visits_ = 0;
};

}  // namespace

void find_shared_buffers(const Evidence& evidence, HazardList& hazards) {
    BufferSearch search(evidence, hazards);
    search.run(evidence.loaded);
    search.run(evidence.optimised);
}

}  // namespace shapeproof::core::onnx
