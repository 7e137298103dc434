#include "rules/paddle/operands.h"

#include <algorithm>
#include <cmath>

#include "rules/paddle/checks.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/sequence.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::paddle {
namespace {

std::optional<double> constant_of(const Tensor& tensor) {
    if (tensor.elements && tensor.elements->count() == 1) {
        if (const auto value = tensor.elements->front().constant()) return static_cast<double>(*value);
    }
    if (tensor.reals && tensor.reals->count() == 1 && !tensor.reals->front().expression) {
        return tensor.reals->front().constant;
    }
    return std::nullopt;
}

Dim only_element(Op& op, const Tensor& tensor) {
    const Dim count = product(tensor.shape());
    op.require(count == 1, "a scalar operand must have one element, but has {}", count);
    if (!is_float(tensor.type)) return op.elements_of(tensor)[0];
    const std::optional<double> value = constant_of(tensor);
    if (value && std::fabs(*value) < 0x1p63) return static_cast<Int>(*value);
    return op.number_from(tensor, int_min, int_max);
}

}  // namespace

Registration add_ops(Registry& registry, std::initializer_list<std::string_view> types, Rule rule) {
    std::vector<std::string_view> forms;
    for (const std::string_view type : types) {
        if (type.ends_with('_')) forms.push_back(type.substr(0, type.size() - 1));
        forms.push_back(type);
    }
    return registry.add("pd_op", forms, 1, rule);
}

bool is_in_test_mode(const Node& node) {
    return std::ranges::any_of(node.attributes, [](const Attribute& attribute) {
        return attribute.name == "is_test" && attribute.kind == Attribute::Kind::integers && attribute.count == 1 &&
               attribute.as<Int>()[0] != 0;
    });
}

bool is_in_place(const Op& op) { return op.type().ends_with('_'); }

const List<Tensor>& tensor_list(Op& op, Int index) {
    const Tensor& list = op.input(index);
    if (list.kind == ValueKind::tensor && !list.ranked) op.give_up("the items of a list are not known");
    op.require(list.kind == ValueKind::sequence, "input {} must be a list of tensors", index);
    if (list.uniform) op.give_up("the length of a list is not known");
    return list.items;
}

Shape int_list(Op& op, Int index, std::string_view name) {
    if (!op.has_input(index) && op.has(name)) return as_dims(op.integers(name));
    if (op.input(index).kind != ValueKind::sequence) return op.elements(index);
    // A list of one tensor stands for that tensor, as in programs that Paddle translated from the old format.
    if (tensor_list(op, index).count() == 1 && !is_float(tensor_list(op, index)[0].type))
        return op.elements_of(tensor_list(op, index)[0]);
    Shape values;
    for (const Tensor& item : tensor_list(op, index)) values.push_back(only_element(op, item));
    return values;
}

Ints constant_list(Op& op, Int index, std::string_view name) { return op.constants(int_list(op, index, name)); }

Dim int_scalar(Op& op, Int index, std::string_view name) {
    if (!op.has_input(index) && op.has(name)) return op.integer(name);
    return only_element(op, op.input(index));
}

Int constant_scalar(Op& op, Int index, std::string_view name) { return op.constant(int_scalar(op, index, name)); }

std::optional<double> real_scalar(Op& op, Int index, std::string_view name) {
    if (!op.has_input(index) && op.has(name)) return op.real(name, 0);
    return constant_of(op.input(index));
}

ElementType dtype(Op& op, std::string_view name, ElementType fallback) {
    const ElementType type = element_type_named(op.text(name, "")).value_or(ElementType::unknown);
    return type == ElementType::unknown ? fallback : type;
}

ElementType real_type(ElementType type) {
    if (type == ElementType::c64) return ElementType::f32;
    return type == ElementType::c128 ? ElementType::f64 : type;
}

ElementType complex_type(ElementType type) {
    if (type == ElementType::f32) return ElementType::c64;
    return type == ElementType::f64 ? ElementType::c128 : type;
}

Tensor data_tensor(ElementType type, Shape shape) {
    Tensor tensor(type, std::move(shape));
    tensor.origin = Origin::data;
    return tensor;
}

Tensor with_new_contents(const Tensor& value) {
    if (value.kind != ValueKind::sequence || value.uniform) return data_tensor(value.type, value.shape());
    List<Tensor> items;
    for (const Tensor& item : value.items) items.push_back(with_new_contents(item));
    return listed_sequence(std::move(items));
}

Tensor scratch_tensor() {
    Tensor tensor;
    tensor.origin = Origin::data;
    return tensor;
}

Ints sized_attribute(Op& op, std::string_view name, Int count, const Ints& fallback, Phrase phrase) {
    Ints values = op.integers(name, fallback);
    op.require(values.count() == count, phrase, count, values.count());
    return values;
}

Tensor scalar_operand(Op& op, Int index, ElementType type) {
    require_one_element(op, index);
    return cast(op, reshaped(op.input(index), {}), type);
}

}  // namespace shapeproof::core::paddle
