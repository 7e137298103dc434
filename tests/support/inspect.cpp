#include "support/inspect.h"

namespace shapeproof::testing {

Inspection inspect(Analysis& analysis, const std::string& value) {
    const Inference inference = analysis.infer();
    Inspection inspection;
    for (const auto& [name, type] : inference.values) {
        if (name == value)
            inspection.type = core::element_type_named(inference.types[type].element).value_or(inspection.type);
    }
    return inspection;
}

}  // namespace shapeproof::testing
