
#include <algorithm>

#include "api/analysis_state.h"
#include "api/loading.h"
#include "query/nearest.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof {
namespace {

Options with_ranges(Options options, const Sizes& sizes, bool fixed) {
    options.ranges.clear();
    for (const auto& [name, size] : sizes) {
        const Symbol usual;
        options.ranges.push_back(fixed ? Symbol{name, size, size}
                                       : Symbol{name, std::min(size, usual.least), std::max(size, usual.greatest)});
    }
    return options;
}

}  // namespace

NearestSizes nearest_sizes(const Model& model, const Options& options, const Sizes& sizes) {
    Analysis freed(model, with_ranges(options, sizes, false));
    core::AnalysisContext& context = core::Access::state(freed).context;
    const auto nearest = [&](core::Direction direction) -> std::optional<Sizes> {
        try {
            context.update();
            if (!context.oracle().witness().found()) return std::nullopt;
            core::Evaluator given;
            for (const core::Atom* symbol : context.symbols().inputs()) {
                const auto size = std::find_if(sizes.begin(), sizes.end(),
                                               [&](const auto& entry) { return entry.first == symbol->name; });
                if (size == sizes.end()) throw Error("no size is given for " + std::string(symbol->name));
                given.set(*symbol, size->second);
            }
            const std::optional<core::Point> point = core::nearest_valid(context.oracle(), given.point(), direction);
            if (!point) return std::nullopt;
            Sizes found = core::sizes_at(context.symbols().inputs(), *point);
            // Some requirements are known only once the sizes are.
            if (core::shape_answer(Analysis(model, with_ranges(options, found, true)).check()).verdict ==
                Verdict::always)
                return found;
            return std::nullopt;
        } catch (const core::Undecided&) {
            return std::nullopt;
        }
    };
    NearestSizes result{nearest(core::Direction::below), nearest(core::Direction::above)};
    if (!result.below && !result.above) result.mixed = nearest(core::Direction::either);
    return result;
}

}  // namespace shapeproof
