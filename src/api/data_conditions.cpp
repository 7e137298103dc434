#include "api/data_conditions.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "api/wording.h"
#include "diagnose/breaking_contents.h"
#include "dim/symbols.h"

namespace shapeproof::core {
namespace {

/// What keeps a condition from being decided: it is on indices, on sizes, or on other contents.
enum class Subject : std::uint8_t { element, size, contents };

Subject subject_of(Engine& engine, const Constraint& constraint) {
    if (constraint.kind == Constraint::Kind::contents) return Subject::contents;
    return checked_element(engine, constraint) != nullptr ? Subject::element : Subject::size;
}

/// Empty unless it is a plain limit on how many elements a mask or a node keeps.
std::string words_for_count(Engine& engine, Cond condition) {
    const Atom* count = summary_of(condition).sole_symbol;
    const Formula* formula = condition.formula();
    if (count == nullptr || !formula->is_literal() || formula->kind == Formula::Kind::outside ||
        !formula->dim().is(count->self))
        return {};
    const Interval wanted = formula->interval;
    const bool has_least = wanted.lo > 0;
    const bool has_most = wanted.hi < count->range.hi;
    std::string limit = fmt::format("{} to {}", wanted.lo, wanted.hi);
    if (has_least != has_most)
        limit = has_least ? fmt::format("at least {}", wanted.lo) : fmt::format("at most {}", wanted.hi);
    if (std::max<Int>(wanted.lo, 0) == wanted.hi) limit = fmt::format("exactly {}", wanted.hi);
    if (const ValueId mask = counted_value(engine, *count); mask != absent) {
        const bool is_boolean = engine.stored(mask).tensor.type == ElementType::boolean;
        return fmt::format("{} of the elements of {} must be {}", limit, engine.graph().values[mask].name,
                           is_boolean ? "true" : "nonzero");
    }
    const std::optional<Int> axis = sized_axis(engine, *count);
    if (!axis) return {};
    return fmt::format("the size of axis {} after {} must be {}", *axis,
                       engine.graph().label(engine.origin_of(*count).node), limit);
}

/// `input` is empty unless the condition is on each element of that input.
std::string summary_for(Engine& engine, const Constraint& constraint, const std::string& message,
                        std::string_view input) {
    if (checked_element(engine, constraint) == nullptr) {
        const std::string count = words_for_count(engine, constraint.condition);
        return count.empty() ? message : count;
    }
    std::string demand = message.substr(0, message.rfind(", but"));
    const std::size_t verb = demand.find(" must lie in ");
    if (input.empty() || verb == std::string::npos) return demand;
    return fmt::format("every element of {}{}", input, demand.substr(verb));
}

BreakingInputs word_inputs(Engine& engine, const BreakingContents& found) {
    BreakingInputs inputs{sizes_at(engine.symbols().inputs(), found.sizes)};
    for (const auto& [input, number] : found.fills)
        inputs.contents.emplace_back(input_name(engine.graph(), input), number);
    return inputs;
}

/// A condition, and those that are told with it.
struct ConditionGroup {
    DataCondition told;
    Subject subject = Subject::element;
    /// Places among the graph's inputs, in order.
    std::vector<std::size_t> inputs;
    bool is_on_input = false;
};

bool repeats(const ConditionGroup& a, const ConditionGroup& b) {
    if (a.told.summary != b.told.summary || a.told.is_branch_limit != b.told.is_branch_limit) return false;
    return (a.is_on_input && b.is_on_input) ||
           (a.told.broken_by && b.told.broken_by && a.told.broken_by->contents == b.told.broken_by->contents);
}

/// Neither is decided, and both are on the same kind of thing. The deeper one may depend on further inputs.
bool are_open_alike(const ConditionGroup& a, const ConditionGroup& b) {
    const auto is_open = [](const ConditionGroup& group) {
        return !group.told.broken_by && !group.is_on_input && !group.told.is_branch_limit;
    };
    return is_open(a) && is_open(b) && a.subject == b.subject && a.inputs.empty() == b.inputs.empty() &&
           (std::ranges::includes(a.inputs, b.inputs) || std::ranges::includes(b.inputs, a.inputs));
}

void add_to(std::vector<ConditionGroup>& groups, ConditionGroup next) {
    const auto group = std::ranges::find_if(
        groups, [&](const ConditionGroup& other) { return repeats(next, other) || are_open_alike(next, other); });
    if (group == groups.end()) return groups.push_back(std::move(next));
    group->told.same_cause.push_back(std::move(next.told.requirement));
    std::vector<std::size_t> inputs;
    std::ranges::set_union(group->inputs, next.inputs, std::back_inserter(inputs));
    group->inputs = std::move(inputs);
}

}  // namespace

std::vector<DataCondition> word_data_conditions(Engine& engine, const std::vector<OpenDataCondition>& open,
                                                Printer& printer) {
    std::vector<DataCondition> all;
    for (const auto& [constraint, broken_at] : open) {
        DataCondition& told = all.emplace_back(DataCondition{in_words(engine.graph(), *constraint, printer)});
        if (constraint->kind == Constraint::Kind::contents) told.requirement.condition.clear();
        if (broken_at) told.broken_at = sizes_at(symbols_in({constraint->condition}, true), *broken_at);
    }
    return all;
}

void decide_data_conditions(Oracle& oracle, const std::vector<OpenDataCondition>& open,
                            std::vector<DataCondition>& told) {
    Engine& engine = oracle.engine();
    const Graph& graph = engine.graph();
    BreakingContentsSearch search(oracle);
    std::vector<ConditionGroup> groups;
    for (std::size_t i = 0; i < open.size(); ++i) {
        const Constraint& constraint = *open[i].constraint;
        const DataSources sources = data_sources_of(engine, constraint);
        ConditionGroup next{std::move(told[i]), subject_of(engine, constraint), sources.inputs};
        const auto is_sibling = [&](const OpenDataCondition& other) {
            return other.constraint->node == constraint.node && checked_element(engine, *other.constraint) != nullptr;
        };
        next.is_on_input =
            next.subject == Subject::element && sources.is_copy && std::ranges::count_if(open, is_sibling) == 1;
        next.told.summary = summary_for(engine, constraint, next.told.requirement.message,
                                        next.is_on_input ? input_name(graph, sources.inputs[0]) : "");
        const auto is_repeated = [&](const ConditionGroup& group) { return repeats(next, group); };
        if (std::ranges::none_of(groups, is_repeated)) {
            if (const std::optional<BreakingContents> found = search.find(open[i], sources))
                next.told.broken_by = word_inputs(engine, *found);
        }
        add_to(groups, std::move(next));
    }
    told.clear();
    for (ConditionGroup& group : groups) {
        for (const std::size_t input : group.inputs) group.told.inputs.emplace_back(input_name(graph, input));
        told.push_back(std::move(group.told));
    }
}

}  // namespace shapeproof::core
