#include "graph/order.h"

#include <algorithm>

#include "graph/nesting.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

/// Adds the nodes of `block` whose results `user` or its subgraphs use. It recurses only as deep as blocks nest.
void add_producers(const Graph& graph, BlockId block, const Node& user, std::vector<NodeId>& producers) {
    const auto add = [&](std::span<const ValueId> used) {
        for (const ValueId id : used) {
            if (id == absent) continue;
            const Value& value = graph.values[id];
            if (value.block == block && value.producer != absent) producers.push_back(value.producer);
        }
    };
    add(user.inputs);
    for (const BlockId id : blocks_of(user)) {
        const Block& inner = graph.blocks[id];
        for (const NodeId node : inner.nodes) add_producers(graph, block, graph.nodes[node], producers);
        add(inner.outputs);
    }
}

}  // namespace

void order_nodes(Graph& graph, BlockId block) {
    enum class Mark : std::uint8_t { unseen, waiting, placed };
    const std::vector<NodeId>& listed = graph.blocks[block].nodes;
    std::vector<Mark> marks(listed.size(), Mark::unseen);
    const auto mark = [&](NodeId node) -> Mark& { return marks[node - listed.front()]; };

    std::vector<NodeId> ordered;
    ordered.reserve(listed.size());
    std::vector<NodeId> stack(listed.rbegin(), listed.rend());
    std::vector<NodeId> producers;
    while (!stack.empty()) {
        const NodeId node = stack.back();
        if (mark(node) != Mark::unseen) {
            if (mark(node) == Mark::waiting) ordered.push_back(node);
            mark(node) = Mark::placed;
            stack.pop_back();
            continue;
        }
        mark(node) = Mark::waiting;
        producers.clear();
        add_producers(graph, block, graph.nodes[node], producers);
        std::sort(producers.rbegin(), producers.rend());
        for (const NodeId producer : producers) {
            if (mark(producer) == Mark::waiting) {
                throw Error("the graph has a cycle: node " + support::in_quotes(graph.label(producer)) +
                            " depends on its own result");
            }
            if (mark(producer) == Mark::unseen) stack.push_back(producer);
        }
    }
    graph.blocks[block].nodes = std::move(ordered);
}

}  // namespace shapeproof::core
