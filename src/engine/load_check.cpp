#include "engine/load_check.h"

#include <algorithm>
#include <iterator>

#include "dim/undecided.h"
#include "graph/nesting.h"
#include "op/dialect.h"

namespace shapeproof::core {
namespace {

std::vector<const LoadCheck*> load_checks_for(const Graph& graph) {
    std::vector<const LoadCheck*> checks;
    const auto add = [&](const Dialect* dialect) {
        if (dialect == nullptr || dialect->load_check == nullptr) return;
        if (std::ranges::find(checks, &dialect->load_check()) == checks.end()) checks.push_back(&dialect->load_check());
    };
    add(graph.dialect);
    for (const Operator& op : graph.operators) add(op.dialect);
    return checks;
}

LoadReport shapes_on_loading(const LoadCheck& check, Engine& analysed, LoadScope scope, const Proves& proves) {
    try {
        return check.check_shapes(analysed, scope, proves);
    } catch (const Undecided& stop) {
        return {.doubts = {{.message = stop.reason}}};
    }
}

/// Those of the whole model come first.
void put_in_graph_order(const Graph& graph, std::vector<LoadRefusal>& refusals) {
    if (refusals.empty()) return;
    const std::vector<std::size_t> positions = positions_of_nodes(graph);
    for (LoadRefusal& refusal : refusals) refusal.position = refusal.node != absent ? positions[refusal.node] : 0;
    std::ranges::stable_sort(refusals, {},
                             [](const LoadRefusal& one) { return one.node != absent ? one.position + 1 : 0; });
}

}  // namespace

void LoadReport::append(LoadReport other) {
    std::ranges::move(other.refusals, std::back_inserter(refusals));
    std::ranges::move(other.doubts, std::back_inserter(doubts));
    std::ranges::move(other.requirements, std::back_inserter(requirements));
    std::ranges::move(other.hazards, std::back_inserter(hazards));
    std::ranges::move(other.annotations, std::back_inserter(annotations));
}

LoadReport check_loading(Engine& analysed, LoadScope scope, const Proves& proves) {
    LoadReport report;
    if (scope == LoadScope::none) return report;
    for (const LoadCheck* check : load_checks_for(analysed.graph())) {
        if (scope == LoadScope::whole) report.append(check->check_form(analysed.graph(), analysed.settings()));
        if (analysed.is_current()) report.append(shapes_on_loading(*check, analysed, scope, proves));
    }
    put_in_graph_order(analysed.graph(), report.refusals);
    if (report.doubts.size() > most_repeats) report.doubts.resize(most_repeats);
    return report;
}

}  // namespace shapeproof::core
