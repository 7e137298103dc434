#include "diagnose/culprit.h"

#include <algorithm>

#include "diagnose/trace.h"
#include "dim/symbols.h"

namespace shapeproof::core {
namespace {

class Search {
public:
    Search(Oracle& oracle, Probe& probe, const Constraint& constraint, Dim pinned)
        : oracle_(oracle),
          probe_(probe),
          constraint_(constraint),
          symbols_(symbols_in(pinned)),
          at_witness_(oracle.witness().point),
          dynamic_{pinned} {
        for (const NumberRef& ref : probe.numbers_of(constraint.node)) {
            const Dim number = *probe.number(ref);
            if (number.is_constant()) fixed_.push_back(ref);
            const auto same = [&](Dim other) { return other.is(number); };
            if (is_about_pin(number) && std::none_of(dynamic_.begin(), dynamic_.end(), same))
                dynamic_.push_back(number);
        }
    }

    Culprit find() {
        for (const Dim dim : dynamic_) {
            const std::vector<NumberRef> alike = fixed_at_value_of(dim);
            for (const NumberRef& ref : alike) {
                if (frees({ref}, dim)) return {traced({ref}), dim};
            }
            // Such as the two states of an LSTM.
            for (const NumberRef& ref : alike) {
                std::vector<NumberRef> all = alike;
                std::erase_if(all, [&](const NumberRef& s) { return s.part != ref.part || s.index != ref.index; });
                if (all.size() > 1 && frees(all, dim)) return {traced(all), dim};
            }
        }
        std::vector<NumberRef> involved;
        for (const NumberRef& ref : fixed_) {
            if (is_weighed_against_pin(ref)) involved.push_back(ref);
        }
        return {traced(involved)};
    }

private:
    template <class Expression>
    [[nodiscard]] bool is_about_pin(Expression expression) const {
        return std::any_of(symbols_.begin(), symbols_.end(), [&](const Atom* s) { return mentions(expression, *s); });
    }

    std::vector<NumberRef> fixed_at_value_of(Dim dim) {
        std::vector<NumberRef> alike = fixed_;
        std::erase_if(alike,
                      [&](const NumberRef& s) { return at_witness_.value(dim) != Wide{probe_.number(s)->offset()}; });
        // A target shape is likelier to be frozen than an activation's axis.
        std::stable_partition(alike.begin(), alike.end(),
                              [](const NumberRef& s) { return s.part == NumberRef::Part::element; });
        return alike;
    }

    bool frees(const std::vector<NumberRef>& refs, Dim replacement) {
        const Probe::Outcome outcome = probe_.run(constraint_.node, refs, replacement);
        // Large sizes, so that a bare minimum such as "not empty" doesn't count.
        constexpr Int large = 5040;
        Evaluator elsewhere(at_witness_.point());
        for (const Atom* symbol : symbols_) elsewhere.set(*symbol, std::min(large, symbol->range.hi));
        const auto binds = [&](Cond condition) {
            return !at_witness_.holds(condition) || (is_about_pin(condition) && !elsewhere.holds(condition));
        };
        return !outcome.stopped && std::none_of(outcome.conditions.begin(), outcome.conditions.end(), binds);
    }

    bool is_weighed_against_pin(const NumberRef& ref) {
        // A -1 is no size, and an axis of 1 is there to broadcast.
        if (probe_.number(ref)->offset() < (ref.part == NumberRef::Part::axis ? 2 : 0)) return false;
        const Probe::Outcome outcome = probe_.run(constraint_.node, {ref}, probe_.marker().self);
        const auto& inputs = oracle_.graph().nodes[constraint_.node].inputs;
        const Tensor& tensor = oracle_.engine().stored(ref.value).tensor;
        const bool beside_pin =
            ref.part == NumberRef::Part::axis && inputs.size() > 1 &&
            std::any_of(tensor.dims.begin(), tensor.dims.end(), [&](Dim d) { return is_about_pin(d); });
        return !beside_pin && std::any_of(outcome.conditions.begin(), outcome.conditions.end(), [&](Cond condition) {
            const Conds parts = conjuncts_of(condition);
            return std::any_of(parts.begin(), parts.end(),
                               [&](Cond part) { return mentions(part, probe_.marker()) && is_about_pin(part); });
        });
    }

    std::vector<Culprit::Constant> traced(const std::vector<NumberRef>& refs) {
        constexpr std::size_t most_visits = 2000;
        constexpr std::size_t most_named = 4;
        Tracer tracer(oracle_.engine(), probe_, [](Dim dim) { return dim; });
        std::vector<Culprit::Constant> constants;
        for (const NumberRef& ref : refs) {
            if (constants.size() >= most_named) break;
            const std::vector<Tracer::Step> steps = tracer.trace(ref, most_visits);
            for (const Tracer::Step& step : steps) {
                const std::optional<Dim> number = probe_.number(step.ref);
                if (!step.from.empty() || !number || !number->is_constant() || constants.size() >= most_named) continue;
                if (std::ranges::find(constants, step.ref, &Culprit::Constant::place) == constants.end())
                    constants.push_back({step.ref, number->offset()});
            }
        }
        return constants;
    }

    Oracle& oracle_;
    Probe& probe_;
    const Constraint& constraint_;
    Symbols symbols_;
    Evaluator at_witness_;
    Shape dynamic_;
    std::vector<NumberRef> fixed_;
};

}  // namespace

Culprit culprit_of(Oracle& oracle, Probe& probe, const Constraint& constraint, Dim pinned) {
    return Search(oracle, probe, constraint, pinned).find();
}

}  // namespace shapeproof::core
