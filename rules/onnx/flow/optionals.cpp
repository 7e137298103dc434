#include "rules/onnx/families.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::onnx {
namespace {

void optional_op(Op& op) {
    const Attribute* type = op.attribute("type");
    const bool typed = type != nullptr && type->kind == Attribute::Kind::type;
    op.require(op.has_input(0) || typed, "an empty optional needs a type");
    Tensor optional;
    optional.kind = ValueKind::optional;
    optional.uniform = true;
    optional.length = op.has_input(0) ? 1 : 0;
    optional.items.push_back(op.has_input(0) ? op.input(0) : Tensor());
    if (!op.has_input(0)) optional.items[0].type = type->as<DeclaredType>()[0].type;
    optional.type = optional.items[0].type;
    op.output(0, std::move(optional));
}

/// From opset 18 a plain tensor or sequence stands for a full optional.
Dim element_count(Op& op) {
    const Tensor& value = op.input(0);
    if (value.kind == ValueKind::optional) return value.length;
    if (value.kind == ValueKind::tensor && !value.ranked) op.give_up("nothing is known of the optional");
    op.require(op.version() >= 18, "the input must be an optional before opset 18");
    return 1;
}

void optional_has_element(Op& op) {
    op.output(0, integer_tensor(ElementType::boolean, {}, {op.has_input(0) ? element_count(op) : 0}));
}

void optional_get_element(Op& op) {
    op.require(element_count(op) == 1, "the optional must not be empty");
    const Tensor& value = op.input(0);
    if (value.kind != ValueKind::optional) return op.output(0, value);
    Tensor element = value.items[0];
    for (Int axis = 0; axis < element.dims.count(); ++axis) {
        if (varies(value, axis)) element.dims[axis] = op.number_from(value, 0, int_max);
    }
    op.output(0, std::move(element));
}

}  // namespace

void register_optional_ops(Registry& registry) {
    registry.add("ai.onnx", "Optional", 15, optional_op).pure();
    registry.add("ai.onnx", "OptionalHasElement", 15, optional_has_element).pure();
    registry.add("ai.onnx", "OptionalGetElement", 15, optional_get_element).pure();
}

}  // namespace shapeproof::core::onnx
