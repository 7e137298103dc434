#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>

#include "diagnose/probe.h"

namespace shapeproof::core {

/// Backward slicing: follows numbers back through the graph to the inputs and constants that they are made from.
///
/// Invariant: each step comes after its sources, and no step only hands a number on.
/// Example: for `ConstantOfShape(Mul(Shape(x), k))`, the steps are axis 0 of x, element 0 of k, and their product.
class Tracer {
public:
    struct Step {
        NumberRef ref;
        /// Earlier steps.
        std::vector<std::size_t> from;
    };
    /// Gives the form in which dims are compared: a node hands a number on if it leaves that form the same.
    using Form = std::function<Dim(Dim)>;

    Tracer(Engine& engine, Probe& probe, Form form);

    /// The last step gives the number at `target`. Past `most_visits` values, the rest are taken to have no sources.
    std::vector<Step> trace(const NumberRef& target, std::size_t most_visits = SIZE_MAX);

private:
    struct Sources {
        std::vector<NumberRef> refs;
        /// The one source is the number itself.
        bool handed_on = false;
    };

    Sources sources_of(const NumberRef& ref);
    Sources from_blocks(const NumberRef& ref, const Node& node);
    Sources from_like_node(const NumberRef& ref, NodeId node, Dim number);
    void describe(const NumberRef& ref, const Node& node, Dim number);
    Sources from_probing(const NumberRef& ref, NodeId node, Dim number);
    std::vector<NumberRef> contents_used(const NumberRef& ref, NodeId node, Dim number);
    Sources of_contents(const NumberRef& ref, NodeId node);
    std::vector<NumberRef> sharing_symbols(NodeId node, Dim number);
    bool cancels_out(const NumberRef& source, Dim number);
    bool has_number(const NumberRef& ref, Dim number);

    const Graph& graph_;
    Engine& engine_;
    Probe& probe_;
    Form form_;
    std::size_t probed_numbers_ = 0;
    /// What probing found, by the node's description, with the places of the operands in place of their values.
    boost::unordered_flat_map<std::vector<Int>, Sources> by_description_;
    std::vector<Int> description_;
    std::vector<Dim> described_;
};

}  // namespace shapeproof::core
