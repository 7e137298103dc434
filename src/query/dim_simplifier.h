#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "dim/rewrite.h"
#include "query/oracle.h"

namespace shapeproof::core {

/// Gives dims their final form: simplified by all the requirements, with the solver picking the branches that bounds
/// can't.
class DimSimplifier final : private Rewriter {
public:
    explicit DimSimplifier(Oracle& oracle, const Quota& quota = quotas::simplification)
        : oracle_(oracle), facts_(oracle.engine().facts()), quota_(quota) {}

    Dim simplified(Dim dim);

private:
    Dim of_atom(const Atom& atom) override;
    bool always(Cond condition) { return oracle_.holds(condition, quota_); }

    Oracle& oracle_;
    Facts& facts_;
    Quota quota_;
    boost::unordered_flat_map<const Poly*, Dim> forms_;
};

}  // namespace shapeproof::core
