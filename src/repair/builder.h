#pragma once

#include <map>

#include "dim/identity.h"
#include "repair/proposal.h"
#include "repair/toolkit.h"

namespace shapeproof::core::repair {

/// Adds the nodes that compute sizes, each once. It must be led through the graph from front to back.
/// Throws `Undecided` for a size that it can't compute.
class Builder {
public:
    Builder(Graph& graph, const std::vector<Carrier>& carriers);

    /// New nodes go just ahead of this one, or to the end for `absent`.
    void move_to(NodeId node) { before_ = node; }

    ValueId add(Primitive primitive, std::vector<ValueId> inputs, Int parameter = 0);
    ValueId list(const Shape& numbers);
    ValueId scalar(Dim number);
    /// From int64.
    ValueId cast(ValueId value, ElementType type);
    /// A scalar 1.
    ValueId one(ElementType type);

private:
    ValueId constant(const Ints& numbers, bool is_scalar = false);
    ValueId size(Dim dim);
    ValueId computed(Dim dim);
    ValueId computed(const Atom& atom);

    Graph& graph_;
    Editor& editor_;
    const Toolkit& toolkit_;
    NodeId before_ = absent;
    DimMap<Carrier> carriers_;
    std::map<std::pair<std::vector<Int>, bool>, ValueId> constants_;
    std::map<std::tuple<Primitive, std::vector<ValueId>, Int>, ValueId> results_;
};

/// Makes the edits, and removes what only the old operands needed.
void apply_proposal(Graph& graph, const Proposal& proposal);

/// The successor takes the value's name, its declared type and its place among the outputs of the model.
void take_output(Editor& editor, ValueId value, ValueId successor);

/// Removes those of the values that nothing uses, with all that only they need.
void remove_unused(Editor& editor, std::vector<ValueId> values);

}  // namespace shapeproof::core::repair
