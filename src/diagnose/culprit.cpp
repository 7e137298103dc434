#include "diagnose/culprit.h"

#include <fmt/core.h>

#include <algorithm>

#include "diagnose/trace.h"

namespace shapeproof::core {
namespace {

class Search {
public:
    Search(Session& session, Probe& probe, const Obligation& obligation, Dim pinned)
        : session_(session),
          probe_(probe),
          obligation_(obligation),
          symbols_(symbols_in(pinned)),
          at_witness_(session.witness().point),
          dynamic_{pinned} {
        for (const Spot& spot : probe.numbers_of(obligation.node)) {
            const Dim number = *probe.number(spot);
            if (number.is_constant()) fixed_.push_back(spot);
            const auto same = [&](Dim other) { return other.is(number); };
            if (is_about_pin(number) && std::none_of(dynamic_.begin(), dynamic_.end(), same))
                dynamic_.push_back(number);
        }
    }

    Culprit find() {
        for (const Dim dim : dynamic_) {
            const std::vector<Spot> alike = fixed_at_value_of(dim);
            for (const Spot& spot : alike) {
                if (frees({spot}, dim)) return {described({spot}), dim};
            }
            // Such as the two states of an LSTM.
            for (const Spot& spot : alike) {
                std::vector<Spot> all = alike;
                std::erase_if(all, [&](const Spot& s) { return s.part != spot.part || s.index != spot.index; });
                if (all.size() > 1 && frees(all, dim)) return {described(all), dim};
            }
        }
        std::vector<Spot> involved;
        for (const Spot& spot : fixed_) {
            if (is_weighed_against_pin(spot)) involved.push_back(spot);
        }
        return {described(involved)};
    }

private:
    template <class Expression>
    [[nodiscard]] bool is_about_pin(Expression expression) const {
        return std::any_of(symbols_.begin(), symbols_.end(), [&](const Atom* s) { return mentions(expression, *s); });
    }

    std::vector<Spot> fixed_at_value_of(Dim dim) {
        std::vector<Spot> alike = fixed_;
        std::erase_if(alike, [&](const Spot& s) { return at_witness_.value(dim) != Wide{probe_.number(s)->offset()}; });
        // A target shape is likelier to be frozen than an activation's axis.
        std::stable_partition(alike.begin(), alike.end(), [](const Spot& s) { return s.part == Spot::Part::element; });
        return alike;
    }

    bool frees(const std::vector<Spot>& spots, Dim replacement) {
        const Probe::Outcome outcome = probe_.run(obligation_.node, spots, replacement);
        // Large sizes, so that a bare minimum such as "not empty" doesn't count.
        constexpr Int large = 5040;
        Evaluator elsewhere(at_witness_.point());
        for (const Atom* symbol : symbols_) elsewhere.set(*symbol, std::min(large, symbol->range.hi));
        const auto binds = [&](Cond condition) {
            return !at_witness_.holds(condition) || (is_about_pin(condition) && !elsewhere.holds(condition));
        };
        return !outcome.stopped && std::none_of(outcome.conditions.begin(), outcome.conditions.end(), binds);
    }

    bool is_weighed_against_pin(const Spot& spot) {
        // A -1 is no size, and an axis of 1 is there to broadcast.
        if (probe_.number(spot)->offset() < (spot.part == Spot::Part::axis ? 2 : 0)) return false;
        const Probe::Outcome outcome = probe_.run(obligation_.node, {spot}, probe_.marker().self);
        const auto& inputs = session_.graph().nodes[obligation_.node].inputs;
        const Tensor& tensor = session_.engine().stored(spot.value).tensor;
        const bool beside_pin =
            spot.part == Spot::Part::axis && inputs.size() > 1 &&
            std::any_of(tensor.dims.begin(), tensor.dims.end(), [&](Dim d) { return is_about_pin(d); });
        return !beside_pin && std::any_of(outcome.conditions.begin(), outcome.conditions.end(), [&](Cond condition) {
            const Conds parts = conjuncts_of(condition);
            return std::any_of(parts.begin(), parts.end(),
                               [&](Cond part) { return mentions(part, probe_.marker()) && is_about_pin(part); });
        });
    }

    std::string described(const Spot& spot, Dim number) const {
        const Graph& graph = session_.graph();
        const Value& value = graph.values[spot.value];
        const bool is_axis = spot.part == Spot::Part::axis;
        const std::string part =
            fmt::format("the {} at {} {} of", number.offset(), is_axis ? "axis" : "element", spot.index);
        if (value.producer == absent)
            return fmt::format("{} the {} {}", part, value.constant != nullptr ? "initializer" : "input", value.name);
        return fmt::format("{} {}, from the attributes of {}", part, value.name, graph.label(value.producer));
    }

    std::vector<std::string> described(const std::vector<Spot>& spots) {
        constexpr std::size_t most_visits = 2000;
        constexpr std::size_t most_named = 4;
        Tracer tracer(session_, probe_, [](Dim dim) { return dim; });
        std::vector<std::string> words;
        for (const Spot& spot : spots) {
            if (words.size() >= most_named) break;
            const std::vector<Tracer::Step> steps = tracer.trace(spot, most_visits);
            for (const Tracer::Step& step : steps) {
                const std::optional<Dim> number = probe_.number(step.spot);
                if (!step.from.empty() || !number || !number->is_constant() || words.size() >= most_named) continue;
                std::string text = described(step.spot, *number);
                if (std::find(words.begin(), words.end(), text) == words.end()) words.push_back(std::move(text));
            }
        }
        return words;
    }

    Session& session_;
    Probe& probe_;
    const Obligation& obligation_;
    Symbols symbols_;
    Evaluator at_witness_;
    Shape dynamic_;
    std::vector<Spot> fixed_;
};

}  // namespace

Culprit culprit_of(Session& session, Probe& probe, const Obligation& obligation, Dim pinned) {
    return Search(session, probe, obligation, pinned).find();
}

}  // namespace shapeproof::core
