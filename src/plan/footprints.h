#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <set>

#include "dim/identity.h"
#include "plan/upper_bounds.h"
#include "query/dim_simplifier.h"

namespace shapeproof::core::planning {

/// How large a value is, over the input sizes alone.
struct Footprint {
    /// From best to worst.
    enum class Knowledge : std::uint8_t {
        exact,
        upper_bound,
        unbounded,  // it depends on contents, which may make it any size
        unknown,
    };

    /// Their product is the number of elements. Multiplying each out would cost more than the whole analysis.
    Shape factors;
    Knowledge of_count = Knowledge::exact;
    /// Their product is the number of bytes.
    Shape byte_factors;
    /// Never better than that of the count.
    Knowledge of_bytes = Knowledge::exact;
};

inline bool is_bounded(Footprint::Knowledge knowledge) { return knowledge <= Footprint::Knowledge::upper_bound; }

/// The footprints of a graph's values. Values of the same type and shape mostly share one.
///
/// Invariant: a footprint holds whenever a run that succeeds computes the value.
/// Example: the result of NonZero on [n] has at most n elements, and at most 8 * n bytes.
class Footprints {
public:
    explicit Footprints(Oracle& oracle);

    /// A place in `all`.
    std::uint32_t of(ValueId id);
    /// The same for a value in a branch or a loop that `holder` enters. `absent` if no run computes it.
    std::uint32_t of_nested(ValueId id, NodeId holder);
    [[nodiscard]] const std::deque<Footprint>& all() const { return all_; }

private:
    std::uint32_t place_of(const ValueInfo& value);
    std::uint32_t add(Footprint footprint);
    Dim simplified(Dim dim);
    Footprint of_value(const ValueInfo& value);
    Footprint of_tensor(const Tensor& tensor);
    Footprint of_items(const Tensor& sequence);
    Footprint of_dims(const Shape& dims, ElementType type);

    Oracle& oracle_;
    DimSimplifier simplifier_;
    DimMap<Dim> simplified_;
    std::optional<UpperBounds> bounds_;
    /// Nodes whose rules gave up, and so may have left out some cases or trips.
    std::set<NodeId> inexact_nodes_;
    std::deque<Footprint> all_;
    boost::unordered_flat_map<const ValueInfo*, std::uint32_t> places_;
};

}  // namespace shapeproof::core::planning
