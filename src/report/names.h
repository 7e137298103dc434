#pragma once

#include <string_view>

#include "shapeproof/results.h"

namespace shapeproof::report {

inline std::string_view name_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::always: return "always";
        case Verdict::conditional: return "conditional";
        case Verdict::never: return "never";
        default: return "unknown";
    }
}

inline std::string_view name_of(Outcome outcome) {
    switch (outcome) {
        case Outcome::proved: return "proved";
        case Outcome::refuted: return "refuted";
        case Outcome::vacuous: return "vacuous";
        default: return "unknown";
    }
}

inline std::string_view name_of(Limit limit) {
    switch (limit) {
        case Limit::solver_resources: return "solver_resources";
        case Limit::solver_error: return "solver_error";
        case Limit::time: return "time";
        case Limit::cancelled: return "cancelled";
        default: return "none";
    }
}

}  // namespace shapeproof::report
