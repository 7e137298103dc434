#include "exhaustive/enumeration.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/analysis_state.h"
#include "support/size_grid.h"

namespace shapeproof::testing {
namespace {

using End = Run::End;

class Comparison {
public:
    Comparison(const CheckResult& answer, const Model& model, const std::vector<Run>& runs)
        : answer_(answer), model_(model), runs_(runs) {}

    std::vector<std::string> faults() && {
        check_condition();
        if (answer_.witness) check_witness(*answer_.witness);
        if (answer_.counterexample) check_counterexample(*answer_.counterexample);
        for (const auto& conflict : answer_.conflicts) check_conflict(conflict);
        const bool has_parts = answer_.witness.has_value() == (is(Verdict::always) || is(Verdict::conditional)) &&
                               answer_.counterexample.has_value() == is(Verdict::conditional) &&
                               answer_.conflicts.empty() != is(Verdict::never);
        if (!has_parts && !is(Verdict::unknown)) report("the verdict doesn't fit the rest of the answer");
        return faults_;
    }

private:
    [[nodiscard]] bool is(Verdict verdict) const { return answer_.verdict == verdict; }

    void report(std::string fault, const Sizes& sizes = {}) {
        for (const auto& [name, size] : sizes) fault += fmt::format(" {}={}", name, size);
        faults_.push_back(std::move(fault));
    }

    [[nodiscard]] bool holds(const Condition& condition, const Sizes& sizes) const {
        return condition.evaluate(with_definitions(sizes, answer_.definitions));
    }

    void check_condition() {
        const Condition valid = Condition::parse(answer_.valid_when);
        // The condition of an unknown verdict is only necessary, and so is one that data conditions add to.
        const bool sufficient = !is(Verdict::unknown) && answer_.data_conditions.empty();
        for (const Run& run : runs_) {
            const bool claimed = holds(valid, run.sizes);
            if (run.end == End::runs && !claimed) return report("valid_when is false, but it runs at", run.sizes);
            if (run.end == End::fails && claimed && sufficient)
                return report("valid_when is true, but it fails at", run.sizes);
        }
    }

    void check_witness(const Sizes& witness) {
        if (run_at(model_, witness).end == End::fails && answer_.data_conditions.empty())
            report("the witness fails:", witness);
        const auto least = std::find_if(runs_.begin(), runs_.end(), [](const Run& r) { return r.end == End::runs; });
        if (least != runs_.end() && least->sizes < witness)
            report("the witness is not least: it runs at", least->sizes);
    }

    void check_counterexample(const Counterexample& example) {
        const Run run = run_at(model_, example.sizes);
        if (run.end == End::runs) report("the counterexample runs:", run.sizes);
        // A requirement that the answer leaves open may fail earlier.
        const bool excused =
            (is(Verdict::unknown) || !answer_.data_conditions.empty()) && run.position < example.failure.place.index;
        if (run.end == End::fails && run.position != example.failure.place.index && !excused) {
            report(
                fmt::format("{} fails first, not {}, at", model_.node(run.position).name, example.failure.place.node),
                run.sizes);
        }
    }

    void check_conflict(const std::vector<Requirement>& conflict) {
        std::vector<Condition> conditions;
        conditions.reserve(conflict.size());
        for (const Requirement& member : conflict)
            conditions.push_back(Condition::parse(member.condition.empty() ? "False" : member.condition));
        std::vector<char> needed(conflict.size());
        for (const Run& run : runs_) {
            std::vector<std::size_t> broken;
            for (std::size_t i = 0; i < conflict.size(); ++i) {
                if (!meets(conditions[i], run.sizes)) broken.push_back(i);
            }
            if (broken.empty()) return report("a conflict's requirements all hold at", run.sizes);
            if (broken.size() == 1) needed[broken[0]] = 1;
            const Place& place = conflict[broken[0]].place;
            if (run.end == End::fails && place.index && run.position > *place.index)
                return report("a conflict blames " + place.node + ", which runs at", run.sizes);
        }
        if (covers_all_sizes() && std::count(needed.begin(), needed.end(), 0) > 0) report("a conflict is not minimal");
    }

    /// One that divides by zero is not met.
    [[nodiscard]] bool meets(const Condition& requirement, const Sizes& sizes) const {
        try {
            return holds(requirement, sizes);
        } catch (const Error&) {
            return false;
        }
    }

    [[nodiscard]] bool covers_all_sizes() const {
        const Sizes& last = runs_.back().sizes;
        return std::equal(last.begin(), last.end(), answer_.symbols.begin(),
                          [](const auto& size, const Symbol& symbol) { return size.second == symbol.greatest; });
    }

    const CheckResult& answer_;
    const Model& model_;
    const std::vector<Run>& runs_;
    std::vector<std::string> faults_;
};

}  // namespace

Run run_at(const Model& model, const Sizes& sizes) {
    using Kind = core::Constraint::Kind;
    Options options;
    for (const auto& [name, size] : sizes) options.ranges.push_back({name, size, size});
    Analysis analysis(model, options);
    core::AnalysisContext& context = core::Access::state(analysis).context;
    context.run_rules();
    for (const core::Constraint& said : context.engine().log().constraints()) {
        if (said.kind == Kind::required && said.condition.is_false()) return {sizes, End::fails, said.position};
        if (said.kind == Kind::required || said.kind == Kind::exact) return {sizes, End::undecided};
    }
    return {sizes};
}

std::vector<Run> run_at_all(const Model& model, const std::vector<Symbol>& symbols, std::int64_t greatest) {
    Sizes sizes;
    for (const Symbol& symbol : symbols) sizes.emplace_back(symbol.name, symbol.least);
    std::vector<Run> runs;
    while (true) {
        runs.push_back(run_at(model, sizes));
        std::size_t place = sizes.size();
        for (; place > 0 && sizes[place - 1].second >= std::min(greatest, symbols[place - 1].greatest); --place) {
            sizes[place - 1].second = symbols[place - 1].least;
        }
        if (place == 0) return runs;
        ++sizes[place - 1].second;
    }
}

std::vector<std::string> faults_of(const CheckResult& answer, const Model& model, const std::vector<Run>& runs) {
    try {
        return Comparison(answer, model, runs).faults();
    } catch (const Error& error) {
        return {std::string("the answer can't be evaluated: ") + error.what()};
    }
}

}  // namespace shapeproof::testing
