#include "rules/aten/families.h"
#include "rules/aten/nn/images.h"
#include "rules/values/real.h"

namespace shapeproof::core::aten {
namespace {

Shape scaled_sizes(Op& op, const Shape& lengths) {
    const List<Tensor> scales = tensors(op, "scale_factors");
    op.require(scales.size() == lengths.size(), "there are {} scales for {} axes", scales.count(), lengths.count());
    Shape sizes;
    for (Int i = 0; i < lengths.count(); ++i) {
        const std::optional<List<Real>> scale = reals_of(scales[i], ElementType::f64);
        sizes.push_back(scale ? scaled_length(op, lengths[i], (*scale)[0], ElementType::f64)
                              : op.number_from(scales[i], 0, int_max));
    }
    return sizes;
}

void upsample(Op& op) {
    const char* const name = has_argument(op, "input") ? "input" : "self";
    const Shape x = ranked_shape(op, name, spatial_rank(op) + 2);
    const bool has_scales = has_argument(op, "scale_factors");
    op.require(has_scales != has_argument(op, "output_size"), "there must be either sizes or scales");
    const Shape sizes = has_scales ? scaled_sizes(op, x.from(2)) : numbers(op, "output_size");
    op.require(sizes.count() + 2 == x.count(), "there are {} sizes for {} axes", sizes.count(), x.count() - 2);
    op.require(has_elements(x.from(1)), "only the batch may be empty");
    for (const Dim size : sizes) op.require(size >= 1, "the output's sizes must be positive, but one is {}", size);
    const Shape dims = joined(x.slice(0, 2), sizes);
    give_shape(op, 0, dims, image_layout(op, tensor(op, name), dims));
}

void grid_sample(Op& op) {
    const Shape x = shape(op, "input");
    const bool suits =
        base_name(op) == "grid_sampler" ? x.count() == 4 || x.count() == 5 : x.count() == spatial_rank(op) + 2;
    op.require(suits, "the input can't have rank {}", x.count());
    const Shape grid = ranked_shape(op, "grid", x.count());

    op.require(grid[0] == x[0], "the input's batch is {}, but the grid's is {}", x[0], grid[0]);
    op.require(grid[-1] == x.count() - 2, "the grid must have {} coordinates, but has {}", x.count() - 2, grid[-1]);
    op.require(has_elements(x.from(2)), "an image must not be empty");
    give_shape(op, 0, joined(x.slice(0, 2), grid.slice(1, -1)));
}

void affine_grid(Op& op) {
    const Shape size = numbers(op, "size");
    op.require(size.count() == 4 || size.count() == 5, "the size must have 4 or 5 entries, but has {}", size.count());
    const Int spatial = size.count() - 2;
    leave_out_empty(op, require_sizes(op, size));
    require_dims(op, shape(op, "theta"), {size[0], spatial, spatial + 1}, "axis {} of theta must be {}, but is {}");
    give_shape(op, 0, joined(joined({size[0]}, size.from(2)), {spatial}));
}

void pixel_shuffle(Op& op) {
    const Tensor x = tensor(op, "self");
    Shape dims = x.shape();
    op.require(x.rank() >= 3, "the input must have rank 3 or more, but has rank {}", x.rank());
    const bool spreads = base_name(op) == "pixel_shuffle";
    const Dim factor = number(op, spreads ? "upscale_factor" : "downscale_factor");
    op.require(factor >= 1, "the factor must be positive, but is {}", factor);
    if (!spreads) leave_out_empty(op, dims);
    for (Int axis = -3; axis < 0; ++axis) {
        const Dim by = axis == -3 ? factor * factor : factor;
        const bool shrinks = spreads == (axis == -3);
        if (shrinks)
            op.require(divides(by, dims[axis]), "axis {} is {}, which must be a multiple of {}", axis, dims[axis], by);
        dims[axis] = shrinks ? exact_div(dims[axis], by) : dims[axis] * by;
    }
    give_shape(op, 0, dims, kept_format(op, x, dims, 2));
}

void channel_shuffle(Op& op) {
    const Tensor x = tensor(op, "self");
    op.require(x.rank() >= 3, "the input must have rank 3 or more, but has rank {}", x.rank());
    const Dim groups = number(op, "groups");
    op.require(groups >= 1 && divides(groups, x.dims[1]), "the {} channels must divide into {} groups", x.dims[1],
               groups);
    give_shape(op, 0, x.dims, row_major_if_all_are({x}));
}

}  // namespace

void register_resampling(Ops& ops) {
    std::string names;
    for (const char* name :
         {"upsample_nearest1d", "upsample_nearest2d", "upsample_nearest3d", "_upsample_nearest_exact1d",
          "_upsample_nearest_exact2d", "_upsample_nearest_exact3d", "upsample_linear1d", "upsample_bilinear2d",
          "upsample_trilinear3d", "upsample_bicubic2d", "_upsample_bilinear2d_aa", "_upsample_bicubic2d_aa"})
        names.append(name).append(" ").append(name).append(".vec ");
    ops.add(names, upsample).pure();
    ops.add("grid_sampler grid_sampler_2d grid_sampler_3d", grid_sample).pure();
    ops.add("affine_grid_generator", affine_grid).pure();
    ops.add("pixel_shuffle pixel_unshuffle", pixel_shuffle).pure();
    ops.add("channel_shuffle", channel_shuffle).pure();
}

}  // namespace shapeproof::core::aten
