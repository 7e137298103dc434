#pragma once

#include <optional>
#include <string_view>

#include "op/op.h"

// A node's arguments, by the names in the op's schema. A constant is an attribute of that name, and None is left out.
// The other arguments are the node's inputs, and one attribute has a label for each: `self`, or `size.2` for an item of
// a list. The attribute of a list of numbers has 0 in place of each item that is an input.
namespace shapeproof::core::aten {

/// That attribute. Without it, the inputs are `self` and `other`.
inline constexpr const char* operand_labels = "operands";
/// Starts the label of a Python number, which is a scalar to the rules.
inline constexpr const char* number_mark = "#";
/// The label `~2` says that input 2 has been written to since it was made, from the value that has this label.
inline constexpr const char* overwritten_mark = "~";
/// An attribute of a node whose subgraph writes to its arguments.
inline constexpr const char* writes_arguments = "writes_arguments";
/// An attribute of a node that works in place, and also reads that memory through another view.
inline constexpr const char* may_overlap = "may_overlap";
/// The `stated_kind` of True and False.
inline constexpr std::uint8_t stated_as_bool = 1;

/// The op's type without the overload and without the `_` of a variant that works in place.
std::string_view base_name(const Op& op);
std::string_view overload_of(const Op& op);
bool is_in_place(const Op& op);

bool is_overwritten(const Op& op, Int input);
bool has_argument(Op& op, std::string_view name);
/// Whether it is a Python number, be it a constant or not.
bool is_number(Op& op, std::string_view name);

/// A Python number comes as a scalar of the type bool, int64 or float64.
Tensor tensor(Op& op, std::string_view name);
Shape shape(Op& op, std::string_view name);
/// Also requires the rank.
Shape ranked_shape(Op& op, std::string_view name, Int rank, Phrase at = "must have rank {}, but has rank {}");
/// The items of a list, of which some may be None.
List<std::optional<Tensor>> optional_tensors(Op& op, std::string_view name);
List<Tensor> tensors(Op& op, std::string_view name);
/// All arguments that are inputs, in order.
List<Tensor> all_operands(Op& op);

Dim number(Op& op, std::string_view name);
Dim number(Op& op, std::string_view name, Dim fallback);
/// A single number is a list of one, and None an empty one.
Shape numbers(Op& op, std::string_view name);
/// For axes and flags.
inline Int fixed(Op& op, std::string_view name) { return op.constant(number(op, name)); }
inline Int fixed(Op& op, std::string_view name, Int fallback) { return op.constant(number(op, name, fallback)); }
inline bool flag(Op& op, std::string_view name, bool fallback = false) {
    return fixed(op, name, fallback ? 1 : 0) != 0;
}
inline Ints fixed_list(Op& op, std::string_view name) { return op.constants(numbers(op, name)); }
/// One number for each of `count` axes. The list may have one for all, and an empty one means `fallback`.
Shape per_axis(Op& op, std::string_view name, Int count, const Shape& fallback);

/// Counted from the front. A scalar takes the axes 0 and -1, as if it had rank 1.
Int wrapped_axis(Op& op, Int axis, Int rank);
/// The same for the argument of that name.
inline Int axis_argument(Op& op, std::string_view name, Int rank, Int fallback = 0) {
    return wrapped_axis(op, fixed(op, name, fallback), rank);
}
/// The entries at those axes, in that order.
Shape at_axes(const Shape& all, const Ints& axes);
/// A scalar's shape is [1].
inline Shape at_least_1d(Shape dims) { return dims.empty() ? Shape{1} : std::move(dims); }

/// Whether the argument `train` is False.
bool is_not_training(const Node& node);

/// For a kernel that treats empty operands in ways of its own: the rule gives up where `dims` has a 0.
void leave_out_empty(Op& op, const Shape& dims);

/// Kernels refuse a Python number that overflows a narrow type, so the rule is not exact there.
void leave_out_overflow(Op& op, std::string_view name, ElementType type);

/// The type that the file gives a result. No size can change it.
ElementType result_type(const Op& op, ElementType fallback, Int index = 0);
/// Sets a result, in the type that the file gives it.
void give(Op& op, Int index, Tensor result, std::shared_ptr<const MemoryLayout> layout = nullptr);
/// The same where nothing is known of the contents. Without a type in the file, it has that of the first input.
void give_shape(Op& op, Int index, Shape dims, std::shared_ptr<const MemoryLayout> layout = nullptr);

}  // namespace shapeproof::core::aten
