#pragma once

#include "engine/load_check.h"
#include "shapeproof/analysis.h"
#include "shapeproof/error.h"

namespace shapeproof::core {

/// What the options ask for or, if they don't say, what suits the model.
LoadScope load_scope_of(const Model& model, std::optional<bool> shapes_only);

/// Whether a model loads depends on its whole file, so an edited one is checked as it would be saved. This reads that
/// file from memory, or returns nothing if the model will do as it is. Throws `Error` if it can't be saved.
std::optional<Model> as_the_runtime_gets_it(const Model& model, std::optional<bool> shapes_only);
std::string unsaved_reason(const Error& error);

std::vector<Refusal> in_words(const Graph& graph, const std::vector<LoadRefusal>& refusals);

/// The answer about sizes: the result itself or, for a model that is refused, the one that applies once it loads.
inline const CheckResult& shape_answer(const CheckResult& result) {
    return result.once_loaded ? *result.once_loaded : result;
}

}  // namespace shapeproof::core
