#include <boost/unordered/unordered_flat_map.hpp>

#include "api/analysis_session.h"
#include "api/analysis_state.h"
#include "dim/identity.h"
#include "query/inference.h"
#include "query/nested_values.h"
#include "shapeproof/diagnostics.h"
#include "support/text_hash.h"

namespace shapeproof {

namespace core {
namespace {

void word_types(const Graph& graph, const InferredTypes& inferred, Inference& result) {
    Printer printer;
    boost::unordered_flat_map<Dim, std::string, ByHandle, ByHandle> texts;
    boost::unordered_flat_map<std::string, std::size_t, support::TextHash> place_of_text;
    std::vector<std::size_t> places;
    for (const TensorType& tensor : inferred.types) {
        Inference::Type type{std::string(name_of(tensor.type))};
        std::string whole = type.element + (tensor.ranked ? "[" : "");
        if (tensor.ranked) type.shape.emplace().reserve(tensor.dims.size());
        for (const Dim dim : tensor.dims) {
            std::string& text = texts[dim];
            if (text.empty()) text = printer.text(dim);
            if (!type.shape) continue;
            type.shape->push_back(text);
            whole.append(text).push_back(';');
        }
        const auto [entry, is_new] = place_of_text.try_emplace(std::move(whole), result.types.size());
        if (is_new) result.types.push_back(std::move(type));
        places.push_back(entry->second);
    }
    result.values.reserve(inferred.values.size());
    for (const auto [value, type] : inferred.values)
        result.values.push_back({std::string(graph.values[value].name), places[type]});
    result.definitions = printer.definitions();
}

/// A dim that varies between the cases or trips of a subgraph gets a new symbol.
void add_nested_values(Oracle& oracle, const ScopedNames& names, InferredTypes& inferred) {
    const Graph& graph = oracle.graph();
    NestedValues nested(oracle, names);
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph.values[id].block == 0 || !names.is_attached(graph.values[id].block)) continue;
        std::optional<NestedValues::Type> type = nested.type_of(id);
        if (!type || type->last.kind != ValueKind::tensor) continue;
        for (const Int axis : type->varying_axes)
            type->last.dims[axis] = oracle.engine().symbols().fresh(SymbolKind::unknown, 0, int_max).self;
        inferred.values.push_back({id, inferred.types.size()});
        inferred.types.push_back(std::move(type->last));
    }
}

Inference without_values(AnalysisContext& context) {
    return {.unknown = in_words(context.engine(), context.oracle().gaps()),
            .symbols = ranges_of(context),
            .assumptions = assumptions_of(context)};
}

}  // namespace
}  // namespace core

Inference Analysis::infer() {
    return guarded([&] {
        core::AnalysisContext& context = state_->context;
        context.update();
        const LimitedCall call(*this);
        Inference result = core::without_values(context);
        result.timeout_seconds = state_.session->timeout_seconds();
        if (const std::optional<double> seconds = state_->limits.seconds)
            result.timeout_seconds = std::min(*seconds, result.timeout_seconds.value_or(*seconds));
        core::word_types(context.graph(), core::infer(context.oracle()), result);
        return result;
    });
}

Inference infer_nested(Analysis& analysis) {
    return guarded([&] {
        core::AnalysisContext& context = core::Access::state(analysis).context;
        context.update();
        const LimitedCall call(analysis);
        Inference result = core::without_values(context);
        core::InferredTypes inferred = core::infer(context.oracle());
        const std::size_t top_level = inferred.values.size();
        const core::ScopedNames names(context.graph());
        const core::TemporarySymbols of_varying_dims(context.symbols());
        core::add_nested_values(context.oracle(), names, inferred);
        core::word_types(context.graph(), inferred, result);
        for (std::size_t i = top_level; i < inferred.values.size(); ++i)
            result.values[i].name = names.of_value(inferred.values[i].value);
        return result;
    });
}

}  // namespace shapeproof
