// Views that keep every element.

#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/viewing.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"
#include "rules/values/contents.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::aten {
namespace {

Shape target_of(Op& op, const Tensor& x) {
    const Shape wanted =
        has_argument(op, "other") ? shape(op, "other") : numbers(op, has_argument(op, "shape") ? "shape" : "size");
    Shape dims = reshape_target(op, x.shape(), wanted, ZeroInTarget::is_zero);
    for (Dim& dim : dims) dim = op.simplify(dim);
    return dims;
}

/// With the dims that the target has just required of it.
Tensor simplified(Op& op, Tensor x) {
    for (Dim& dim : x.dims) dim = op.simplify(dim);
    return x;
}

void give_reshaped(Op& op, const Tensor& x, const Shape& dims) {
    give(op, 0, reshaped(x, dims), reshaped_layout(op, simplified(op, x), dims));
}

void view(Op& op) {
    const Tensor x = tensor(op, "self");
    const Shape dims = target_of(op, x);
    give(op, 0, reshaped(x, dims), base_name(op) == "view_copy" ? nullptr : viewed_layout(op, simplified(op, x), dims));
}

void reshape(Op& op) {
    const Tensor x = tensor(op, "self");
    give_reshaped(op, x, target_of(op, x));
}

void flatten(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int first = axis_argument(op, "start_dim", x.rank());
    const Int last = axis_argument(op, "end_dim", x.rank(), -1);
    op.require(first <= last, "the first axis to flatten, {}, comes after the last, {}", first, last);
    const Shape dims = x.rank() == 0 ? Shape{1} : flattened(x.without_contents(), first, last + 1).dims;
    base_name(op) == "ravel" ? give(op, 0, reshaped(x, dims)) : give_reshaped(op, x, dims);
}

void unflatten(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim"), x.rank());
    const Shape sizes = numbers(op, "sizes");
    op.require(!sizes.empty(), "there must be a size to unflatten to");
    const Shape parts = reshape_target(op, {x.dims[axis]}, sizes, ZeroInTarget::is_zero);
    give_view(op, 0, x, reshaped(x, joined(joined(x.dims.slice(0, axis), parts), x.dims.from(axis + 1))),
              [&](Shape strides) {
                  Shape inner = strides_of(parts);
                  for (Dim& stride : inner) stride *= strides[axis];
                  return joined(joined(strides.slice(0, axis), inner), strides.from(axis + 1));
              });
}

void squeeze(Op& op) {
    const Tensor x = tensor(op, "self");
    const Ints axes = has_argument(op, "dim") ? distinct_axes(op, fixed_list(op, "dim"), std::max<Int>(x.rank(), 1))
                                              : all_axes(x.rank());
    Ints kept;
    for (Int axis = 0; axis < x.rank(); ++axis) {
        if (std::ranges::count(axes, axis) == 0 || !op.branch(x.dims[axis] == 1)) kept.push_back(axis);
    }
    const auto of_kept = [&](const Shape& all) { return at_axes(all, kept); };
    give_view(op, 0, x, reshaped(x, of_kept(x.dims)), of_kept);
}

void unsqueeze(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim"), x.rank() + 1);
    give_view(op, 0, x, unsqueezed(op, x, {axis}), [&](Shape strides) {
        strides.insert_at(axis, axis < x.rank() ? strides[axis] * x.dims[axis] : 1);
        return strides;
    });
}

void give_permuted(Op& op, const Tensor& x, const Ints& order) {
    give_view(op, 0, x, transposed(op, x, order), [&](const Shape& strides) { return at_axes(strides, order); });
}

void permute(Op& op) { give_permuted(op, tensor(op, "self"), fixed_list(op, "dims")); }

void give_swapped(Op& op, const Tensor& x, Int first, Int second) {
    Ints order = all_axes(x.rank());
    first = wrapped_axis(op, first, x.rank());
    second = wrapped_axis(op, second, x.rank());
    if (first != second) std::swap(order[first], order[second]);
    give_permuted(op, x, order);
}

void transpose(Op& op) {
    const bool says_axis = has_argument(op, "axis0");
    give_swapped(op, tensor(op, "self"), fixed(op, says_axis ? "axis0" : "dim0"),
                 fixed(op, says_axis ? "axis1" : "dim1"));
}

void transpose_matrix(Op& op) {
    const Tensor x = tensor(op, "self");
    op.require(x.rank() <= 2, "the input must be a matrix, but has rank {}", x.rank());
    give_swapped(op, x, 0, -1);
}

void transpose_matrices(Op& op) {
    const Tensor x = tensor(op, "self");
    give_swapped(op, x, x.rank() == 0 ? 0 : -2, -1);
}

void reverse_axes(Op& op) {
    const Tensor x = tensor(op, "self");
    Ints order = all_axes(x.rank());
    std::ranges::reverse(order);
    give_permuted(op, x, order);
}

void movedim(Op& op) {
    const Tensor x = tensor(op, "self");
    const Ints from = distinct_axes(op, fixed_list(op, "source"), std::max<Int>(x.rank(), 1));
    const Ints to = distinct_axes(op, fixed_list(op, "destination"), std::max<Int>(x.rank(), 1));
    op.require(from.size() == to.size(), "there are {} axes to move, but {} places", from.count(), to.count());
    Ints order = all_axes(x.rank());
    std::erase_if(order, [&](Int axis) { return std::ranges::count(from, axis) != 0; });
    for (Int place = 0; place < x.rank(); ++place) {
        if (const auto moved = std::ranges::find(to, place); moved != to.end())
            order.insert_at(place, from[moved - to.begin()]);
    }
    give_permuted(op, x, order);
}

void give_expanded(Op& op, Int index, const Tensor& x, const Shape& dims) {
    give_view(op, index, x, expanded(x, dims), [&](const Shape& strides) {
        Shape longer(dims.size(), 0);
        for (Int back = 1; back <= x.rank(); ++back) {
            const Dim own = x.dims[-back];
            longer[-back] = op.proves(own == dims[-back]) ? strides[-back] : select(own == 1, 0, strides[-back]);
        }
        for (Int axis = dims.count() - x.rank() - 1; axis >= 0; --axis) {
            if (dims[axis].is(1)) longer[axis] = axis + 1 < dims.count() ? longer[axis + 1] * dims[axis + 1] : 1;
        }
        return longer;
    });
}

void expand(Op& op) {
    const Tensor x = tensor(op, "self");
    Shape dims = has_argument(op, "other") ? shape(op, "other") : numbers(op, "size");
    for (Int back = 1; back <= std::min(x.rank(), dims.count()); ++back) {
        if (!op.proves(dims[-back] >= 0)) dims[-back] = select(dims[-back] == -1, x.dims[-back], dims[-back]);
    }
    require_broadcasts_to(op, x.dims, require_sizes(op, dims));
    give_expanded(op, 0, x, dims);
}

void broadcast_tensors(Op& op) {
    const List<Tensor> all = tensors(op, "tensors");
    Shape dims;
    for (const Tensor& x : all) dims = broadcast(op, dims, x.shape());
    for (Int i = 0; i < all.count(); ++i) give_expanded(op, i, all[i], dims);
}

void meshgrid(Op& op) {
    const List<Tensor> all = tensors(op, "tensors");
    Ints axes = all_axes(all.count());
    if (op.text("indexing", "ij") == "xy" && all.count() > 1) std::swap(axes[0], axes[1]);
    Shape dims(all.size(), 1);
    for (Int i = 0; i < all.count(); ++i) {
        op.require(all[i].rank() <= 1, "each input must be a scalar or a list, but one has rank {}", all[i].rank());
        dims[axes[i]] = product(all[i].dims);
    }
    for (Int i = 0; i < all.count(); ++i) {
        Shape line(all.size(), 1);
        line[axes[i]] = dims[axes[i]];
        give_view(op, i, all[i], expanded(reshaped(all[i], line), dims), [&](const Shape& strides) {
            Shape grid(all.size(), 0);
            if (!strides.empty()) grid[axes[i]] = strides[0];
            return grid;
        });
    }
}

void alias(Op& op) {
    const Tensor x = tensor(op, "self");
    give(op, 0, x, base_name(op).ends_with("_copy") ? nullptr : x.layout);
}

void clone(Op& op) {
    const Tensor x = tensor(op, "self");
    give(op, 0, x, requested_layout(op, x));
}

void contiguous(Op& op) {
    const Tensor x = tensor(op, "self");
    give(op, 0, x, fixed(op, "memory_format", 1) == 1 ? made_contiguous(x) : requested_layout(op, x));
}

void convert(Op& op) {
    const Tensor x = tensor(op, has_argument(op, "self") ? "self" : "a");
    const ElementType wanted = has_argument(op, "other") ? tensor(op, "other").type : x.type;
    const ElementType type = result_type(op, element_type_numbered(fixed(op, "dtype", static_cast<Int>(wanted))));
    if (op.text("device", "cpu") != "cpu") op.take_for_granted("the program is moved to the CPU");
    const bool copies = type != x.type || flag(op, "copy") || base_name(op) == "_to_copy";
    if (copies) return give(op, 0, cast(op, x, type), requested_layout(op, x));
    // Whether it has that memory format already is judged by the order of the strides, so it may not be dense.
    give(op, 0, x,
         fixed(op, "memory_format", 4) == 4 ? x.layout
         : x.layout                         ? unknown_layout()
                                            : requested_layout(op, x));
}

void view_as_real(Op& op) {
    const Tensor x = tensor(op, "self");
    const bool has_both = base_name(op).starts_with("view_as_real");
    const Shape pair = has_both ? Shape{2} : Shape();
    if (!has_both && x.type != ElementType::c64 && x.type != ElementType::c128) return alias(op);
    const ElementType type = x.type == ElementType::c128 ? ElementType::f64 : ElementType::f32;
    give_view(op, 0, x, Tensor(type, joined(x.shape(), pair)), [&](Shape strides) {
        for (Dim& stride : strides) stride *= 2;
        return has_both ? joined(std::move(strides), {1}) : strides;
    });
}

void view_as_complex(Op& op) {
    const Tensor x = tensor(op, "self");
    op.require(x.rank() >= 1 && at_least_1d(x.dims).back() == 2, "the last axis must be 2, for the two parts");
    if (x.layout) op.inexact("the rule doesn't check that the strides suit complex numbers", true);
    give(op, 0, Tensor(ElementType::c64, x.dims.slice(0, -1)), row_major_if_all_are({x}));
}

}  // namespace

void register_reshaping(Ops& ops) {
    ops.add("view view_copy _unsafe_view view_as", view).pure();
    ops.add("reshape reshape_as", reshape).pure();
    ops.add("flatten.using_ints ravel", flatten).pure();
    ops.add("unflatten.int", unflatten).pure();
    ops.add_with_copy("squeeze squeeze.dim squeeze.dims", squeeze).pure();
    ops.add("squeeze_ squeeze_.dim squeeze_.dims", squeeze).pure();
    ops.add("unsqueeze unsqueeze_ unsqueeze_copy", unsqueeze).pure();
    ops.add_with_copy("permute", permute).pure();
    ops.add("transpose.int transpose_ transpose_copy.int swapaxes swapdims", transpose).pure();
    ops.add("t t_ t_copy", transpose_matrix).pure();
    ops.add("mT", transpose_matrices).pure();
    ops.add("numpy_T", reverse_axes).pure();
    ops.add("movedim.int movedim.intlist moveaxis.int moveaxis.intlist", movedim).pure();
    ops.add("expand expand_copy expand_as broadcast_to", expand).pure();
    ops.add("broadcast_tensors", broadcast_tensors).pure();
    ops.add("meshgrid meshgrid.indexing", meshgrid).pure();
    ops.add_with_copy("alias detach lift_fresh", alias).pure();
    ops.add("detach_ positive conj _conj resolve_conj resolve_neg", alias).pure();
    ops.add("clone", clone).pure();
    ops.add("contiguous", contiguous).pure();
    ops.add("_to_copy to.dtype to.dtype_layout to.device to.other type_as", convert).pure();
    ops.add_in("prims", "convert_element_type", convert).pure();
    ops.add("view_as_real view_as_real_copy real imag", view_as_real).pure();
    ops.add("view_as_complex", view_as_complex).pure();
}

}  // namespace shapeproof::core::aten
