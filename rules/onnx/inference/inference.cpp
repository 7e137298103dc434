#include "rules/onnx/inference/inference.h"

#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"

namespace shapeproof::core::onnx::inference {

void leave_open(Op& op) { op.give_up("it is not known what the runtime infers"); }

void doubt(Op& op, Phrase fault) {
    op.require_on_loading(false, fault);
    leave_open(op);
}

Dim unknown_dim(Op& op) { return op.symbols().unknown_number("it is not known on loading", 0, int_max, "dynamic"); }

Shape unknown_dims(Op& op, Int rank) { return Shape(static_cast<std::size_t>(rank), unknown_dim(op)); }

bool has_ranks(Op& op, Int count) {
    for (Int i = 0; i < count; ++i) {
        if (!op.input(i).ranked) return false;
    }
    return true;
}

bool is_known(Op& op, Int index) { return op.has_input(index) && is_fixed(op.input(index)); }

Shape broadcast(Op& op, const List<Shape>& shapes) {
    Int rank = 0;
    for (const Shape& shape : shapes) rank = std::max(rank, shape.count());
    Shape result(static_cast<std::size_t>(rank), 1);
    for (const Shape& shape : shapes) {
        for (Int axis = rank - shape.count(); const Dim dim : shape) {
            Dim& joint = result[axis++];
            if (dim.is(1) || dim.is(joint)) continue;
            if (joint.is_constant() && !joint.is(1)) {
                op.require(!dim.is_constant(), "the inputs must broadcast, but axis {} is {} and {}", axis - 1, joint,
                           dim);
            } else {
                joint = dim.is_constant() || joint.is(1) ? dim : unknown_dim(op);
            }
        }
    }
    return result;
}

const Registry& rules() {
    static const Registry registry = [] {
        Registry all;
        all.set_newest_version(standard, onnx::rules().newest_version(standard));
        register_layout_ops(all);
        register_layer_ops(all);
        register_flow_ops(all);
        return all;
    }();
    return registry;
}

bool follows_kernel(const Operator& op) {
    static constexpr std::string_view types[] = {
        "BatchNormalization", "Constant",      "DepthToSpace",       "DequantizeLinear", "Dropout",
        "GlobalAveragePool",  "GlobalMaxPool", "LayerNormalization", "QuantizeLinear",   "SpaceToDepth",
        "Transpose",          "Trilu"};
    return op.domain == standard && std::ranges::find(types, op.type) != std::end(types);
}

}  // namespace shapeproof::core::onnx::inference
