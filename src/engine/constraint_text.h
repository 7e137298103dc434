#pragma once

#include <optional>
#include <string>

#include "dim/evaluate.h"
#include "dim/syntax/print.h"
#include "engine/constraint_log.h"

namespace shapeproof::core {

/// Fills in a rule's phrase, and writes dims and shapes: over the symbols, or with numbers for all that a point fixes.
class ConstraintText {
public:
    explicit ConstraintText(Printer& printer, const Point* point = nullptr) : printer_(printer) {
        if (point != nullptr) evaluator_.emplace(*point);
    }

    std::string message(const Constraint& constraint);
    std::string of(Dim dim);
    std::string of(const ValueInfo& value);

private:
    Printer& printer_;
    std::optional<Evaluator> evaluator_;
};

}  // namespace shapeproof::core
