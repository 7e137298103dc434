#include <boost/unordered/unordered_flat_map.hpp>

#include "api/analysis_session.h"
#include "api/analysis_state.h"
#include "dim/arithmetic.h"
#include "dim/identity.h"
#include "query/inference.h"
#include "query/nested_values.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof {

namespace core {
namespace {

/// The hash and the equality of types, by what they point to.
struct ByType {
    std::size_t operator()(const TensorType* type) const {
        auto hash = static_cast<std::size_t>(type->type);
        for (const Dim dim : type->dims) hash = mix(hash, dim.hash());
        return hash;
    }
    bool operator()(const TensorType* a, const TensorType* b) const {
        return a->type == b->type && a->ranked == b->ranked && identical(a->dims, b->dims);
    }
};

void word_types(const Graph& graph, const InferredTypes& inferred, Inference& result) {
    Printer printer;
    boost::unordered_flat_map<Dim, std::string, ByHandle, ByHandle> texts;
    boost::unordered_flat_map<const TensorType*, std::size_t, ByType, ByType> place_of_type(inferred.types.size());
    std::vector<std::size_t> places;
    places.reserve(inferred.types.size());
    result.types.reserve(inferred.types.size());
    for (const TensorType& tensor : inferred.types) {
        const auto [entry, is_new] = place_of_type.try_emplace(&tensor, result.types.size());
        places.push_back(entry->second);
        if (!is_new) continue;
        Inference::Type& type = result.types.emplace_back(Inference::Type{std::string(name_of(tensor.type))});
        if (!tensor.ranked) continue;
        type.shape.emplace().reserve(tensor.dims.size());
        for (const Dim dim : tensor.dims) {
            if (dim.is_constant() && dim.offset() >= 0) {
                type.shape->push_back(std::to_string(dim.offset()));
                continue;
            }
            std::string& text = texts[dim];
            if (text.empty()) text = printer.text(dim);
            type.shape->push_back(text);
        }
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
