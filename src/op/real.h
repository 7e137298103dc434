#pragma once

#include <cstddef>
#include <memory>

namespace shapeproof::core {

/// How a float was computed from sizes, rounding included. Only rules/values/real.cpp looks inside.
struct RealExpression;

/// One element of a small float tensor: `constant`, unless there is an expression.
struct Real {
    double constant = 0;
    std::shared_ptr<const RealExpression> expression;
};

}  // namespace shapeproof::core
