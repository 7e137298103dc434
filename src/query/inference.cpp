#include "query/inference.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "query/dim_simplifier.h"
#include "support/small_cache.h"

namespace shapeproof::core {

InferredTypes infer(Oracle& oracle) {
    const Graph& graph = oracle.graph();
    DimSimplifier simplifier(oracle);
    boost::unordered_flat_map<const ValueInfo*, std::size_t> places;
    InferredTypes result;
    result.values.reserve(graph.values.size());
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph.values[id].block != 0) continue;
        const ValueInfo& value = oracle.engine().value(id);
        if (!value.is_tensor()) continue;
        support::keep_small(places);
        const auto [place, is_new] = places.try_emplace(&value, result.types.size());
        result.values.push_back({id, place->second});
        if (!is_new) continue;
        for (Dim& dim : result.types.emplace_back(value.tensor).dims) dim = simplifier.simplified(dim);
    }
    return result;
}

}  // namespace shapeproof::core
