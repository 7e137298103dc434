#include "dialects/aten/node_draft.h"

#include "graph/limits.h"
#include "rules/aten/arguments.h"
#include "shapeproof/error.h"

namespace shapeproof::core::aten {

NodeDraft::NodeDraft(Graph& graph, std::string_view domain, std::string_view type)
    : graph_(graph), op_(graph.operator_index({domain, type, 1, graph.dialect})) {}

void NodeDraft::add_operand(std::string_view label, ValueId value) {
    labels_.push_back(graph_.keep(label));
    operands_.push_back(value);
}

void NodeDraft::add_integers(std::string_view name, const std::vector<Int>& numbers, std::uint8_t stated_kind) {
    add_attribute(make_attribute(graph_.keep(name), Attribute::Kind::integers, keep_all(graph_, numbers)));
    attributes_.back().stated_kind = stated_kind;
}

void NodeDraft::add_reals(std::string_view name, const std::vector<double>& numbers) {
    add_attribute(make_attribute(graph_.keep(name), Attribute::Kind::reals, keep_all(graph_, numbers)));
}

void NodeDraft::add_text(std::string_view name, std::string_view text) {
    const std::vector texts{graph_.keep(text)};
    add_attribute(make_attribute(graph_.keep(name), Attribute::Kind::strings, keep_all(graph_, texts)));
}

void NodeDraft::finish(BlockId block, std::string_view name, std::string_view source,
                       const std::vector<ValueId>& results) {
    if (std::ssize(graph_.nodes) >= limits::expanded_nodes)
        throw Error("the program is past the limit of " + std::to_string(limits::expanded_nodes) + " nodes");
    add_attribute(make_attribute(operand_labels, Attribute::Kind::strings, keep_all(graph_, labels_)));
    const auto id = static_cast<NodeId>(graph_.nodes.size());
    graph_.nodes.push_back({graph_.keep(name), graph_.keep(source), op_, keep_all(graph_, operands_),
                            keep_all(graph_, results), keep_all(graph_, attributes_)});
    graph_.blocks[block].nodes.push_back(id);
    for (const ValueId result : results) {
        if (result != absent) graph_.values[result].producer = id;
    }
}

}  // namespace shapeproof::core::aten
