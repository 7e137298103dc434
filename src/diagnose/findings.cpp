#include "diagnose/findings.h"

#include <algorithm>
#include <set>

#include "graph/dependencies.h"
#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

using Kind = Constraint::Kind;

/// Then the user has asked for one branch.
bool is_chosen_by_given_value(Oracle& oracle, const Node& node) {
    const Graph& graph = oracle.graph();
    std::vector<ValueId> given;
    for (std::size_t i = 0; i < graph.blocks[0].inputs.size(); ++i) {
        if (oracle.engine().symbols().has_given_contents(std::string(input_name(graph, i))))
            given.push_back(graph.blocks[0].inputs[i]);
    }
    if (given.empty() || !is_branch(node)) return false;
    const NodeId producer = graph.values[node.inputs[0]].producer;
    const std::vector<ValueId> behind =
        producer != absent ? values_before(graph, {producer}) : std::vector{node.inputs[0]};
    return std::ranges::find_first_of(behind, given) != behind.end();
}

std::vector<DeadBranch> dead_branches(Oracle& oracle, Quota& quota) {
    struct Entries {
        const Constraint* first = nullptr;
        std::map<BlockId, Conds> skipped_where;
    };
    std::map<std::pair<std::size_t, NodeId>, Entries> nodes;
    for (const Constraint& constraint : oracle.engine().log().constraints()) {
        if (constraint.kind != Kind::skipped) continue;
        Entries& entries = nodes[{constraint.position, constraint.node}];
        if (entries.first == nullptr) entries.first = &constraint;
        entries.skipped_where[constraint.block].push_back(constraint.condition);
    }
    std::vector<DeadBranch> found;
    for (auto& [key, entries] : nodes) {
        if (found.size() >= most_findings_of_a_kind) break;
        const Node& node = oracle.graph().nodes[entries.first->node];
        if (blocks_of(node).size() != 2) continue;
        std::vector<std::string_view> dead;
        for (const Attribute& attribute : node.attributes) {
            if (attribute.kind != Attribute::Kind::block) continue;
            const Conds& skipped = entries.skipped_where[attribute.as<BlockId>()[0]];
            if (std::all_of(skipped.begin(), skipped.end(), [&](Cond where) { return oracle.holds(where, quota); }))
                dead.push_back(attribute.name);
        }
        // With both dead, the node itself lies in a dead branch.
        if (dead.size() != 1 || is_chosen_by_given_value(oracle, node)) continue;
        found.push_back({entries.first, dead[0]});
    }
    return found;
}

Ints indices_of(const Symbols& symbols) {
    Ints indices;
    for (const Atom* symbol : symbols) indices.push_back(symbol->index);
    return indices;
}

/// Whether the two would be told in the same words.
bool read_alike(const Warning& a, const Warning& b) {
    Evaluator at_a(a.example);
    Evaluator at_b(b.example);
    const auto same = [&](Dim x, Dim y) { return at_a.value(x) == at_b.value(y); };
    return a.constraint->text == b.constraint->text &&
           std::ranges::equal(a.constraint->shown, b.constraint->shown, same);
}

/// Advice to refuse some sizes must leave none that fail.
void find_safe_sizes(Oracle& oracle, Warning& warning, bool may_summarise, std::size_t work_limit) {
    constexpr std::size_t most_symbols = 64;
    const Cond condition = warning.constraint->condition;
    const std::optional<Point> safe = oracle.pool().sample_where(condition);
    warning.is_avoidable = safe.has_value();
    const Conds& assumed = oracle.assumptions().conditions();
    const Conds needed = conditions_of(oracle.engine().log().on_sizes());
    if (!safe || oracle.solver().work() >= work_limit || symbols_in(needed).size() > most_symbols) return;
    const Conds failing{oracle.engine().facts().readable(condition), !all_of(needed)};
    warning.is_enough = oracle.solver().any(joined(assumed, failing), Effort::quick).impossible();
    if (!warning.is_enough && may_summarise)
        warning.safe_sizes = summarise(assumed, joined(needed, Conds{condition}), *safe, oracle.solver());
}

/// For the accidents, or else for the other warnings, that some valid sizes meet with.
std::vector<Warning> warnings(Oracle& oracle, Quota& quota, bool accidents) {
    constexpr std::size_t most_tried = 64;
    constexpr std::size_t most_summarised = 3;
    const std::size_t work_limit = oracle.solver().work() + quotas::findings.work;
    std::vector<Warning> found;
    std::size_t tried = 0;
    Facts& facts = oracle.engine().facts();
    // One that follows from those reported is the same mistake again.
    Facts reported;
    std::set<std::pair<Ints, Point>> shown;
    for (const Constraint& constraint : oracle.engine().log().constraints()) {
        const bool is_wanted = accidents ? constraint.kind == Kind::accident_warning
                                         : constraint.kind == Kind::warning || constraint.kind == Kind::on_loading;
        if (!is_wanted || !summary_of(constraint.condition).inputs_only()) continue;
        const Cond open = facts.simplify(constraint.condition);
        if (open.is_true() || reported.simplify(open).is_true()) continue;
        // And so is one that a node repeats on a later trip of a loop.
        const auto repeats = [&](const Warning& earlier) {
            const Constraint& said = *earlier.constraint;
            return said.node == constraint.node && said.text == constraint.text &&
                   std::ranges::count(oracle.graph().blocks[0].nodes, said.node) == 0;
        };
        if (std::ranges::any_of(found, repeats)) continue;
        if (found.size() >= most_findings_of_a_kind || ++tried > most_tried) break;
        std::optional<Point> point = oracle.pool().sample_where(!constraint.condition);
        if (!point && !accidents) {
            if (Solution example = oracle.find_violation(constraint.condition, quota); example.found())
                point = std::move(example.point);
        }
        if (!point) continue;
        // So is one on the same symbols that shows at the same sizes.
        if (!open.is_false() && !shown.emplace(indices_of(symbols_in({open})), *point).second) continue;
        Warning warning{&constraint, *point};
        if (open.is_false() &&
            std::ranges::any_of(found, [&](const Warning& other) { return read_alike(warning, other); }))
            continue;
        find_safe_sizes(oracle, warning, found.size() < most_summarised, work_limit);
        found.push_back(std::move(warning));
        const Facts::Mark before = reported.mark();
        if (!reported.assume(open)) reported.restore(before);
    }
    return found;
}

}  // namespace

Findings find_mistakes(Oracle& oracle, bool decided) {
    Findings all;
    if (oracle.engine().budget().spent() || !oracle.witness().found()) return all;
    Quota quota = quotas::findings;
    const auto attempt = [](auto find) {
        try {
            find();
        } catch (const Undecided&) {
            return;  // A finding that passes a limit is not worth the verdict.
        }
    };
    attempt([&] { find_pinned_dims(oracle, quota, all); });
    attempt([&] { all.declarations = wrong_declarations(oracle, quota, decided); });
    if (!decided) return all;
    // Where the user has fixed every size, it is no news that only one branch runs.
    const Symbols& inputs = oracle.inputs();
    if (inputs.empty() || std::ranges::any_of(inputs, [](const Atom* symbol) { return !symbol->range.is_point(); }))
        attempt([&] { all.dead_branches = dead_branches(oracle, quota); });
    attempt([&] { all.accidents = warnings(oracle, quota, true); });
    attempt([&] { all.advice = warnings(oracle, quota, false); });
    return all;
}

}  // namespace shapeproof::core
