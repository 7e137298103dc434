#pragma once

#include <functional>
#include <memory>
#include <string>

#include "graph/editor.h"
#include "repair/axis_flow.h"

namespace shapeproof::core::repair {

/// The few ops that repairs are built from. A list is a tensor of int64 with one axis.
enum class Primitive : std::uint8_t {
    copy,      // (x)
    shape,     // (x): the list of its dims
    take,      // (x, positions) on an axis
    join,      // (x...) on an axis
    add,       // this and the next four take two tensors, and broadcast
    multiply,  //
    divide,    // integers are not negative
    least,     //
    greatest,  //
    reshape,   // (x, list)
    expand,    // (x, list)
    tile,      // (x, list)
    range,     // (first, end, step), as scalars
    cast,      // (x) to an element type
    pad,       // (x, list): zeros before each axis, and then after each
    slice,     // (x, starts, ends, axes)
    pool_max,  // this and the next take (x), and leave one element of each channel
    pool_mean,
};

/// What a dialect gives to repairs.
struct Toolkit {
    /// Null for an op whose axes are not followed.
    FlowRule (*flow_rule)(const Operator& op);
    /// The op and the attributes of a node. `parameter` is the axis of `take` or `join`, or the element type of `cast`.
    Editor::NewNode (*node_for)(Graph& graph, Primitive primitive, Int parameter);
    /// A function that gives the bytes of a constant of that graph, or none if it can't read them.
    std::function<std::string(ValueId)> (*constant_reader)(const Graph& graph);
    /// Copies the files that hold the model's weights to where a model at `path` needs them, and then writes it.
    void (*write_with_weights)(const Graph& graph, const std::string& path);
};

/// Finds the flow of each node of a graph.
class Flows {
public:
    explicit Flows(const Graph& graph);
    /// It is of the kind `unknown` where there is no rule, or the rule lacks a rank or a constant.
    [[nodiscard]] AxisFlow of(NodeId node, KnownValues& values) const;

private:
    const Graph& graph_;
    std::vector<FlowRule> rules_;
};

}  // namespace shapeproof::core::repair
