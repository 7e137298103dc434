#include <map>

#include "api/analysis_state.h"
#include "dim/identity.h"
#include "query/inference.h"

namespace shapeproof {

namespace core {
namespace {

void word_types(const Graph& graph, const InferredTypes& inferred, Inference& result) {
    Printer printer;
    DimMap<std::string> texts;
    std::map<std::pair<std::string, std::optional<std::vector<std::string>>>, std::size_t> place_of_text;
    std::vector<std::size_t> places;
    for (const TensorType& tensor : inferred.types) {
        Inference::Type type{std::string(name_of(tensor.type))};
        if (tensor.ranked) type.shape.emplace();
        for (const Dim dim : tensor.dims) {
            std::string& text = texts[dim];
            if (text.empty()) text = printer.text(dim);
            if (type.shape) type.shape->push_back(text);
        }
        const auto [entry, is_new] = place_of_text.try_emplace({type.element, type.shape}, result.types.size());
        if (is_new) result.types.push_back(std::move(type));
        places.push_back(entry->second);
    }
    result.values.reserve(inferred.values.size());
    for (const auto [value, type] : inferred.values)
        result.values.push_back({std::string(graph.values[value].name), places[type]});
    result.definitions = printer.definitions();
}

}  // namespace
}  // namespace core

Inference Analysis::infer() {
    return guarded([&] {
        core::AnalysisContext& context = state_->context;
        context.update();
        const LimitedCall call(*this);
        Inference result{.unknown = core::in_words(context.engine(), context.oracle().gaps()),
                         .symbols = core::ranges_of(context),
                         .assumptions = core::assumptions_of(context)};
        core::word_types(context.graph(), core::infer(context.oracle()), result);
        return result;
    });
}

}  // namespace shapeproof
