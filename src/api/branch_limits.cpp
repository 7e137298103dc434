#include "api/branch_limits.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/wording.h"

namespace shapeproof::core {
namespace {

/// A flag stands alone, as in `not use_cache`.
std::string word_choice(Engine& engine, Cond part, Printer& printer) {
    const Atom* flag = summary_of(part).sole_symbol;
    if (flag == nullptr || flag->range != Interval{0, 1}) {
        const std::string text = printer.text(part);
        return part.formula()->kind == Formula::Kind::any ? "(" + text + ")" : text;
    }
    const Graph& graph = engine.graph();
    const NodeId branch = engine.origin_of(*flag).node;
    const std::string_view name = branch == absent ? flag->name : graph.values[graph.nodes[branch].inputs[0]].name;
    return (substitute(part, flag->self, 1).is_true() ? "" : "not ") + std::string(name);
}

BranchLimit word_branch_limit(Engine& engine, const OpenBranchLimit& limit, Printer& printer) {
    std::vector<std::string> choices;
    for (const Cond part : conjuncts_of(limit.when)) choices.push_back(word_choice(engine, part, printer));
    BranchLimit told{fmt::format("{}", fmt::join(choices, " and "))};
    std::vector<TermPtr> clauses;
    for (const SummaryClause& clause : limit.clauses) {
        clauses.push_back(clause.term ? clause.term : printer.term(clause.condition));
        for (const std::size_t source : clause.sources) {
            Place place = place_of(engine.graph(), *limit.requirements[source]);
            if (std::ranges::find(told.needed_by, place.node, &Place::node) == told.needed_by.end())
                told.needed_by.push_back(std::move(place));
        }
    }
    told.condition = to_text(*(clauses.size() == 1 ? clauses[0] : make_term(Term::Kind::all, clauses)));
    if (limit.broken_at) told.broken_at = sizes_at(engine.symbols().inputs(), *limit.broken_at);
    return told;
}

/// Whether the limits say all that the requirement does.
bool is_said_by_limits(const Constraint& requirement, const std::vector<OpenBranchLimit>& limits) {
    return std::ranges::any_of(limits, [&](const OpenBranchLimit& limit) {
        const auto is_said = [&](const Atom* symbol) {
            return symbol->symbol_kind == SymbolKind::input ||
                   (mentions(limit.when, *symbol) &&
                    std::ranges::none_of(requirement.shown, [&](Dim dim) { return mentions(dim, *symbol); }));
        };
        return std::ranges::find(limit.requirements, &requirement) != limit.requirements.end() &&
               std::ranges::all_of(symbols_in({requirement.condition}), is_said);
    });
}

Unknown word_contents_doubt(Engine& engine, const ContentsDoubt& doubt) {
    std::vector<std::string> sizes;
    for (const auto& [name, size] : sizes_at(engine.symbols().inputs(), doubt.sizes))
        sizes.push_back(fmt::format("{}={}", name, size));
    const std::string at = sizes.empty() ? "its fixed sizes" : fmt::format("{}", fmt::join(sizes, " "));
    return {place_of(engine.graph(), *doubt.requirement),
            doubt.kind == ContentsDoubt::Kind::none_run
                ? "no tensor contents let the graph run at " + at + ", and the sizes at which some do are not known"
                : "the graph runs at " + at + " only if contents steer several branches, whose conditions may be tied"};
}

}  // namespace

void word_branch_limits(Engine& engine, const SizeVerdict& found, Printer& printer, CheckResult& result) {
    for (const OpenBranchLimit& limit : found.branch_limits)
        result.branch_limits.push_back(word_branch_limit(engine, limit, printer));
    for (std::size_t i = 0; i < found.data_conditions.size(); ++i) {
        result.data_conditions[i].is_branch_limit =
            is_said_by_limits(*found.data_conditions[i].constraint, found.branch_limits);
    }
    if (found.contents_doubt) result.unknown.push_back(word_contents_doubt(engine, *found.contents_doubt));
}

}  // namespace shapeproof::core
