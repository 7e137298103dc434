#pragma once

#include <string>
#include <vector>

#include "engine/engine.h"
#include "engine/refusal.h"

namespace shapeproof::core {

/// A doubt: something for which the runtime may refuse the model. It makes the verdict unknown.
struct LoadFault {
    /// `absent` for a fault of the whole model.
    NodeId node = absent;
    /// The place among the top-level nodes of this node or the one that holds it.
    std::size_t position = 0;
    std::string message;
};

struct LoadReport {
    std::vector<LoadRefusal> refusals;
    std::vector<LoadFault> doubts;

    void append(LoadReport other);
    [[nodiscard]] bool empty() const { return refusals.empty() && doubts.empty(); }
};

/// How much of the runtime's loading an answer takes in.
enum class LoadScope : std::uint8_t {
    none,
    shapes,  // the runtime's own shape inference, of which only doubts are reported
    whole,
};

/// Finds where a dialect's runtime refuses to load a graph whose kernels would run, or may do so.
class LoadCheck {
public:
    virtual ~LoadCheck() = default;
    /// All that needs no shapes: versions, schemas, types, kernels and structure. It runs no rule.
    [[nodiscard]] virtual LoadReport check_form(const Graph& graph, const EngineSettings& settings) const = 0;
    /// `analysed` has run over all of its graph. It may throw `Undecided`.
    [[nodiscard]] virtual LoadReport check_shapes(Engine& analysed) const = 0;
};

/// What the graph's dialects find within the scope: the refusals in graph order, and at most `most_repeats` doubts.
/// The shapes are left out unless `analysed` is current. If a limit stops their check, that is a doubt.
LoadReport check_loading(Engine& analysed, LoadScope scope);

}  // namespace shapeproof::core
