#include "query/inference.h"

#include <unordered_map>

#include "dim/identity.h"
#include "query/dim_simplifier.h"

namespace shapeproof::core {

InferredTypes infer(Oracle& oracle) {
    const Graph& graph = oracle.graph();
    DimSimplifier simplifier(oracle);
    DimMap<Dim> simplified;
    std::unordered_map<const ValueInfo*, std::size_t> places;
    InferredTypes result;
    result.values.reserve(graph.values.size());
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph.values[id].block != 0) continue;
        const ValueInfo& value = oracle.engine().value(id);
        if (!value.is_tensor()) continue;
        const auto [place, is_new] = places.try_emplace(&value, result.types.size());
        result.values.push_back({id, place->second});
        if (!is_new) continue;
        for (Dim& dim : result.types.emplace_back(value.tensor).dims) {
            const auto [entry, is_first] = simplified.try_emplace(dim);
            if (is_first) entry->second = simplifier.simplified(dim);
            dim = entry->second;
        }
    }
    return result;
}

}  // namespace shapeproof::core
