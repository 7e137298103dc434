#pragma once

#include "rules/aten/layout.h"
#include "rules/shape/checks.h"

// What the kernels for images, signals and volumes share.
namespace shapeproof::core::aten {

/// The number in a name such as `max_pool2d_with_indices`.
inline Int spatial_rank(const Op& op) { return op.type()[op.type().find_first_of("123")] - '0'; }

/// Requires channels and that many further axes, with or without a batch before them.
inline void require_images(Op& op, const Shape& dims, Int spatial) {
    op.require(dims.count() == spatial + 1 || dims.count() == spatial + 2,
               "the input must have rank {} or {}, but has rank {}", spatial + 1, spatial + 2, dims.count());
}

/// Of a result in the format of an operand that may lack its batch.
inline Layout kept_format(Op& op, const Tensor& x, const Shape& dims, Int spatial) {
    return spatial > 1 && x.rank() == spatial + 2 ? image_layout(op, x, dims) : row_major_if_all_are({x});
}

}  // namespace shapeproof::core::aten
