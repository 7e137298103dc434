#include <algorithm>

#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"

namespace shapeproof::core::paddle {
namespace {

/// The length of a list of nodes or edges, which may be a column.
Dim list_length(Op& op, Int index) {
    const Shape& list = op.shape(index);
    op.require(list.count() == 2 ? list[1] == 1 : Cond(list.count() == 1), "input {} must be a list or a column",
               index);
    return list[0];
}

/// Operands `first` and `first + 1` give each edge's source and destination. Returns the number of edges.
Dim edges_between(Op& op, Int first, Dim sources, Dim destinations) {
    const Dim edges = list_length(op, first);
    const Dim ends = list_length(op, first + 1);
    op.require(edges == ends, "there are {} sources, but {} destinations", edges, ends);
    op.require_within(op.input(first), 0, sources - 1, "each source must be from {} to {}, but one is {}");
    op.require_within(op.input(first + 1), 0, destinations - 1,
                      "each destination must be from {} to {}, but one is {}");
    return edges;
}

/// The shape of what one edge makes of a row of each of the first two operands.
Shape message_shape(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& y = op.shape(1);
    if (x.count() < 2 || x.count() != y.count())
        op.give_up("Paddle's Python code gives both inputs one rank, from 2 up");
    return broadcast(op, x.from(1), y.from(1));
}

// `send_u_recv`, and `send_ue_recv`, which has a row for each edge as its second operand.
void send_and_receive(Op& op) {
    const bool has_edge_rows = op.type() == "send_ue_recv";
    const Int first = has_edge_rows ? 2 : 1;
    const Shape& x = op.shape(0);
    require_rank_at_least(op, x.count(), 1);
    const Shape wanted = int_list(op, first + 2, "out_size");
    if (wanted.empty()) op.give_up("the list that gives the number of rows is empty");
    const Dim rows = op.simplify(select(wanted[0] > 0, wanted[0], x[0]));
    const Shape message = has_edge_rows ? message_shape(op) : x.from(1);
    const Dim edges = edges_between(op, first, x[0], rows);
    if (has_edge_rows)
        op.require(op.shape(1)[0] == edges, "there are {} edges, but rows for {}", edges, op.shape(1)[0]);
    op.output(0, joined({rows}, message));
    op.output(1, scratch_tensor());
}

void send_uv(Op& op) {
    const Shape message = message_shape(op);
    op.output(0, joined({edges_between(op, 2, op.shape(0)[0], op.shape(1)[0])}, message));
}

void segment_pool(Op& op) {
    Shape shape = op.shape(0);
    require_rank_at_least(op, shape.count(), 1);
    const Tensor& ids = op.input(1);
    op.require(list_length(op, 1) == shape[0], "there are {} rows, but {} segment ids", shape[0], ids.dims[0]);
    const std::optional<ElementBounds> bounds = element_bounds_of(ids);
    // Ids that rise evenly, as those of a range do, need no look at the contents.
    const bool sorted = bounds && bounds->affine && op.proves(bounds->first >= 0 && bounds->steps[0] >= 0);
    if (!sorted) op.require_of_contents(ids, "the segment ids must be sorted and not negative");
    shape[0] = sorted ? bounds->greatest + 1 : op.number_from(ids, 1, int_max);
    op.output(0, shape);
    op.output(1, scratch_tensor());
}

/// The first two operands are a graph in compressed columns. Returns the number of nodes to sample for.
Dim sampled_nodes(Op& op, Int nodes, Int edge_ids) {
    const Dim edges = list_length(op, 0);
    if (op.flag("return_eids")) op.require(list_length(op, edge_ids) == edges, "each of {} edges needs an id", edges);
    op.require_within(op.input(nodes), 0, list_length(op, 1) - 2, "the nodes must be from {} to {}, but one is {}");
    op.require_of_contents(op.input(1), "the column offsets must rise, and stay within the edges");
    return list_length(op, nodes);
}

void sample_neighbours(Op& op) {
    const bool weighted = op.type() == "weighted_sample_neighbors";
    const Dim nodes = weighted ? sampled_nodes(op, 3, 4) : sampled_nodes(op, 2, 3);
    if (weighted) op.require(list_length(op, 2) == op.shape(0)[0], "each of {} edges needs a weight", op.shape(0)[0]);
    const Int most = op.integer("sample_size");
    op.require(most >= (weighted ? 1 : 0), "the CPU kernel fails on a sample size of {}", most);
    const Tensor samples = data_tensor(op.input(0).type, {op.symbols().data_dependent(0, nodes * most)});
    op.output(0, samples);
    op.output(1, data_tensor(ElementType::i32, {nodes}));
    op.output(2, op.flag("return_eids") ? samples : scratch_tensor());
}

void sample_hops(Op& op) {
    const Dim nodes = sampled_nodes(op, 2, 3);
    const ElementType type = op.input(0).type;
    const Dim edges = op.symbols().data_dependent(0, int_max);
    const Ints sizes = op.integers("sample_sizes");
    op.require(!sizes.empty() && std::ranges::min(sizes) >= 1, "there must be a hop, and each must take a neighbour");
    op.require_of_contents(op.input(0), "the nodes must differ, and one must have a neighbour in the graph");
    op.inexact("the CPU kernel fails on some graphs after the first hop", sizes.count() > 1);
    op.output(0, data_tensor(type, {edges, 1}));
    op.output(1, data_tensor(type, {edges, 1}));
    op.output(2, data_tensor(type, {op.symbols().data_dependent(0, int_max)}));
    op.output(3, data_tensor(type, {nodes}));
    op.output(4, op.flag("return_eids") ? data_tensor(type, {edges}) : scratch_tensor());
}

void reindex_graph(Op& op) {
    const Dim nodes = list_length(op, 0);
    const Dim edges = list_length(op, 1);
    const Dim counts = list_length(op, 2);
    op.require(divides(nodes, counts), "{} nodes can't share {} counts evenly", nodes, counts);
    op.require_of_contents(op.input(2), "the counts must add up to the number of neighbours");
    op.output(0, Shape{edges});
    op.output(1, Shape{edges});
    op.output(2, Shape{op.number_from(op.input(1), nodes, nodes + edges)});
}

}  // namespace

void register_graphs(Registry& registry) {
    add_ops(registry, {"send_u_recv", "send_ue_recv"}, unless_empty<send_and_receive>).pure();
    add_ops(registry, {"send_uv"}, unless_empty<send_uv>).pure();
    add_ops(registry, {"segment_pool"}, unless_empty<segment_pool>).pure();
    add_ops(registry, {"graph_sample_neighbors", "weighted_sample_neighbors"}, unless_empty<sample_neighbours>);
    add_ops(registry, {"graph_khop_sampler"}, unless_empty<sample_hops>);
    add_ops(registry, {"reindex_graph"}, unless_empty<reindex_graph>).pure();
}

}  // namespace shapeproof::core::paddle
