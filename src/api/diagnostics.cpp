#include "shapeproof/diagnostics.h"

#include <algorithm>

#include "diagnose/explanation.h"
#include "diagnose/findings.h"
#include "query/nearest.h"
#include "api/analysis_state.h"

namespace shapeproof {
namespace {

core::Session& session_of(Analysis& analysis) { return core::Access::state(analysis).session; }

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

std::vector<Finding> findings(Analysis& analysis, const CheckResult& result) {
    const LimitedCall limited(analysis);
    return guarded([&] { return core::findings(session_of(analysis), result.verdict); });
}

Definitions data_symbols(Analysis& analysis, const CheckResult& result) {
    const LimitedCall limited(analysis);
    return guarded([&] { return core::data_symbols(session_of(analysis), result); });
}

Explanation explain(Analysis& analysis, const std::string& value, std::optional<std::int64_t> axis) {
    const LimitedCall limited(analysis);
    return guarded([&] { return core::explain(session_of(analysis), value, axis); });
}

NearestSizes nearest_sizes(const Model& model, const Options& options, const Sizes& sizes) {
    Analysis freed(model, with_ranges(options, sizes, false));
    core::Session& session = session_of(freed);
    const auto nearest = [&](core::Direction direction) -> std::optional<Sizes> {
        try {
            if (!session.witness().found()) return std::nullopt;
            core::Evaluator given;
            for (const core::Atom* symbol : session.symbols().inputs()) {
                const auto size = std::find_if(sizes.begin(), sizes.end(),
                                               [&](const auto& entry) { return entry.first == symbol->name; });
                if (size == sizes.end()) throw Error("no size is given for " + std::string(symbol->name));
                given.set(*symbol, size->second);
            }
            const std::optional<core::Point> point = core::nearest_valid(session, given.point(), direction);
            if (!point) return std::nullopt;
            Sizes found = core::sizes_at(session.symbols().inputs(), *point);
            // Some requirements are known only once the sizes are.
            if (Analysis(model, with_ranges(options, found, true)).check().verdict == Verdict::always) return found;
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
