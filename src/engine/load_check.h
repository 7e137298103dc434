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

/// A way in which a false declaration may break a run. The sizes are not promised unless `safe` holds.
struct Hazard {
    LoadFault fault;
    Cond safe;
};

/// A declared shape that is not proved true. Dropping it, or writing the inferred shape in its place, is the cure.
struct FalseAnnotation {
    ValueId value = absent;
    /// Where it is written, which may be a subgraph of the value's own block.
    BlockId block = 0;
    /// The tensor type at fault, within the declaration.
    const DeclaredType* declared = nullptr;
    /// The first at fault. Absent where the rank is wrong, or the value is no tensor.
    std::optional<Int> axis;
    /// For a name on two sizes: the value that had it first, and on which axis.
    ValueId namesake = absent;
    Int namesake_axis = 0;
    /// The place among the top-level nodes of the value's producer or the node that holds it.
    std::size_t position = 0;
};

struct LoadReport {
    std::vector<LoadRefusal> refusals;
    std::vector<LoadFault> doubts;
    /// What a run needs of the input sizes because of the way in which the runtime has prepared the graph.
    std::vector<Constraint> requirements;
    /// Those that the requirements don't rule out.
    std::vector<Hazard> hazards;
    /// Empty unless the report has something else, which these may have caused.
    std::vector<FalseAnnotation> annotations;

    void append(LoadReport other);
    [[nodiscard]] bool empty() const { return refusals.empty() && !has_reservations(); }
    /// Whether some sizes that the kernels accept are not promised, though the model may load.
    [[nodiscard]] bool has_reservations() const { return !doubts.empty() || !requirements.empty() || !hazards.empty(); }
};

/// How much of the runtime's loading an answer takes in.
enum class LoadScope : std::uint8_t {
    none,
    shapes,  // the runtime's own shape inference, of which only doubts are reported
    whole,
};

/// Whether a condition holds in every run that the kernels accept. False means "not proved".
using Proves = std::function<bool(Cond)>;

/// Finds where a dialect's runtime refuses to load a graph whose kernels would run, or may do so.
class LoadCheck {
public:
    virtual ~LoadCheck() = default;
    /// All that needs no shapes: versions, schemas, types, kernels and structure. It runs no rule.
    [[nodiscard]] virtual LoadReport check_form(const Graph& graph, const EngineSettings& settings) const = 0;
    /// `analysed` has run over all of its graph. It may throw `Undecided`.
    [[nodiscard]] virtual LoadReport check_shapes(Engine& analysed, LoadScope scope, const Proves& proves) const = 0;
};

/// What the graph's dialects find within the scope: the refusals in graph order, and at most `most_repeats` doubts.
/// The shapes are left out unless `analysed` is current. If a limit stops their check, that is a doubt.
LoadReport check_loading(Engine& analysed, LoadScope scope, const Proves& proves);

}  // namespace shapeproof::core
