#pragma once

#include <boost/container/small_vector.hpp>

#include "repair/trial_sizes.h"

namespace shapeproof::core::repair {

struct Factor {
    Dim size;
    /// Where it is a dynamic length divided by a constant, that constant.
    Int cut = 0;
};

/// An axis as a product, from its slowest factor to its fastest. No two neighbours are constants, and none is 1.
/// Example: [n, 4, h, w] reshaped to one axis has the factors n, 4, h and w.
using AxisFactors = boost::container::small_vector<Factor, 2>;
using Layout = List<AxisFactors>;

void append(AxisFactors& axis, Factor factor);
Dim length_of(std::span<const Factor> factors);
inline Dim length_of(const AxisFactors& axis) { return length_of({axis.data(), axis.size()}); }
bool same_factors(std::span<const Factor> a, std::span<const Factor> b);

/// Every way to deal the factors of `from`, in their order, to axes of these lengths at the export's sizes. A baked
/// length may be cut in two, either part of which may be the one that grows. A batch is never cut.
std::vector<Layout> regroupings(const Layout& from, const Ints& lengths, TrialSizes& trials);

/// The layout in which one axis takes up all dynamic factors but a leading batch, whatever their order. Absent unless
/// the constant factors suffice for the other axes.
std::optional<Layout> absorbing(const Layout& from, const Ints& lengths, Int axis, TrialSizes& trials);

}  // namespace shapeproof::core::repair
