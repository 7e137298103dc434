#include "compare/pairing.h"

#include <map>

namespace shapeproof::core {
namespace {

using NameOf = std::string_view (*)(const Graph&, std::size_t);

std::map<std::string_view, std::size_t> places_of(const Graph& graph, std::size_t count, NameOf name_of) {
    std::map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < count; ++i) places.emplace(name_of(graph, i), i);
    return places;
}

Partners paired(const Graph& graph, const Graph& other, std::vector<ValueId> Block::* list, NameOf name_of) {
    const std::size_t count = (graph.blocks[0].*list).size();
    const std::size_t other_count = (other.blocks[0].*list).size();
    const auto own = places_of(graph, count, name_of);
    const auto others = places_of(other, other_count, name_of);
    Partners partners(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (const auto namesake = others.find(name_of(graph, i)); namesake != others.end()) {
            partners[i] = namesake->second;
        } else if (count == other_count && !own.contains(name_of(other, i))) {
            partners[i] = i;
        }
    }
    return partners;
}

}  // namespace

Partners paired_inputs(const Graph& graph, const Graph& other) {
    return paired(graph, other, &Block::inputs, input_name);
}

Partners paired_outputs(const Graph& graph, const Graph& other) {
    return paired(graph, other, &Block::outputs, output_name);
}

}  // namespace shapeproof::core
