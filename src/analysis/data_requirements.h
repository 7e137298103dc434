#pragma once

#include "analysis/session.h"

namespace shapeproof::core {

/// The requirements of an engine that are not on the input sizes alone.
class DataRequirements {
public:
    DataRequirements(Session& session, Engine& engine);

    [[nodiscard]] const Conds& conditions() const { return conditions_; }

    /// The input sizes of `sizes`, with data-dependent numbers that meet these.
    [[nodiscard]] Solution met_at(const Point& sizes, Effort effort) const;

private:
    Session& session_;
    Conds conditions_;
};

}  // namespace shapeproof::core
