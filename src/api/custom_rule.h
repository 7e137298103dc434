#pragma once

#include "engine/engine.h"
#include "shapeproof/rules.h"

namespace shapeproof::core {

/// A user's rule, from C++ or from a file.
struct CustomRule {
    std::string domain;
    std::string type;
    int since = 1;
    AnyRule apply;

    /// Empty if there is none.
    static AnyRule find(const Rules& rules, const Operator& op);
    /// Throws `Error` for an op without a name, and for a second rule for the same op and opset.
    static void add(Rules& rules, std::string_view op, int since, AnyRule apply);
};

}  // namespace shapeproof::core
