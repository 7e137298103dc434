#pragma once

#include "dim/nodes.h"

// Interval analysis, refined by replacing an atom with what it is made of, so that related terms cancel.
//
// Invariant: a range holds every value that the dim can take, though it may hold more.
// Example: `7 * ((x + 6) // 7) - x` lies in 0..6, which adding the ranges of its two terms would not show.
namespace shapeproof::core {

/// Where bounds come from. This one knows the symbols' declared ranges alone.
class RangeSource {
public:
    virtual Interval of_atom(const Atom& atom) { return atom.range; }
    /// What is known of a primitive polynomial as a whole.
    virtual Interval of_primitive(const Poly& /*poly*/) { return {}; }
    virtual ~RangeSource() = default;
};

/// Bounds that take account of how the terms depend on each other.
Interval refined_range(Dim dim, RangeSource& source);
/// The range of an atom other than a symbol, given those of `a` and `b`.
Interval range_from_operands(const Atom& atom, Interval a, Interval b);
Congruence congruence_of(Dim dim);

}  // namespace shapeproof::core
