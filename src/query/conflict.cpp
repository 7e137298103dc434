#include "query/conflict.h"

#include <algorithm>

#include "solver/minimal_conflict.h"

namespace shapeproof::core {
namespace {

constexpr std::size_t most_conflicts = 20;

std::vector<ConflictMember> items_of(const Assumptions& assumptions, Engine& engine) {
    std::vector<ConflictMember> items;
    for (const Assumption& assumption : assumptions.all()) items.push_back({assumption.condition, &assumption});
    for (const Constraint* constraint : engine.log().on_sizes())
        items.push_back({constraint->condition, nullptr, constraint});
    return items;
}

/// By top-level position: whether the node uses a result of the one at `first`, directly or not.
std::vector<char> downstream_of(const Graph& graph, std::size_t first) {
    const std::vector<NodeId>& nodes = graph.blocks[0].nodes;
    std::vector<char> reached(nodes.size());
    std::vector<char> tainted(graph.values.size());
    for (std::size_t position = first; position < nodes.size(); ++position) {
        const Node& node = graph.nodes[nodes[position]];
        const auto is_tainted = [&](ValueId value) { return value != absent && tainted[value] != 0; };
        if (position != first && std::none_of(node.inputs.begin(), node.inputs.end(), is_tainted)) continue;
        reached[position] = 1;
        for (const ValueId output : node.outputs) {
            if (output != absent) tainted[output] = 1;
        }
    }
    return reached;
}

class ConflictFinder {
public:
    ConflictFinder(std::vector<ConflictMember> items, Solver& solver) : items_(std::move(items)), solver_(solver) {}

    /// The conflict that ends earliest, as far as cheap reasoning tells; empty if none is found.
    Conflict next() {
        const Subset open = unsettled();
        for (const Group& group : independent_groups(conditions_of(open))) {
            Subset members;
            for (const std::size_t member : group.members) members.push_back(open[member]);
            if (!impossible(members)) continue;
            Conflict conflict;
            for (const std::size_t i : minimal_conflict(group.conditions, solver_))
                conflict.push_back(items_[members[i]]);
            return conflict;
        }
        return {};
    }

    /// Forgets the conflict's requirements, and those that depend on the results of its last node.
    void set_aside(const Conflict& conflict, const Graph& graph) {
        const std::vector<char> follow_on = downstream_of(graph, conflict.back().constraint->position);
        std::erase_if(items_, [&](const ConflictMember& item) {
            const auto same = [&](const ConflictMember& member) { return member.constraint == item.constraint; };
            return item.constraint != nullptr &&
                   (follow_on[item.constraint->position] != 0 || std::any_of(conflict.begin(), conflict.end(), same));
        });
    }

private:
    [[nodiscard]] Conds conditions_of(const Subset& subset) const {
        Conds conditions;
        for (const std::size_t i : subset) conditions.push_back(items_[i].condition);
        return conditions;
    }

    bool impossible(const Subset& subset) { return solver_.any(conditions_of(subset)).impossible(); }

    /// The items that earlier ones don't imply, up to the first that they contradict.
    Subset unsettled() {
        const Facts::Scope scope(facts_);
        Subset open;
        for (std::size_t i = 0; i < items_.size(); ++i) {
            if (facts_.simplify(items_[i].condition).is_true()) continue;
            open.push_back(i);
            if (!facts_.assume(items_[i].condition)) break;
        }
        return open;
    }

    std::vector<ConflictMember> items_;
    Solver& solver_;
    Facts facts_;
};

}  // namespace

std::vector<Conflict> conflicts_of(AnalysisContext& context) {
    std::vector<Conflict> conflicts;
    ConflictFinder finder(items_of(context.assumptions(), context.update_unsimplified()), context.oracle().solver());
    while (conflicts.size() < most_conflicts) {
        Conflict conflict = finder.next();
        if (conflict.empty() || conflict.back().constraint == nullptr) break;
        finder.set_aside(conflict, context.graph());
        conflicts.push_back(std::move(conflict));
    }
    if (conflicts.empty()) {
        // Some rule needed an earlier requirement to go on. Any of those up to the failure may then be a cause.
        std::vector<ConflictMember> all = items_of(context.assumptions(), context.engine());
        const auto failing =
            std::find_if(all.begin(), all.end(), [](const ConflictMember& item) { return item.condition.is_false(); });
        if (failing != all.end()) all.erase(failing + 1, all.end());
        std::erase_if(all, [](const ConflictMember& item) { return item.condition.is_true(); });
        conflicts.push_back(all);
    }
    std::stable_sort(conflicts.begin(), conflicts.end(),
                     [](const auto& a, const auto& b) { return a.back().constraint < b.back().constraint; });

    return conflicts;
}

}  // namespace shapeproof::core
