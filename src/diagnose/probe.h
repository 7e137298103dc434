#pragma once

#include "engine/engine.h"

namespace shapeproof::core {

/// One number of a value, or all its contents.
struct NumberRef {
    enum class Part : std::uint8_t { axis, element, contents };

    ValueId value = absent;
    Part part = Part::axis;
    Int index = 0;

    friend auto operator<=>(const NumberRef&, const NumberRef&) = default;
};

/// The axis or element of the tensor, if it has that one.
std::optional<Dim> number_at(const Tensor& tensor, const NumberRef& ref);

/// Dependence analysis by perturbation: runs one node's rule again on altered inputs, to see what its results and
/// requirements depend on. That way nothing here needs to know what any op does.
///
/// Invariant: what the rule says in a probe goes to the `Outcome`, and never to the engine's constraints or values.
/// Example: a Reshape of [n, 4] to [3, 4] requires `n == 3`. With n for the 3 it doesn't, so the 3 is the cause.
class Probe {
public:
    struct Outcome {
        List<Tensor> results;
        /// What the rule requires, or warns of as an accident.
        Conds conditions;
        /// The rule gave up or failed outright.
        bool stopped = false;
        /// The requirements among those conditions, with their words but without inputs.
        std::vector<Constraint> requirements;
        /// The integer attributes that the rule asked for and the node lacks, with their defaults.
        std::map<std::string, Int, std::less<>> defaults_used;
    };

    explicit Probe(Engine& engine);

    /// A symbol that occurs nowhere else.
    [[nodiscard]] const Atom& marker() const { return marker_; }
    /// The axes and tracked elements of the node's inputs; only the first ones where there are very many.
    std::vector<NumberRef> numbers_of(NodeId node);
    /// As the value's node gave it.
    std::optional<Dim> number(const NumberRef& ref) { return number_at(engine_.stored(ref.value).tensor, ref); }
    /// With `replacement` for each of those numbers; whole contents are forgotten instead. Stops on subgraphs.
    Outcome run(NodeId node, const std::vector<NumberRef>& refs, Dim replacement);
    /// With those attributes in place of the node's own.
    Outcome run_with(NodeId node, std::span<const Attribute> attributes);

private:
    Outcome run_copy(NodeId id, const Node& node, const std::vector<NumberRef>& refs, Dim replacement);

    Engine& engine_;
    const Atom& marker_;
};

}  // namespace shapeproof::core
