#include "report/html/named_nodes.h"

#include <algorithm>
#include <span>

namespace shapeproof::report::html {
namespace {

template <class Item>
std::span<const Item> head_of(const std::vector<Item>& items, std::size_t most = most_items) {
    return std::span(items).first(std::min(items.size(), most));
}

class NodeNamer {
public:
    explicit NodeNamer(const Facts& facts) : facts_(facts) {}

    /// The first label stays, so the most telling must come first. Null for a place that is no node.
    NamedNode* add(const Place& place, Excerpt::Role role, std::string_view label, const Clash& clash) {
        // More would take Graphviz too long.
        constexpr std::size_t most_nodes = 400;
        if (!place.index || *place.index >= facts_.model.node_count()) return nullptr;
        if (nodes_.size() == most_nodes && !nodes_.contains(*place.index)) return nullptr;
        return &nodes_.try_emplace(*place.index, NamedNode{role, std::string(label), place, clash.operands})
                    .first->second;
    }

    NamedNode* add(const Place& place, std::string_view label, Excerpt::Role role = Excerpt::Role::named) {
        return add(place, role, label, clash_at(facts_.pass, place));
    }

    void add_failures() {
        constexpr Excerpt::Role failing = Excerpt::Role::failing;
        const CheckResult& result = facts_.on_sizes();
        for (const Refusal& refusal : head_of(facts_.result.refusals)) add(refusal.place, "refused", failing);
        if (result.counterexample) add(result.counterexample->failure.place, "fails at some sizes", failing);
        for (std::size_t i = 0; i < head_of(result.conflicts).size(); ++i) {
            const std::string label =
                result.conflicts.size() == 1 ? "in the conflict" : "in conflict " + std::to_string(i + 1);
            for (const Requirement& member : result.conflicts[i])
                add(member.place, failing, label, clash_in_conflict(facts_.pass, i, member.place));
        }
    }

    void add_remarks() {
        const CheckResult& result = facts_.on_sizes();
        for (const Finding& finding : head_of(facts_.diagnosis.findings)) {
            if (NamedNode* node = add(finding.place, "has a finding"))
                std::ranges::copy(finding.blamed_values, std::back_inserter(node->blamed_values));
        }
        for (const Clause& clause : head_of(result.clauses)) {
            for (const Place& place : head_of(clause.needed_by, most_named_for_a_clause))
                add(place, "limits the sizes");
        }
        for (const BranchLimit& limit : head_of(result.branch_limits)) {
            for (const Place& place : head_of(limit.needed_by, most_named_for_a_clause)) add(place, "limits a branch");
        }
        for (const Unknown& unknown : head_of(result.unknown)) add(unknown.place, "unknown");
        for (const AnnotationFault& fault : head_of(facts_.result.annotations)) add(fault.place, "declared wrongly");
        const std::vector<DataCondition> on_data = listed_data_conditions(result);
        for (const DataCondition& condition : head_of(on_data)) add(condition.requirement.place, "depends on the data");
        for (const ForwardPass::Step& step : head_of(facts_.pass.requirements)) add(step.place, "checks sizes");
    }

    std::map<std::size_t, NamedNode> take() { return std::move(nodes_); }

private:
    const Facts& facts_;
    std::map<std::size_t, NamedNode> nodes_;
};

}  // namespace

std::vector<DataCondition> listed_data_conditions(const CheckResult& result) {
    std::vector<DataCondition> conditions = result.data_conditions;
    std::erase_if(conditions, [](const DataCondition& condition) { return condition.is_branch_limit; });
    return conditions;
}

std::map<std::size_t, NamedNode> named_nodes(const Facts& facts) {
    NodeNamer namer(facts);
    namer.add_failures();
    namer.add_remarks();
    return namer.take();
}

}  // namespace shapeproof::report::html
