#include "dialects/onnx/repair/flows.h"

#include <algorithm>
#include <numeric>

namespace shapeproof::core::onnx {
namespace flows {

const Attribute* attribute_of(const Node& node, std::string_view name, Attribute::Kind kind) {
    const auto found = std::ranges::find(node.attributes, name, &Attribute::name);
    return found != node.attributes.end() && found->kind == kind ? &*found : nullptr;
}

Ints integers(const Node& node, std::string_view name) {
    const Attribute* found = attribute_of(node, name, Attribute::Kind::integers);
    return found != nullptr ? Ints(found->as<Int>().begin(), found->as<Int>().end()) : Ints();
}

Int integer(const NodeView& view, std::string_view name, Int fallback) {
    const Attribute* found = attribute_of(view.node, name, Attribute::Kind::integers);
    return found != nullptr && found->count > 0 ? found->as<Int>()[0] : fallback;
}

std::string_view text(const NodeView& view, std::string_view name) {
    const Attribute* found = attribute_of(view.node, name, Attribute::Kind::strings);
    return found != nullptr && found->count > 0 ? found->as<std::string_view>()[0] : "";
}

Shape numbers(const NodeView& view, Int index, std::string_view name) {
    if (view.has_input(index)) {
        if (!view.input(index).elements) throw_undecided("an operand is not known");
        return *view.input(index).elements;
    }
    const Ints written = integers(view.node, name);
    return {written.begin(), written.end()};
}

Int from_front(Int axis, Int rank) {
    if (axis < -rank || axis >= rank) throw_undecided("an axis is out of range");
    return axis < 0 ? axis + rank : axis;
}

Ints axes_in(const Shape& written, Int rank) {
    Ints axes;
    for (const Dim axis : written) axes.push_back(from_front(axis.constant().value_or(rank), rank));
    return axes;
}

Int axis_attribute(const NodeView& view, Int fallback) {
    return from_front(integer(view, "axis", fallback), view.rank(0));
}
int version_of(const NodeView& view) { return view.graph.operators[view.node.op].version; }

Ints counted(Int first, Int end) {
    Ints labels(static_cast<std::size_t>(std::max<Int>(end - first, 0)));
    std::iota(labels.begin(), labels.end(), first);
    return labels;
}

AxisFlow along(const NodeView& view, const Ints& axes, Kind kind) {
    Ints labels = counted(0, view.rank(0));
    for (const Int axis : axes) labels[axis] = across;
    return {.kind = kind, .operands = {labels}, .results = List<Ints>(view.node.outputs.size(), labels), .axes = axes};
}

AxisFlow combining(const NodeView& view, const Ints& axes) {
    AxisFlow flow = along(view, axes);
    flow.combines = true;
    return flow;
}

Ints without(const Ints& labels, const Ints& axes) {
    Ints kept;
    for (Int axis = 0; axis < labels.count(); ++axis) {
        if (std::ranges::count(axes, axis) == 0) kept.push_back(labels[axis]);
    }
    return kept;
}

AxisFlow each_element(const NodeView& view) { return along(view, {}); }
AxisFlow per_sample(const NodeView& view) { return combining(view, counted(1, view.rank(0))); }
AxisFlow per_channel(const NodeView& view) { return combining(view, counted(2, view.rank(0))); }

void FlowTable::add(repair::FlowRule rule, std::initializer_list<std::string_view> types) {
    for (const std::string_view type : types) shared[type] = rule;
}

}  // namespace flows

repair::FlowRule flow_rule(const Operator& op) {
    static const flows::FlowTable table = [] {
        flows::FlowTable all;
        flows::add_elementwise(all);
        flows::add_layers(all);
        flows::add_layout(all);
        return all;
    }();
    const bool is_standard = op.domain == "ai.onnx";
    if (const auto own = table.standard_only.find(op.type); is_standard && own != table.standard_only.end())
        return own->second;
    const auto found = table.shared.find(op.type);
    return (is_standard || op.domain == "com.microsoft") && found != table.shared.end() ? found->second : nullptr;
}

}  // namespace shapeproof::core::onnx
