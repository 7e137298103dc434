#include "diagnose/breaking_contents.h"

#include <algorithm>

#include "dim/symbols.h"
#include "dim/syntax/print.h"

namespace shapeproof::core {
namespace {

/// Contents are followed through index arithmetic and masks, but not through a network's layers.
constexpr std::size_t furthest_source = 64;
constexpr std::size_t most_filled_inputs = 4;
constexpr std::size_t spare_trial_nodes = 2000;

/// Ends a trial.
struct TrialIsOver {};

/// Whether what a node said in a trial is that constraint again.
bool repeats(const Constraint& said, const Constraint& constraint) {
    if (said.node != constraint.node) return false;
    // Once the contents are known, a rule says in other words what it needs of them.
    if (constraint.kind == Constraint::Kind::contents) return true;
    const auto agrees = [](Dim now, Dim before) { return !before.is_constant() || now.is(before); };
    return said.text.starts_with(constraint.text) && std::ranges::equal(said.shown, constraint.shown, agrees);
}

}  // namespace

BreakingContentsSearch::BreakingContentsSearch(Oracle& oracle)
    : oracle_(oracle), engine_(oracle.engine()), nodes_left_(oracle.graph().nodes.size() + spare_trial_nodes) {}

Ints BreakingContentsSearch::numbers_to_try(std::size_t input, const Ints& suggested) const {
    const Tensor& tensor = engine_.symbols().input_tensors()[static_cast<Int>(input)];
    const bool is_given = engine_.symbols().has_given_contents(std::string(input_name(oracle_.graph(), input)));
    if (is_given || tensor.kind != ValueKind::tensor || !tensor.ranked) return {};
    if (is_float(tensor.type)) return bit_width(tensor.type) >= 16 ? Ints{0, 1, -1, 256} : Ints{};
    if (!is_integer(tensor.type) && tensor.type != ElementType::boolean) return {};
    const Interval values = values_of_type(tensor.type);
    constexpr Int huge = Int{1} << 30;
    Ints numbers;
    for (const Int number : joined(suggested, Ints{0, 1, std::min(huge, values.hi), -1})) {
        if (values.contains(number) && std::ranges::count(numbers, number) == 0) numbers.push_back(number);
    }
    return numbers;
}

std::vector<BreakingContents::Fills> BreakingContentsSearch::trials_for(const OpenDataCondition& open,
                                                                        const DataSources& sources) const {
    const Cond condition = open.constraint->condition;
    const Evaluator broken(open.broken_at ? *open.broken_at : oracle_.solver().any({!condition}, Effort::quick).point);
    // Inputs that choose a branch get the values that lead to the node.
    Fills choices;
    Ints suggested;
    for (const Atom* symbol : symbols_in({condition})) {
        if (const std::optional<std::size_t> input = engine_.symbols().choosing_input(*symbol)) {
            choices[*input] = broken.get(*symbol);
        } else if (symbol->symbol_kind == SymbolKind::data && suggested.size() < 2 &&
                   counted_value(engine_, *symbol) == absent) {
            suggested.push_back(broken.get(*symbol));
        }
    }
    std::vector<std::size_t> inputs = sources.inputs;
    std::erase_if(inputs,
                  [&](std::size_t input) { return choices.contains(input) || numbers_to_try(input, {}).empty(); });
    std::vector<Fills> trials;
    if (!choices.empty()) trials.push_back(choices);
    if (sources.distance > furthest_source || inputs.size() > most_filled_inputs) return trials;

    // First each input by itself, and then beside others that hold ones or zeros.
    for (const std::optional<Int> others : {std::optional<Int>(), std::optional<Int>(1), std::optional<Int>(0)}) {
        for (const std::size_t input : inputs) {
            for (const Int number : numbers_to_try(input, suggested)) {
                Fills fills = choices;
                for (const std::size_t other : others ? inputs : std::vector<std::size_t>()) fills[other] = *others;
                fills[input] = number;
                if (std::ranges::find(trials, fills) == trials.end()) trials.push_back(std::move(fills));
            }
        }
    }
    return trials;
}

std::optional<Point> BreakingContentsSearch::failing_sizes_in(Engine& trial, const Constraint& constraint) {
    Conds given = oracle_.size_conditions();
    for (const Constraint* said : trial.log().on_sizes()) {
        if (repeats(*said, constraint)) {
            const Point& least = oracle_.witness().point;
            const Conds failing = joined(given, Conds{!said->condition});
            if (Evaluator(least).holds(failing)) return least;
            if (Solution sizes = oracle_.solver().any(failing, Effort::quick); sizes.found())
                return std::move(sizes.point);
        }
        // No run gets past that one to break ours.
        if (said->condition.is_false()) break;
        given.push_back(said->condition);
    }
    return std::nullopt;
}

std::optional<Point> BreakingContentsSearch::failing_sizes(const Constraint& constraint, const Fills& fills) {
    SymbolTable& symbols = engine_.symbols();
    const TemporarySymbols temporary(symbols);
    List<Tensor> inputs = symbols.input_tensors();
    for (const auto& [input, number] : fills)
        give_contents(inputs[static_cast<Int>(input)], {}, {GivenContents::Kind::filled, {number_term(number)}},
                      symbols);

    EngineSettings settings = engine_.settings();
    Engine trial(oracle_.graph(), symbols, settings, engine_.budget(), Simplification::by_earlier_requirements);
    settings.filter = [&](ValueId, const Tensor&) -> std::optional<Tensor> {
        if (nodes_left_ == 0 || trial.position() > constraint.position) throw TrialIsOver{};
        --nodes_left_;
        return std::nullopt;
    };
    trial.bind_inputs(inputs);
    trial.facts().assume(oracle_.assumptions().conditions());
    try {
        trial.advance();
    } catch (const TrialIsOver&) {
        return failing_sizes_in(trial, constraint);
    }
    return failing_sizes_in(trial, constraint);
}

std::optional<BreakingContents> BreakingContentsSearch::find(const OpenDataCondition& open,
                                                             const DataSources& sources) {
    // Contents that break an assumption about the data are beside the point.
    if (oracle_.assumptions().has_any_on_data() || !oracle_.witness().found()) return std::nullopt;
    try {
        for (Fills& fills : trials_for(open, sources)) {
            if (nodes_left_ <= open.constraint->position || engine_.budget().spent()) break;
            if (std::optional<Point> sizes = failing_sizes(*open.constraint, fills))
                return BreakingContents{std::move(fills), std::move(*sizes)};
        }
    } catch (const Undecided&) {
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace shapeproof::core
