#pragma once

#include "dialects/onnx/repair/toolkit.h"

// What the rules share that say where each op takes its operands' axes.
namespace shapeproof::core::onnx::flows {

using repair::across;
using repair::AxisFlow;
using repair::NodeView;
using Kind = AxisFlow::Kind;

const Attribute* attribute_of(const Node& node, std::string_view name, Attribute::Kind kind);
Ints integers(const Node& node, std::string_view name);
Int integer(const NodeView& view, std::string_view name, Int fallback);
std::string_view text(const NodeView& view, std::string_view name);
/// From an input or, in older opsets, an attribute. Empty if there is neither.
Shape numbers(const NodeView& view, Int index, std::string_view name);
Int from_front(Int axis, Int rank);
Ints axes_in(const Shape& written, Int rank);
Int axis_attribute(const NodeView& view, Int fallback);
int version_of(const NodeView& view);

Ints counted(Int first, Int end);
Ints without(const Ints& labels, const Ints& axes);
/// Every result is laid out like operand 0, and the op works along these axes.
AxisFlow along(const NodeView& view, const Ints& axes, Kind kind = Kind::plain);
AxisFlow combining(const NodeView& view, const Ints& axes);
AxisFlow each_element(const NodeView& view);
AxisFlow per_sample(const NodeView& view);
AxisFlow per_channel(const NodeView& view);

struct FlowTable {
    /// For the standard domain and the runtime's own.
    NameMap<repair::FlowRule> shared;
    NameMap<repair::FlowRule> standard_only;

    void add(repair::FlowRule rule, std::initializer_list<std::string_view> types);
};

void add_elementwise(FlowTable& table);
void add_layers(FlowTable& table);
void add_layout(FlowTable& table);

}  // namespace shapeproof::core::onnx::flows
