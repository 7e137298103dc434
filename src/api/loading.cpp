#include "api/loading.h"

#include "api/access.h"
#include "api/guarded.h"
#include "api/model_parts.h"
#include "api/model_state.h"
#include "api/wording.h"

namespace shapeproof::core {

LoadScope load_scope_of(const Model& model, std::optional<bool> shapes_only) {
    if (shapes_only) return *shapes_only ? LoadScope::none : LoadScope::whole;
    const Graph& graph = Access::graph(model);
    return graph.dialect != nullptr && (!is_changed(graph) || is_rewritten(graph)) ? LoadScope::whole
                                                                                   : LoadScope::shapes;
}

std::optional<Model> as_the_runtime_gets_it(const Model& model, std::optional<bool> shapes_only) {
    const Graph& graph = Access::graph(model);
    // Edits that were rolled back leave their ops behind.
    const bool is_as_read = revision_of(graph) == 0 || (is_changed(graph) && !is_rewritten(graph));
    if (is_as_read || load_scope_of(model, shapes_only) != LoadScope::whole) return std::nullopt;
    const Dialect& dialect = dialect_to_write(graph);
    const auto is_own = [&](const Operator& op) { return op.dialect == &dialect; };
    if (dialect.read_as_written == nullptr ||
        (graph.dialect == nullptr && std::ranges::none_of(graph.operators, is_own)))
        return std::nullopt;

    Model saved;
    Graph& written = Access::state(saved).graph;
    guarded([&] { dialect.read_as_written(graph, written); });
    // A file can't say that the names in an expression are symbols.
    written.keep_alive(std::make_shared<Model>(model));
    for (std::size_t i = 0; i < graph.blocks[0].inputs.size(); ++i)
        written.values[written.blocks[0].inputs.at(i)].declared = graph.values[graph.blocks[0].inputs[i]].declared;
    return saved;
}

std::string unsaved_reason(const Error& error) {
    return std::string("it is not known whether the model loads, as it can't be saved: ") + error.what();
}

std::vector<Refusal> in_words(const Graph& graph, const std::vector<LoadRefusal>& refusals) {
    std::vector<Refusal> told;
    told.reserve(refusals.size());
    for (const LoadRefusal& refusal : refusals)
        told.push_back({refusal.kind, place_of(graph, refusal.node, refusal.position), refusal.message, refusal.fix});
    return told;
}

}  // namespace shapeproof::core
