#include <algorithm>
#include <cmath>
#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/fill.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::paddle {
namespace {

Shape attribute_shape(Op& op) { return as_dims(op.integers("shape")); }

/// The tensor with these values, where there is one for each element.
Tensor from_values(Op& op, ElementType type, Shape shape, std::string_view name) {
    Tensor result(type, require_sizes(op, std::move(shape)));
    const Attribute* values = op.attribute(name);
    const Int count = values != nullptr ? values->count : 0;
    op.require(product(result.dims) == count, "there must be {} values, but there are {}", product(result.dims), count);
    if (values == nullptr || values->kind == Attribute::Kind::strings) return result;
    if (is_float(type)) {
        if (count > limits::tracked_reals) return data_tensor(type, result.dims);
        result.reals.emplace();
        for (const double value : op.reals(name)) result.reals->push_back(scalar_tensor(type, value).reals->front());
        return result;
    }
    if (!is_integer(type) && type != ElementType::boolean) return result;
    Ints integers;
    if (values->kind == Attribute::Kind::integers) {
        integers = op.integers(name);
    } else {
        for (const double value : op.reals(name)) {
            if (!(std::fabs(value) < 0x1p63)) return result;
            integers.push_back(static_cast<Int>(value));
        }
    }
    if (count <= limits::tracked_integers) {
        result.elements.emplace(integers.begin(), integers.end());
    } else {
        const auto [least, greatest] = std::minmax_element(integers.begin(), integers.end());
        result.bounds = ElementBounds{*least, *greatest, true};
    }
    return result;
}

/// A variable that is first assigned inside a loop or a branch starts as a scalar that carries its later type.
std::optional<Tensor> placeholder(Op& op) {
    const DeclaredType* declared = op.declared_output(0);
    if (declared == nullptr || declared->dims.empty() || !op.integers("shape").empty()) return std::nullopt;
    op.take_for_granted("a variable is not read before the loop or branch that first assigns it");
    Shape shape;
    for (const DeclaredDim& dim : declared->dims)
        shape.push_back(dim.size >= 0 ? dim.size : op.symbols().data_dependent(1, int_max));
    return data_tensor(declared->type, std::move(shape));
}

Tensor value_attribute(Op& op) { return scalar_tensor(dtype(op, "dtype", ElementType::f32), op.real("value", 0)); }

/// `shape` filled with a one-element operand, or with the attribute `value` in its place.
Tensor filled_from(Op& op, const Shape& shape, Int index, ElementType type) {
    if (!op.has_input(index)) return filled(op, shape, scalar_tensor(type, op.real("value", 0)));
    Tensor result = filled(op, shape, scalar_operand(op, index, type));
    result.origin = op.input(index).origin;
    return result;
}

void full(Op& op) {
    const std::optional<Tensor> unassigned = placeholder(op);
    op.output(0, unassigned ? *unassigned : filled(op, attribute_shape(op), value_attribute(op)));
}

void full_int_array(Op& op) {
    op.output(0, from_values(op, dtype(op, "dtype", ElementType::i64), {op.integers("value").count()}, "value"));
}

void assign_value(Op& op) {
    op.output(0, from_values(op, dtype(op, "dtype", ElementType::f32), attribute_shape(op), "values"));
}

void constant(Op& op) {
    const Attribute* value = op.attribute("value");
    if (value == nullptr || value->kind == Attribute::Kind::literal) {
        op.output(0, tensor_of(op.literal("value")));
        return;
    }
    const ElementType type = value->kind == Attribute::Kind::integers ? ElementType::i64 : ElementType::f32;
    const Shape shape = op.has("shape") ? attribute_shape(op) : Shape{Dim(value->count)};
    op.output(0, from_values(op, dtype(op, "dtype", type), shape, "value"));
}

void full_with_tensor(Op& op) {
    const Shape shape = int_list(op, 1, "shape");
    require_rank_at_most(op, shape.count(), greatest_rank);
    op.output(0, filled_from(op, shape, 0, dtype(op, "dtype", ElementType::f32)));
}

void full_like(Op& op) { op.output(0, filled_from(op, op.shape(0), 1, dtype(op, "dtype", op.input(0).type))); }

void fill(Op& op) { op.output(0, filled_from(op, op.shape(0), 1, op.input(0).type)); }

void full_batch_size_like(Op& op) {
    Shape shape = attribute_shape(op);
    const Int from = op.integer("input_dim_idx");
    const Int to = op.integer("output_dim_idx");
    op.require(from >= 0 && from < op.input(0).rank(), "the input has no axis {}", from);
    op.require(to >= 0 && to < shape.count(), "the result has no axis {}", to);
    shape[to] = op.shape(0)[from];
    if (op.branch(is_empty(shape))) shape = op.shape(0);
    op.output(0, filled(op, shape, value_attribute(op)));
}

void arange(Op& op) {
    const ElementType type = dtype(op, "dtype", op.input(0).type);
    const Tensor start = scalar_operand(op, 0, type);
    const Tensor limit = scalar_operand(op, 1, type);
    op.output(0, range(op, start, limit, scalar_operand(op, 2, type)));
}

// Also logspace, whose fourth operand is the base.
void linspace(Op& op) {
    for (Int i = 0; i < op.input_count(); ++i) require_one_element(op, i);
    const Dim count = int_scalar(op, 2, "num");
    const Int least = op.type() == "logspace" ? 1 : 0;
    op.require(count >= least, "the count must be at least {}, but is {}", least, count);
    op.output(0, {count}, dtype(op, "dtype", ElementType::f32));
}

void eye(Op& op) {
    const Dim rows = int_scalar(op, 0, "num_rows");
    const Dim columns = int_scalar(op, 1, "num_columns");
    op.output(0, require_sizes(op, {rows, select(columns == -1, rows, columns)}), dtype(op, "dtype", ElementType::f32));
}

void measured(Op& op, Tensor result) {
    result.origin = Origin::sizes;
    op.output(0, std::move(result));
}

void shape_of(Op& op) {
    const Tensor dims = integer_tensor(ElementType::i64, op.shape(0));
    measured(op, op.type().starts_with("shape64") ? dims : cast(op, dims, ElementType::i32));
}

void numel(Op& op) { measured(op, integer_tensor(ElementType::i64, {}, {product(op.shape(0))})); }

void is_empty_op(Op& op) {
    measured(op, integer_tensor(ElementType::boolean, {}, {select(is_empty(op.shape(0)), 1, 0)}));
}

void one_hot(Op& op) {
    const Dim classes = int_scalar(op, 1, "num_classes");
    op.require(classes >= 0, "the number of classes must not be negative, but is {}", classes);
    op.require_within(op.input(0), 0, classes - 1, "each class must be from {} to {}, but one is {}");
    op.output(0, joined(op.shape(0), {classes}), dtype(op, "dtype", ElementType::f32));
}

void sequence_mask(Op& op) {
    const Tensor& lengths = op.input(0);
    Dim width = int_scalar(op, 1, "max_len");
    op.require(width != 0, "max_len must not be 0");
    if (op.branch(width < 0)) {
        const std::optional<ElementBounds> bounds = element_bounds_of(lengths);
        const Dim longest = bounds && bounds->attained ? bounds->greatest : op.number_from(lengths, 0, int_max);
        width = select(is_empty(lengths.shape()), 0, longest);
    }
    op.output(0, require_sizes(op, joined(lengths.shape(), {width})), dtype(op, "out_dtype", ElementType::i64));
}

}  // namespace

void register_creation_ops(Registry& registry) {
    registry.add("builtin", "constant", 1, constant).pure();
    add_ops(registry, {"full_"}, full).pure();
    add_ops(registry, {"full_int_array"}, full_int_array).pure();
    add_ops(registry, {"assign_value_"}, assign_value).pure();
    add_ops(registry, {"full_with_tensor"}, full_with_tensor).pure();
    add_ops(registry, {"full_like"}, full_like).pure();
    add_ops(registry, {"fill_"}, fill).pure();
    add_ops(registry, {"full_batch_size_like"}, full_batch_size_like).pure();
    add_ops(registry, {"arange"}, arange).pure();
    add_ops(registry, {"linspace", "logspace"}, linspace).pure();
    add_ops(registry, {"eye"}, eye).pure();
    add_ops(registry, {"shape", "shape_sr", "shape64", "shape64_sr"}, shape_of).pure();
    add_ops(registry, {"numel"}, numel).pure();
    add_ops(registry, {"is_empty"}, is_empty_op).pure();
    add_ops(registry, {"one_hot"}, one_hot).pure();
    add_ops(registry, {"sequence_mask"}, sequence_mask).pure();
}

}  // namespace shapeproof::core::paddle
