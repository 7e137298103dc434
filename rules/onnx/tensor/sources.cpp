// Ops that make a tensor from attributes, sizes or chance.
#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/fill.h"
#include "rules/values/contents.h"

namespace shapeproof::core::onnx {
namespace {

void output_from(Op& op, Origin origin, Tensor result) {
    result.origin = origin;
    op.output(0, std::move(result));
}

/// A `value_int`, `value_floats` and so on.
Tensor listed_constant(const Attribute& attribute, bool is_list) {
    const Int count = attribute.count;
    Literal literal;
    if (is_list) literal.dims = {&count, 1};
    if (attribute.kind == Attribute::Kind::integers) {
        literal.type = ElementType::i64;
        literal.integers = attribute.as<Int>();
    } else if (attribute.kind == Attribute::Kind::reals) {
        literal.type = ElementType::f32;
        literal.reals = attribute.as<double>();
    } else {
        literal.type = ElementType::string;
    }
    literal.has_contents = literal.type != ElementType::string && (is_list || count == 1);
    return tensor_of(literal);
}

void constant(Op& op) {
    for (const char* name : {"value_int", "value_float", "value_string"}) {
        if (const Attribute* value = op.attribute(name)) return op.output(0, listed_constant(*value, false));
    }
    for (const char* name : {"value_ints", "value_floats", "value_strings"}) {
        if (const Attribute* value = op.attribute(name)) return op.output(0, listed_constant(*value, true));
    }
    op.output(0, tensor_of(op.literal(op.has("sparse_value") ? "sparse_value" : "value")));
}

void constant_of_shape(Op& op) {
    Tensor value = scalar_tensor(ElementType::f32, 0);
    if (op.has("value")) {
        value = tensor_of(op.literal("value"));
        op.require(same_dims(value.dims, {1}), "the value must be a list of one");
    }
    op.output(0, filled(op, shape_input(op, 0), value));
}

void shape_op(Op& op) { output_from(op, Origin::sizes, integer_tensor(ElementType::i64, listed_dims(op))); }

void size_op(Op& op) { output_from(op, Origin::sizes, integer_tensor(ElementType::i64, {}, {product(op.shape(0))})); }

void range_op(Op& op) {
    const bool scalars = op.shape(0).empty() && op.shape(1).empty() && op.shape(2).empty();
    op.require_portable(scalars, "start, limit and delta must be scalars");
    // The kernel takes lists of one, but they don't load if all three are written in the file.
    if (!scalars && is_fixed(op.input(0)) && is_fixed(op.input(1)) && is_fixed(op.input(2))) {
        op.inexact("a constant start, limit or delta is not a scalar", true);
    }
    const Tensor start = single_input(op, 0);
    const Tensor limit = single_input(op, 1);
    op.output(0, range(op, start, limit, single_input(op, 2)));
}

void eye_like(Op& op) {
    output_from(op, Origin::sizes, {type_attribute(op, "dtype", op.input(0).type), op.shape(0, 2)});
}

void random_op(Op& op) {
    const Tensor value(type_attribute(op, "dtype", ElementType::f32), {});
    output_from(op, Origin::data, filled(op, as_dims(op.integers("shape")), value));
}

void random_like(Op& op) {
    output_from(op, Origin::data, retyped(op.input(0), type_attribute(op, "dtype", op.input(0).type)));
}

void multinomial(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Int samples = op.integer("sample_size", 1);
    op.require(x[0] >= 1 && x[1] >= 1, "there must be a row and a class, but the input is {} by {}", x[0], x[1]);
    op.require(samples >= 1, "sample_size must be positive, but is {}", samples);
    Tensor result(type_attribute(op, "dtype", ElementType::i32), {x[0], samples});
    result.bounds = ElementBounds{0, x[1] - 1};
    output_from(op, Origin::data, std::move(result));
}

}  // namespace

void register_source_ops(Registry& registry) {
    registry.add("ai.onnx", "Constant", 1, constant).pure();
    registry.add("ai.onnx", "ConstantOfShape", 9, constant_of_shape).pure();
    registry.add("ai.onnx", "Shape", 1, shape_op).pure();
    registry.add("ai.onnx", "Size", 1, size_op).pure();
    registry.add("ai.onnx", "Range", 11, range_op).pure();
    registry.add("ai.onnx", "EyeLike", 9, eye_like).pure();
    registry.add("ai.onnx", {"RandomNormal", "RandomUniform"}, 1, random_op);
    registry.add("ai.onnx", {"RandomNormalLike", "RandomUniformLike"}, 1, random_like);
    registry.add("ai.onnx", "Bernoulli", 15, random_like);
    registry.add("ai.onnx", "Multinomial", 7, multinomial);
}

}  // namespace shapeproof::core::onnx
