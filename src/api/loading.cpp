#include "api/loading.h"

#include "api/access.h"
#include "api/model_state.h"
#include "api/wording.h"

namespace shapeproof::core {

LoadScope load_scope_of(const Model& model, std::optional<bool> shapes_only) {
    if (shapes_only) return *shapes_only ? LoadScope::none : LoadScope::whole;
    const auto& state = Access::state(model);
    return state.graph.dialect != nullptr && !is_changed(state.graph) ? LoadScope::whole : LoadScope::shapes;
}

std::vector<Refusal> in_words(const Graph& graph, const std::vector<LoadRefusal>& refusals) {
    std::vector<Refusal> told;
    told.reserve(refusals.size());
    for (const LoadRefusal& refusal : refusals)
        told.push_back({refusal.kind, place_of(graph, refusal.node, refusal.position), refusal.message, refusal.fix});
    return told;
}

}  // namespace shapeproof::core
