#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "op/op.h"
#include "op/registry.h"

// Paddle passes most shape-like arguments as operands. Where such an operand is absent, the attribute `name` stands
// in for it, as in the compiler's dialect and in graphs built by hand.
namespace shapeproof::core::paddle {

inline constexpr Int greatest_rank = 9;

/// Registers ops of `pd_op`. A name that ends in `_` registers that in-place form and the plain one: `"relu_"`.
Registration add_ops(Registry& registry, std::initializer_list<std::string_view> types, Rule rule);
/// Such a node draws no random numbers.
bool is_in_test_mode(const Node& node);
[[nodiscard]] bool is_in_place(const Op& op);

/// The items of an operand of vector type.
const List<Tensor>& tensor_list(Op& op, Int index);

/// An integer list, from a tensor or from a list of one-element tensors.
Shape int_list(Op& op, Int index, std::string_view name);
/// The same for axes and the like, which must be constants.
Ints constant_list(Op& op, Int index, std::string_view name);
/// An integer, from a tensor of one element of any type.
Dim int_scalar(Op& op, Int index, std::string_view name);
Int constant_scalar(Op& op, Int index, std::string_view name);
/// A one-element operand's value, if it is a constant.
std::optional<double> real_scalar(Op& op, Int index, std::string_view name);

/// The type that an attribute names; `fallback` where it is missing or undefined.
ElementType dtype(Op& op, std::string_view name = "dtype", ElementType fallback = ElementType::unknown);
/// The type of a complex type's parts. Any other type is its own.
ElementType real_type(ElementType type);
ElementType complex_type(ElementType type);

/// Nothing is known of the contents but that they depend on data or on chance.
Tensor data_tensor(ElementType type, Shape shape);
/// A tensor or a list of the same types and shapes, whose contents depend on data.
Tensor with_new_contents(const Tensor& value);
/// A result that only the backward pass reads, and whose shape is up to the device.
Tensor scratch_tensor();

/// An attribute that must have `count` entries.
Ints sized_attribute(Op& op, std::string_view name, Int count, const Ints& fallback, Phrase phrase);
/// An operand of one element, as a scalar of that type.
Tensor scalar_operand(Op& op, Int index, ElementType type);

}  // namespace shapeproof::core::paddle
