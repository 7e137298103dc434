#include "rules/onnx/tensor/operands.h"

#include <algorithm>

#include "rules/reshape.h"

namespace shapeproof::core::onnx {

Shape list_input(Op& op, Int index) {
    op.shape(index, 1);
    return op.elements(index);
}

bool is_fixed(const Tensor& x) {
    if (x.reals) return std::ranges::all_of(*x.reals, [](const Real& real) { return !real.expression; });
    return x.elements && std::ranges::all_of(*x.elements, &Dim::is_constant);
}

Shape shape_input(Op& op, Int index) {
    if (op.input(index).rank() == 1 || !is_fixed(op.input(index))) return list_input(op, index);
    // The kernels take any rank, but such a model loads only if the shape is written in the file.
    op.inexact("a constant shape is not a list", true);
    return op.elements(index);
}

Tensor single_input(Op& op, Int index) {
    const Shape& shape = op.shape(index);
    if (shape.empty()) return op.input(index);
    op.require(shape.size() == 1, "input {} must be a scalar or a list of one, but has rank {}", index, shape.count());
    op.require(shape[0] == 1, "input {} must have one element, but has {}", index, shape[0]);
    return reshaped(op.input(index), {});
}

Shape listed_dims(Op& op) {
    const Shape& shape = op.shape(0);
    const auto position = [&](Int axis) {
        return std::clamp<Int>(axis < 0 ? axis + shape.count() : axis, 0, shape.count());
    };
    const Int first = position(op.integer("start", 0));
    return shape.slice(first, position(op.integer("end", shape.count())));
}

ElementType type_attribute(Op& op, std::string_view name, ElementType fallback) {
    return op.has(name) ? element_type_numbered(op.integer(name)) : fallback;
}

}  // namespace shapeproof::core::onnx
