#pragma once

#include "op/op.h"

namespace shapeproof::core {

/// What a reduction does to contents. `bounded` stays between the least and greatest element, like a mean.
enum class Reduction : std::uint8_t { sum, product, min, max, bounded, other };

/// A set of axes of one tensor.
class AxisSet {
public:
    /// Requires that each axis is in range. Repeats are allowed.
    AxisSet(Op& op, const Ints& axes, Int rank);
    static AxisSet all(Int rank);

    [[nodiscard]] bool has(Int axis) const { return members_[axis] != 0; }

private:
    AxisSet() = default;

    List<std::uint8_t> members_;
};

/// Each of `axes` becomes 1 if `keep_dims`, and otherwise goes.
Shape reduced_shape(const Shape& shape, const AxisSet& axes, bool keep_dims);
/// None of `axes` is empty.
Cond has_elements_along(const Shape& shape, const AxisSet& axes);
/// The result, of the input's type, with what follows from its tracked elements or bounds. On booleans, `min` is
/// "all" and `max` is "any".
Tensor reduced(Op& op, const Tensor& input, const AxisSet& axes, bool keep_dims, Reduction reduction);

/// Running sums or products along `axis`, which counts from the front; with contents, like `reduced`.
Tensor accumulated(Op& op, const Tensor& input, Int axis, Reduction reduction, bool exclusive, bool reverse);

/// A tensor of positions along an axis of `length`, such as ArgMax gives.
Tensor positions_tensor(ElementType type, Shape shape, Dim length);

}  // namespace shapeproof::core
