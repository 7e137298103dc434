#include "support/inspect.h"

#include <limits>

#include "api/analysis_state.h"
#include "dim/syntax/print.h"

namespace shapeproof::testing {

Inspection inspect(Analysis& analysis, const std::string& value) {
    core::AnalysisContext& context = core::Access::state(analysis).context;
    context.run_rules();
    const core::ValueId id = context.names().value(value);
    const core::Tensor& tensor = context.engine().value(id).tensor;
    Inspection inspection{tensor.type};
    if (tensor.elements) {
        core::Printer printer(core::Printer::LongParts::repeated);
        inspection.elements.emplace();
        for (const core::Dim element : *tensor.elements)
            inspection.elements->push_back(core::Access::dim(printer.term(element)));
    }
    if (tensor.reals) {
        inspection.reals.emplace();
        for (const core::Real& real : *tensor.reals) {
            inspection.reals->push_back(real.expression ? std::numeric_limits<double>::quiet_NaN() : real.constant);
        }
    }
    return inspection;
}

}  // namespace shapeproof::testing
