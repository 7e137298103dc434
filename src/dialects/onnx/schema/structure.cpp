#include "dialects/onnx/schema/structure.h"

#include "graph/name_map.h"
#include "support/text.h"

namespace shapeproof::core::onnx::schema {

void check_node_names(const Graph& graph, LoadReport& report) {
    NameMap<NodeId> named;
    for (const NodeId id : graph.blocks[0].nodes) {
        const std::string_view name = graph.nodes[id].name;
        if (name.empty() || named.emplace(name, id).second) continue;
        report.refusals.push_back({RefusalKind::name, id,
                                   "an earlier node is named " + support::in_quotes(name) + " too",
                                   "give each node a name of its own, or none", remedy::RenameNode{}});
    }
}

}  // namespace shapeproof::core::onnx::schema
