#include "rules/tensor/gather.h"

#include "rules/tensor/slice.h"
#include "rules/values/columns.h"
#include "rules/values/contents.h"

namespace shapeproof::core {
namespace {

Dim from_front(Dim index, Dim length) { return select(index < 0, index + length, index); }

/// The entries at one position on the last axis.
Tensor column_of(const Tensor& indices, Int column) {
    Tensor result = sliced(indices, indices.rank() - 1, {column, 1});
    result.origin = indices.origin;
    return result;
}

Shape taken_positions(const Shape& dims, Int axis, const Shape& indices) {
    const Int rows = product(dims.slice(0, axis)).offset();
    const Int width = product(dims.from(axis + 1)).offset();
    Shape positions;
    for (Int row = 0; row < rows; ++row) {
        for (const Dim index : indices) {
            const Dim first = (dims[axis] * row + from_front(index, dims[axis])) * width;
            for (Int i = 0; i < width; ++i) positions.push_back(first + i);
        }
    }
    return positions;
}

/// An affine tensor read at affine indices is affine, and a rising list keeps the order of any indices.
std::optional<ElementBounds> taken_bounds(Op& op, const Tensor& x, const Tensor& indices, Int axis,
                                          const Shape& shape) {
    const auto table = element_bounds_of(x);
    if (!table || !table->affine) return std::nullopt;
    auto at = element_bounds_of(indices);
    if (!at) return std::nullopt;
    if (const auto index = uniform_value(at)) {
        at = uniform_bounds(indices.rank(), from_front(*index, x.dims[axis]));
    } else if (!op.proves(at->least >= 0)) {
        return std::nullopt;
    }
    const Dim step = table->steps[axis];
    if (at->affine) {
        for (Dim& index_step : at->steps) index_step *= step;
        Shape steps = joined(joined(table->steps.slice(0, axis), at->steps), table->steps.from(axis + 1));
        return affine_bounds(shape, table->first + at->first * step, std::move(steps));
    }
    if (x.rank() != 1 || step.range().lo < 0) return std::nullopt;
    return ElementBounds{table->first + at->least * step, table->first + at->greatest * step, at->attained};
}

/// Does nothing unless each position is constant, and that of a column with bounds.
void pick_columns(const ElementBounds& from, const Shape& positions, ElementBounds& to) {
    const Int count = from.column_least.count();
    Shape least;
    Shape greatest;
    for (const Dim position : positions) {
        const Int place = position.constant().value_or(count);
        if (place < -count || place >= count) return;
        least.push_back(from.column_least[place]);
        greatest.push_back(from.column_greatest[place]);
    }
    to.column_least = std::move(least);
    to.column_greatest = std::move(greatest);
}

/// `result`, with bounds from the rows or columns of `x` that it takes.
Tensor with_taken_part(const Tensor& x, const Tensor& indices, Int axis, Tensor result) {
    const bool takes_columns = axis == x.rank() - 1;
    if (!x.bounds && !x.elements) {
        if (!takes_columns) keep_columns(result, x);
        if (takes_columns && indices.elements) bound_by_columns(result, x, *indices.elements);
        return result;
    }
    const std::optional<Dim> index = uniform_value(element_bounds_of(indices));
    const Int length = x.dims[axis].constant().value_or(0);
    const Int place = index ? index->constant().value_or(length) : length;
    const bool takes_one = x.bounds && place >= -length && place < length;
    result = with_some_of(takes_one ? sliced(x, axis, {from_front(place, length), 1}) : x, std::move(result));
    if (!x.bounds || !result.bounds || result.bounds->attained) return result;
    if (!takes_columns) {
        result.bounds->column_least = x.bounds->column_least;
        result.bounds->column_greatest = x.bounds->column_greatest;
    } else if (indices.rank() == 1 && indices.elements) {
        pick_columns(*x.bounds, *indices.elements, *result.bounds);
    }
    return result;
}

Int tuple_length(Op& op, const Shape& indices, Int indexable) {
    op.require(!indices.empty(), "the indices must have an axis for their tuples");
    op.require(indices.back() <= indexable, "the index tuples have {} entries, but there are {} axes to index",
               indices.back(), indexable);
    Int length = 0;
    while (length < indexable && !op.branch(indices.back() == length)) ++length;
    return length;
}

}  // namespace

void require_indices(Op& op, const Tensor& indices, Dim length, NegativeIndices negative, Cond applies) {
    op.require_within(indices, negative == NegativeIndices::fail ? 0 : -length, length - 1,
                      "the indices must lie in {}..{}, but one is {}", applies);
}

void require_index_tuples(Op& op, const Tensor& indices, const Shape& lengths, NegativeIndices negative, Cond applies) {
    for (Int column = 0; column < lengths.count(); ++column) {
        require_indices(op, column_of(indices, column), lengths[column], negative, applies);
    }
}

Tensor gathered(Op& op, const Tensor& x, const Tensor& indices, Int axis, NegativeIndices negative, Cond checked) {
    axis = op.axis(axis, x.rank());
    require_indices(op, indices, x.dims[axis], negative, checked);
    Tensor result(x.type, joined(joined(x.dims.slice(0, axis), indices.shape()), x.dims.from(axis + 1)));
    if (is_tracked(x) && indices.elements && tracked_count(result.dims, x.type) &&
        pick_elements(x, taken_positions(x.dims, axis, *indices.elements), result)) {
        return result;
    }
    if (auto bounds = taken_bounds(op, x, indices, axis, result.dims)) {
        set_bounds(result, std::move(*bounds));
        return result;
    }
    return with_taken_part(x, indices, axis, std::move(result));
}

Tensor gathered_elements(Op& op, const Tensor& x, const Tensor& indices, Int axis, NegativeIndices negative) {
    axis = op.axis(axis, x.rank());
    op.require(indices.rank() == x.rank(), "the indices must have the data's rank, {}, but have rank {}", x.rank(),
               indices.rank());
    for (Int other = 0; other < x.rank(); ++other) {
        if (other == axis) continue;
        op.require(indices.dims[other] <= x.dims[other], "axis {} of the indices is {}, longer than the data's {}",
                   other, indices.dims[other], x.dims[other]);
    }
    require_indices(op, indices, x.dims[axis], negative);
    Tensor result(x.type, indices.dims);
    if (is_tracked(x) && indices.elements && tracked_count(result.dims, x.type)) {
        Shape steps = strides_of(x.dims);
        const Dim stride = steps[axis];
        steps[axis] = 0;
        Shape positions = affine_values(result.dims, 0, steps);
        for (Int i = 0; i < positions.count(); ++i)
            positions[i] += from_front((*indices.elements)[i], x.dims[axis]) * stride;
        if (pick_elements(x, positions, result)) return result;
    }
    return with_some_of(x, std::move(result));
}

Tensor gathered_nd(Op& op, const Tensor& x, const Tensor& indices, Int batch_rank, NegativeIndices negative,
                   Cond checked) {
    op.require(batch_rank >= 0 && batch_rank <= x.rank(), "there can't be {} batch axes in data of rank {}", batch_rank,
               x.rank());
    const Int length = tuple_length(op, indices.shape(), x.rank() - batch_rank);
    const Shape lengths = x.dims.slice(batch_rank, batch_rank + length);
    const Shape rest = x.dims.from(batch_rank + length);
    require_index_tuples(op, indices, lengths, negative, checked);
    Tensor result(x.type, joined(indices.dims.slice(0, -1), rest));
    if (is_tracked(x) && indices.elements && batch_rank == 0 && length > 0 && tracked_count(result.dims, x.type)) {
        const Shape strides = strides_of(x.dims);
        Shape positions;
        for (Int tuple = 0; tuple < indices.elements->count(); tuple += length) {
            Dim first = 0;
            for (Int i = 0; i < length; ++i)
                first += from_front((*indices.elements)[tuple + i], lengths[i]) * strides[i];
            positions.append(affine_values(rest, first, strides.from(length)));
        }
        if (pick_elements(x, positions, result)) return result;
    }
    return with_some_of(x, std::move(result));
}

Shape scatter_nd_updates(Op& op, const Shape& x, const Shape& indices) {
    const Int length = tuple_length(op, indices, x.count());
    return joined(indices.slice(0, -1), x.from(length));
}

Tensor overwritten(const Tensor& x, const Tensor& updates) {
    Tensor result(x.type, x.shape());
    if (const auto kept = element_bounds_of(x)) {
        if (const auto written = element_bounds_of(updates)) set_bounds(result, hull(*kept, *written));
    }
    return result;
}

}  // namespace shapeproof::core
