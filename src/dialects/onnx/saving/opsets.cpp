#include "dialects/onnx/saving/opsets.h"

#include <fmt/core.h>

#include "dialects/onnx/dialect.h"
#include "graph/build.h"
#include "graph/editor.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::onnx::saving {

WrittenOpsets::WrittenOpsets(const Graph& graph, const Changes& changes) : graph_(graph) {
    if (graph.editor() != nullptr)
        changed_.insert(graph.editor()->restamped().begin(), graph.editor()->restamped().end());
    if (graph.source == nullptr)
        version_for({dialect.default_domain, {}, dialect.rules().newest_version(dialect.default_domain)});
    for (const Block& block : graph.blocks) {
        for (const NodeId id : block.nodes) {
            if (!changes.has_new_op(id)) continue;
            const Operator& op = graph.operators[graph.nodes[id].op];
            const auto fail = [&](const std::string& cause) {
                throw Error("node " + support::in_quotes(graph.label(id)) + ": " + cause);
            };
            if (op.dialect != &dialect) fail(support::on_one_line(spelling_of(op)) + " is no ONNX op");
            const int version = version_for(op);
            if (version == op.version || op.version == function_call) continue;
            const schema::Schema* written = schema_of(graph.nodes[id].op);
            if (written != nullptr && written == histories_[graph.nodes[id].op].at(op.version)) continue;
            fail(fmt::format("its op is that of opset {}, but the file has opset {} for all nodes of {}", op.version,
                             version, support::on_one_line(op.domain)));
        }
    }
}

int WrittenOpsets::version_for(const Operator& op) {
    if (const auto found = changed_.find(op.domain); found != changed_.end()) return found->second;
    const NameMap<int>& imported = form_of(graph_).opsets;
    if (const auto found = imported.find(op.domain); found != imported.end()) return found->second;
    if (const auto chosen = graph_.opsets.find(op.domain); chosen != graph_.opsets.end())
        return changed_[op.domain] = chosen->second;
    const schema::DomainLimit* limit = schema::limit_of(op.domain);
    return changed_[op.domain] = limit != nullptr ? std::min(op.version, limit->newest) : op.version;
}

const schema::Schema* WrittenOpsets::schema_of(std::uint32_t index) {
    const Operator& op = graph_.operators[index];
    const auto [entry, is_new] = histories_.try_emplace(index);
    if (is_new) entry->second = schema::history_of(op.domain, op.type);
    return entry->second.schemas.empty() ? nullptr : entry->second.at(version_for(op));
}

}  // namespace shapeproof::core::onnx::saving
