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

inline std::string_view name_of(RefusalKind kind) {
    switch (kind) {
        case RefusalKind::ir_version: return "ir_version";
        case RefusalKind::opset: return "opset";
        case RefusalKind::operand_count: return "operand_count";
        case RefusalKind::attribute: return "attribute";
        case RefusalKind::element_type: return "element_type";
        case RefusalKind::annotation: return "annotation";
        case RefusalKind::no_kernel: return "no_kernel";
        case RefusalKind::name: return "name";
        case RefusalKind::constant_data: return "constant_data";
        case RefusalKind::shape: return "shape";
        default: return "structure";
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
