// NumPy's advanced indexing, and masks.

#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/gather.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

bool is_mask(const Tensor& index) { return index.type == ElementType::boolean || index.type == ElementType::u8; }

/// A list of indices, in which a mask stands for the positions of its true elements.
struct Indexing {
    struct Axis {
        Int axis = 0;
        Tensor positions;
    };

    /// Those that a list of positions indexes. The positions of a mask are always in range.
    List<Axis> checked;
    Shape broadcast_dims;
    Shape result;
};

Indexing indexing_of(Op& op, const Shape& dims) {
    Indexing found;
    Ints indexed;
    Int axis = 0;
    for (const std::optional<Tensor>& index : optional_tensors(op, "indices")) {
        const Int width = index && is_mask(*index) ? index->rank() : 1;
        if (width == 0) op.give_up("the rule doesn't cover a scalar mask");
        op.require(axis + width <= dims.count(), "there are too many indices for rank {}", dims.count());
        if (index && is_mask(*index)) {
            require_dims(op, index->dims, dims.slice(axis, axis + width), "axis {} of a mask must be {}, but is {}");
            found.broadcast_dims = broadcast(op, found.broadcast_dims, {nonzero_count(op, *index, int_max)});
        } else if (index) {
            found.broadcast_dims = broadcast(op, found.broadcast_dims, index->shape());
            found.checked.push_back({axis, *index});
        }
        for (const Int end = axis + width; axis < end; ++axis) {
            if (index) indexed.push_back(axis);
        }
    }
    if (indexed.empty()) op.give_up("the rule doesn't cover a list of indices that has no tensor");
    Shape rest;
    for (Int other = 0; other < dims.count(); ++other) {
        if (std::ranges::count(indexed, other) == 0) rest.push_back(dims[other]);
    }
    // Axes that aren't next to each other are moved to the front.
    const Int place = indexed.back() - indexed[0] + 1 == indexed.count() ? indexed[0] : 0;
    found.result = joined(joined(rest.slice(0, place), found.broadcast_dims), rest.from(place));
    return found;
}

void require_positions(Op& op, const Shape& dims, const Indexing& indexing) {
    for (const auto& [axis, positions] : indexing.checked) {
        op.require(dims[axis] >= 1 || is_empty(indexing.broadcast_dims), "axis {} is empty, so no index is inside it",
                   axis);
        require_indices(op, positions, dims[axis], NegativeIndices::count_from_end, !is_empty(indexing.result));
        op.inexact("PyTorch may check the indices although the result is empty",
                   is_empty(indexing.result) && !is_empty(indexing.broadcast_dims));
    }
}

void index(Op& op) {
    const Tensor x = tensor(op, "self");
    const Indexing indexing = indexing_of(op, x.shape());
    Layout layout = row_major_if_all_are(all_operands(op));
    const bool takes_rows = indexing.checked.count() == 1 && all_operands(op).count() == 2;
    if (takes_rows && op.proves(!is_empty(indexing.result))) {
        const auto& [axis, positions] = indexing.checked[0];
        return give(op, 0, gathered(op, x, positions, axis, NegativeIndices::count_from_end), std::move(layout));
    }
    require_positions(op, x.dims, indexing);
    give(op, 0, with_some_of(x, Tensor(x.type, indexing.result)), std::move(layout));
}

void index_put(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor values = tensor(op, "values");
    const Indexing indexing = indexing_of(op, x.shape());
    if (values.rank() > indexing.result.count()) {
        op.require(product(values.dims) == 1, "values of rank {} can't broadcast to rank {}", values.rank(),
                   indexing.result.count());
        op.inexact("PyTorch may take a single value of any rank", true);
    } else {
        require_broadcasts_to(op, values.dims, indexing.result);
    }
    require_positions(op, x.dims, indexing);
    give(op, 0, flag(op, "accumulate") ? Tensor(x.type, x.dims) : overwritten(x, values), layout_like(op, x));
}

void masked_select(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor mask = tensor(op, "mask");
    const Dim count = nonzero_count(op, expanded(mask, broadcast(op, x.shape(), mask.shape())), int_max);
    give(op, 0, with_some_of(x, Tensor(x.type, {count})));
}

void masked_scatter(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor mask = tensor(op, "mask");
    const Tensor source = tensor(op, "source");
    if (is_in_place(op)) require_broadcasts_to(op, mask.shape(), x.shape());
    const Shape dims = is_in_place(op) ? x.dims : broadcast(op, x.shape(), mask.shape());
    const Dim count = nonzero_count(op, expanded(mask, dims), int_max);
    op.require(count <= product(source.shape()), "the mask takes {} elements, but the source has {}", count,
               product(source.dims));
    give(op, 0, overwritten(expanded(x, dims), source), is_in_place(op) ? x.layout : nullptr);
}

}  // namespace

void register_indexing(Ops& ops) {
    ops.add("index.Tensor _unsafe_index.Tensor", index).pure().looks_up_in(0);
    ops.add("index_put index_put_ _unsafe_index_put", index_put).pure();
    ops.add("masked_select", masked_select).pure();
    ops.add_with_in_place("masked_scatter", masked_scatter).pure();
}

}  // namespace shapeproof::core::aten
