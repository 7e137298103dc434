#include "diagnose/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "diagnose/probe.h"
#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

using Kind = Obligation::Kind;

template <class Expression>
std::optional<std::string> text_if_short(Expression expression) {
    constexpr int deepest = 12;
    constexpr int most_terms = 40;
    if (contents_of(expression).depth > deepest) return std::nullopt;
    const TermPtr term = Printer(Printer::LongParts::repeated).term(expression);
    return term->size <= most_terms ? std::optional(to_text(*term)) : std::nullopt;
}

std::vector<Finding> dead_branches(Session& session, ValidRuns& runs) {
    struct Entries {
        const Obligation* first = nullptr;
        std::map<BlockId, Conds> skipped_where;
    };
    std::map<std::pair<std::size_t, NodeId>, Entries> nodes;
    for (const Obligation& obligation : session.engine().ledger().obligations()) {
        if (obligation.kind != Kind::skipped) continue;
        Entries& entries = nodes[{obligation.position, obligation.node}];
        if (entries.first == nullptr) entries.first = &obligation;
        entries.skipped_where[obligation.block].push_back(obligation.condition);
    }
    std::vector<Finding> found;
    for (auto& [key, entries] : nodes) {
        if (found.size() >= most_findings_of_a_kind) break;
        const Node& node = session.graph().nodes[entries.first->node];
        if (blocks_of(node).size() != 2) continue;
        std::vector<std::string_view> dead;
        for (const Attribute& attribute : node.attributes) {
            if (attribute.kind != Attribute::Kind::block) continue;
            const Conds& skipped = entries.skipped_where[attribute.as<BlockId>()[0]];
            if (std::all_of(skipped.begin(), skipped.end(), [&](Cond where) { return runs.always(where); }))
                dead.push_back(attribute.name);
        }
        // With both dead, the node itself lies in a dead branch.
        if (dead.size() != 1) continue;
        const Place place = place_of(session.graph(), *entries.first);
        found.push_back({Finding::Kind::dead_branch, place,
                         fmt::format("no run that succeeds takes the {} of {}", dead[0], place.node),
                         "put the other branch in the node's place, or mend the condition if both were meant to run"});
    }
    return found;
}

std::string fix_for(Session& session, ValidRuns& runs, const Obligation& obligation) {
    const std::optional<std::string> wanted = short_text(session.engine().facts().readable(obligation.condition));
    const bool is_advice = obligation.kind == Kind::advised;
    if (obligation.condition.is_false())
        return is_advice ? "check that the runtime that you deploy on supports this" : "make the node's inputs agree";
    if (!wanted || !runs.evidently_where(obligation.condition)) return "refuse such sizes before the model runs";
    return "refuse sizes unless " + *wanted + (is_advice ? "" : "; the runtime won't");
}

Ints indices_of(const Symbols& symbols) {
    Ints indices;
    for (const Atom* symbol : symbols) indices.push_back(symbol->index);
    return indices;
}

/// For the obligations of that kind which some valid sizes don't meet.
std::vector<Finding> unmet(Session& session, ValidRuns& runs, Kind kind) {
    constexpr std::size_t most_tried = 64;
    std::vector<Finding> found;
    std::size_t tried = 0;
    Facts& facts = session.engine().facts();
    // One that follows from those reported is the same mistake again.
    Facts reported;
    std::set<std::pair<Ints, Point>> shown;
    for (const Obligation& obligation : session.engine().ledger().obligations()) {
        if (obligation.kind != kind || !contents_of(obligation.condition).inputs_only()) continue;
        const Cond open = facts.simplify(obligation.condition);
        if (open.is_true() || reported.simplify(open).is_true()) continue;
        if (found.size() >= most_findings_of_a_kind || ++tried > most_tried) break;
        const std::optional<Point> point =
            kind == Kind::intended ? runs.evidently_where(!obligation.condition) : runs.where(!obligation.condition);
        if (!point) continue;
        // So is one on the same symbols that shows at the same sizes.
        if (!open.is_false() && !shown.emplace(indices_of(symbols_in({open})), *point).second) continue;
        Printer printer;
        const Requirement told = in_words_at(session.graph(), obligation, *point, printer);
        const auto same = [&](const Finding& other) { return other.message.ends_with(": " + told.message); };
        if (open.is_false() && std::any_of(found.begin(), found.end(), same)) continue;
        const char* opening = kind == Kind::intended ? "some sizes run only by accident at " : "take care at ";
        found.push_back({.kind = kind == Kind::intended ? Finding::Kind::accident : Finding::Kind::advice,
                         .place = told.place,
                         .message = opening + told.place.node + ": " + told.message,
                         .fix = fix_for(session, runs, obligation),
                         .example = sizes_at(session.symbols().inputs(), *point)});
        const Facts::Mark before = reported.mark();
        if (!reported.assume(open)) reported.restore(before);
    }
    return found;
}

}  // namespace

std::optional<std::string> short_text(Dim dim) { return text_if_short(dim); }
std::optional<std::string> short_text(Cond condition) { return text_if_short(condition); }

std::vector<Finding> findings(Session& session, Verdict verdict) {
    if (verdict == Verdict::never || session.budget().spent() || !session.witness().found()) return {};
    ValidRuns runs(session);
    std::vector<Finding> all;
    const auto add = [&](auto find) {
        try {
            for (Finding& finding : find()) all.push_back(std::move(finding));
        } catch (const Undecided&) {
            return;  // A finding that passes a limit is not worth the verdict.
        }
    };
    const bool decided = verdict != Verdict::unknown;
    add([&] { return lost_freedoms(session, runs); });
    add([&] { return wrong_declarations(session, runs, decided); });
    if (!decided) return all;
    // Where the user has fixed every size, it is no news that only one branch runs.
    const Symbols& inputs = session.symbols().inputs();
    if (inputs.empty() || std::any_of(inputs.begin(), inputs.end(), [](const Atom* s) { return !s->range.is_point(); }))
        add([&] { return dead_branches(session, runs); });
    add([&] { return unmet(session, runs, Kind::intended); });
    add([&] { return unmet(session, runs, Kind::advised); });
    return all;
}

}  // namespace shapeproof::core
