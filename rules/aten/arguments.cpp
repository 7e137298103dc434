#include "rules/aten/arguments.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "rules/shape/checks.h"
#include "rules/tensor/fill.h"

namespace shapeproof::core::aten {
namespace {

std::span<const std::string_view> labels_of(const Op& op) {
    static constexpr std::array<std::string_view, 2> usual{"self", "other"};
    const Attribute* given = op.attribute(operand_labels);
    std::span<const std::string_view> labels = usual;
    if (given != nullptr && given->kind == Attribute::Kind::strings) labels = given->as<std::string_view>();
    return labels.first(std::min(labels.size(), static_cast<std::size_t>(op.input_count())));
}

Int number_in(std::string_view digits) {
    Int value = -1;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

/// An input that belongs to an argument.
struct Part {
    Int input = 0;
    /// Its place in the list, or -1 if it is the whole argument.
    Int item = -1;
    bool is_number = false;
};

List<Part> parts_of(const Op& op, std::string_view name) {
    List<Part> parts;
    Int input = 0;
    for (std::string_view label : labels_of(op)) {
        const bool is_number = label.starts_with(number_mark);
        label.remove_prefix(is_number ? 1 : 0);
        if (label.starts_with(name) && (label.size() == name.size() || label[name.size()] == '.'))
            parts.push_back({input, label == name ? -1 : number_in(label.substr(name.size() + 1)), is_number});
        ++input;
    }
    return parts;
}

/// The inputs that were written to this one.
Ints written_to(const Op& op, Int input) {
    const std::span<const std::string_view> labels = labels_of(op);
    Ints written;
    for (Int i = std::ssize(labels) - 1; i > input; --i) {
        const std::string_view label = labels[static_cast<std::size_t>(i)];
        if (!label.starts_with(overwritten_mark)) break;
        if (number_in(label.substr(1)) == input) written.push_back(i);
    }
    return written;
}

/// An input as it is when the node runs.
Tensor current_value(Op& op, Int input) {
    const Ints written = written_to(op, input);
    if (written.empty()) return op.input(input);
    Tensor changed = op.input(input).without_contents();
    const auto is_data = [&](Int i) { return op.input(i).origin == Origin::data; };
    changed.origin = is_data(input) || std::ranges::any_of(written, is_data) ? Origin::data : Origin::sizes;
    return changed;
}

Tensor constant_scalar(const Attribute& attribute, std::size_t item) {
    if (attribute.kind == Attribute::Kind::reals) return scalar_tensor(ElementType::f64, attribute.as<double>()[item]);
    // A complex number.
    Tensor scalar(ElementType::c128, {});
    if (attribute.kind == Attribute::Kind::integers) {
        scalar = integer_tensor(attribute.stated_kind == stated_as_bool ? ElementType::boolean : ElementType::i64, {},
                                {attribute.as<Int>()[item]});
    }
    scalar.origin = Origin::sizes;
    return scalar;
}

[[noreturn]] void lacks(Op& op, std::string_view name) {
    op.give_up("the argument " + std::string(name) + " is missing, or is not of the kind that the rule knows");
}

Dim number_at(Op& op, const Part& part, std::string_view name) {
    const Tensor value = current_value(op, part.input);
    if (is_float(value.type) || !product(value.shape()).is(1)) lacks(op, name);
    return part.is_number ? op.elements(part.input)[0] : op.elements_of(value)[0];
}

/// These kernels don't promote their operands to one type, though export lets them differ.
void leave_out_mixed_types(Op& op) {
    static constexpr std::string_view products[] = {
        "addbmm",      "addmm",    "addmv",  "baddbmm",          "bilinear",         "bmm",
        "conv1d",      "conv2d",   "conv3d", "conv_transpose1d", "conv_transpose2d", "conv_transpose3d",
        "convolution", "dot",      "einsum", "linear",           "matmul",           "mm",
        "mv",          "tensordot"};
    const std::string_view name = base_name(op);
    const bool is_product = std::ranges::find(products, name) != std::end(products);
    // These take float32 weights or masks beside a narrower float.
    const bool takes_some = name.ends_with("layer_norm") || name.ends_with("group_norm") ||
                            name.find("batch_norm") != std::string_view::npos || name == "scaled_dot_product_attention";
    if (!is_product && !takes_some) return;
    ElementType first = ElementType::unknown;
    for (const Tensor& operand : all_operands(op)) {
        if (operand.type == ElementType::unknown || !operand.ranked || operand.rank() == 0) continue;
        if (first == ElementType::unknown) first = operand.type;
        const bool is_taken = takes_some && (operand.type == ElementType::boolean || operand.type == ElementType::f32);
        if (operand.type != first && !is_taken)
            return op.inexact("the kernel may refuse operands of different types", true);
    }
}

}  // namespace

std::string_view base_name(const Op& op) {
    std::string_view name = op.type().substr(0, op.type().find('.'));
    if (name.ends_with('_') && !name.ends_with("__")) name.remove_suffix(1);
    return name;
}

std::string_view overload_of(const Op& op) { return op.type().substr(op.type().find('.') + 1); }

bool is_in_place(const Op& op) {
    const std::string_view name = op.type().substr(0, op.type().find('.'));
    return name.ends_with("__") ? name.starts_with("__i") : name.ends_with('_');
}

bool is_overwritten(const Op& op, Int input) { return !written_to(op, input).empty(); }

bool has_argument(Op& op, std::string_view name) { return op.has(name) || !parts_of(op, name).empty(); }

bool is_number(Op& op, std::string_view name) {
    const List<Part> parts = parts_of(op, name);
    return parts.empty() || parts[0].is_number;
}

Tensor tensor(Op& op, std::string_view name) {
    if (const List<Part> parts = parts_of(op, name); !parts.empty()) return current_value(op, parts[0].input);
    const Attribute* constant = op.attribute(name);
    if (constant == nullptr || constant->count != 1) lacks(op, name);
    return constant_scalar(*constant, 0);
}

Shape shape(Op& op, std::string_view name) {
    const List<Part> parts = parts_of(op, name);
    return parts.empty() ? tensor(op, name).dims : op.shape(parts[0].input);
}

Shape ranked_shape(Op& op, std::string_view name, Int rank, Phrase at) {
    Shape dims = shape(op, name);
    if (dims.count() == rank) return dims;
    const std::string words = std::string(name) + ' ' + at.text;
    op.require(false, {words.c_str(), at.file, at.line}, rank, dims.count());
    return dims;
}

List<std::optional<Tensor>> optional_tensors(Op& op, std::string_view name) {
    List<std::optional<Tensor>> items;
    if (const Attribute* constants = op.attribute(name)) {
        for (std::size_t i = 0; i < constants->count; ++i) items.emplace_back(constant_scalar(*constants, i));
    }
    for (const Part& part : parts_of(op, name)) {
        if (part.item < 0 || part.item >= items.count()) items.emplace_back();
        std::optional<Tensor>& item = items[part.item >= 0 && part.item < items.count() ? part.item : -1];
        if (op.has_input(part.input)) item = current_value(op, part.input);
    }
    return items;
}

List<Tensor> tensors(Op& op, std::string_view name) {
    List<Tensor> items;
    for (std::optional<Tensor>& item : optional_tensors(op, name)) {
        if (!item) lacks(op, name);
        items.push_back(std::move(*item));
    }
    return items;
}

List<Tensor> all_operands(Op& op) {
    List<Tensor> operands;
    Int input = 0;
    for (const std::string_view label : labels_of(op)) {
        if (!label.starts_with(overwritten_mark) && op.has_input(input)) operands.push_back(current_value(op, input));
        ++input;
    }
    return operands;
}

Shape numbers(Op& op, std::string_view name) {
    Shape items;
    if (const Attribute* constants = op.attribute(name); constants != nullptr && constants->count > 0) {
        if (constants->kind != Attribute::Kind::integers) lacks(op, name);
        items.assign(constants->as<Int>().begin(), constants->as<Int>().end());
    }
    for (const Part& part : parts_of(op, name)) {
        if (part.item < 0) items.emplace_back();
        items[part.item] = number_at(op, part, name);
    }
    return items;
}

Dim number(Op& op, std::string_view name) {
    const Shape items = numbers(op, name);
    if (items.count() != 1) lacks(op, name);
    return items[0];
}

Dim number(Op& op, std::string_view name, Dim fallback) { return has_argument(op, name) ? number(op, name) : fallback; }

Shape per_axis(Op& op, std::string_view name, Int count, const Shape& fallback) {
    Shape items = numbers(op, name);
    if (items.empty()) items = fallback;
    if (items.count() == 1) return Shape(static_cast<std::size_t>(count), items[0]);
    op.require(items.count() == count, "a list must have an entry for each of {} axes, but has {}", count,
               items.count());
    return items;
}

Int wrapped_axis(Op& op, Int axis, Int rank) { return op.axis(axis, std::max<Int>(rank, 1)); }

Shape at_axes(const Shape& all, const Ints& axes) {
    Shape some;
    for (const Int axis : axes) some.push_back(all[axis]);
    return some;
}

bool is_not_training(const Node& node) {
    const auto found = std::ranges::find(node.attributes, "train", &Attribute::name);
    return found != node.attributes.end() && found->kind == Attribute::Kind::integers && found->count == 1 &&
           found->as<Int>()[0] == 0;
}

void leave_out_empty(Op& op, const Shape& dims) {
    if (op.branch(is_empty(dims))) op.give_up("the rule doesn't cover an empty operand");
}

void leave_out_overflow(Op& op, std::string_view name, ElementType type) {
    const bool is_narrow = type == ElementType::f16 || (is_integer(type) && bit_width(type) <= 16);
    if (!is_narrow || !has_argument(op, name) || !is_number(op, name)) return;
    const Int greatest = is_float(type) ? 65504 : (Int{1} << (bit_width(type) - (is_unsigned(type) ? 0 : 1))) - 1;
    const Int least = is_float(type) ? -greatest : is_unsigned(type) ? 0 : -greatest - 1;
    const char* const reason = "a number may not fit the type of the tensor";
    const Tensor value = tensor(op, name);
    if (value.elements) return op.inexact(reason, (*value.elements)[0] < least || (*value.elements)[0] > greatest);
    if (op.has(name) && is_float(value.type)) {
        const double real = op.real(name, 0);
        const bool fits = std::isfinite(real)
                              ? real >= static_cast<double>(least) && real <= static_cast<double>(greatest)
                              : is_float(type);
        if (fits) return;
    }
    op.inexact(reason, true);
}

ElementType result_type(const Op& op, ElementType fallback, Int index) {
    const DeclaredType* declared = op.has_output(index) ? op.declared_output(index) : nullptr;
    return declared != nullptr ? declared->type : fallback;
}

void give(Op& op, Int index, Tensor result, std::shared_ptr<const MemoryLayout> layout) {
    if (index == 0) leave_out_mixed_types(op);
    if (op.has(may_overlap)) op.inexact("an operand may overlap the memory that the op writes to", true);
    if (const ElementType type = result_type(op, result.type, index); type != result.type) {
        const Origin origin = result.origin;
        result = result.without_contents();
        result.type = type;
        result.origin = origin;
    }
    result.layout = std::move(layout);
    op.output(index, std::move(result));
}

void give_shape(Op& op, Int index, Shape dims, std::shared_ptr<const MemoryLayout> layout) {
    const ElementType type = op.has_input(0) ? op.input(0).type : ElementType::f32;
    give(op, index, Tensor(type, std::move(dims)), std::move(layout));
}

}  // namespace shapeproof::core::aten
