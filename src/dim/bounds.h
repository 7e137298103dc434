#pragma once

#include "dim/nodes.h"

namespace shapeproof::core {

/// Where bounds come from. This one knows the symbols' declared ranges alone.
class RangeSource {
public:
    virtual Interval of_atom(const Atom& atom) { return atom.range; }
    /// What is known of a primitive polynomial as a whole.
    virtual Interval of_primitive(const Poly& /*poly*/) { return {}; }
    virtual ~RangeSource() = default;
};

/// Bounds that take account of how the terms depend on each other, so that `7 * ((x + 6) // 7) - x` is 0..6.
Interval refined_range(Dim dim, RangeSource& source);
/// The range of an atom other than a symbol, given those of `a` and `b`.
Interval range_from_operands(const Atom& atom, Interval a, Interval b);
Congruence congruence_of(Dim dim);

}  // namespace shapeproof::core
