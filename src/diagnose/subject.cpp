#include "diagnose/subject.h"

#include <algorithm>
#include <set>

#include "op/dialect.h"
#include "shapeproof/error.h"
#include "support/spelling.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

/// The text may leave out the outer scopes.
bool is_short_for(std::string_view text, std::string_view scoped) {
    return scoped.ends_with(text) &&
           (scoped.size() == text.size() || scoped.substr(0, scoped.size() - text.size()).ends_with("::"));
}

/// One that has the text as its whole name hides the others.
template <class ScopedName>
void keep_matches(std::vector<std::uint32_t>& ids, const std::string& text, ScopedName scoped_name) {
    std::erase_if(ids, [&](std::uint32_t id) { return !is_short_for(text, scoped_name(id)); });
    const auto is_partial = [&](std::uint32_t id) { return scoped_name(id) != text; };
    if (!std::ranges::all_of(ids, is_partial)) std::erase_if(ids, is_partial);
}

template <class ScopedName>
std::uint32_t only_one(const std::vector<std::uint32_t>& ids, std::string_view kind, ScopedName scoped_name) {
    constexpr std::size_t most_listed = 4;
    if (ids.size() == 1) return ids[0];
    std::string message = std::to_string(ids.size()) + " " + std::string(kind) + "s have that name; give one of ";
    for (std::size_t i = 0; i < std::min(ids.size(), most_listed); ++i)
        message += (i > 0 ? ", " : "") + support::in_quotes(scoped_name(ids[i]));
    throw Error(ids.size() > most_listed ? message + " and so on" : message);
}

void prefer_failing(Engine& engine, std::vector<NodeId>& nodes) {
    std::set<NodeId> failing;
    for (const Constraint& said : engine.log().constraints()) {
        if (said.kind == Constraint::Kind::required) failing.insert(said.node);
    }
    const auto always_runs = [&](NodeId id) { return !failing.contains(id); };
    if (!std::ranges::all_of(nodes, always_runs)) std::erase_if(nodes, always_runs);
}

[[noreturn]] void throw_unknown_subject(const Graph& graph, const std::string& text) {
    std::vector<std::string_view> known = graph.input_names;
    known.insert(known.end(), graph.output_names.begin(), graph.output_names.end());
    for (const Value& value : graph.values) {
        if (value.block != absent) known.push_back(value.name);
    }
    for (const Node& node : graph.nodes) {
        if (!node.name.empty()) known.push_back(node.name);
    }
    throw_unknown_name("value or node", text, known);
}

}  // namespace

ExplainedSubject subject_named(AnalysisContext& context, const ScopedNames& names, const std::string& text) {
    const Graph& graph = context.graph();
    const auto value_name = [&](ValueId id) { return names.of_value(id); };
    const auto node_name = [&](NodeId id) { return names.of_node(id); };
    std::vector<ValueId> values;
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        const Value& value = graph.values[id];
        if (value.block == 0 && value.name == text) return {.value = id};
        if (value.block != 0 && names.is_attached(value.block) && text.ends_with(value.name)) values.push_back(id);
    }
    if (const ValueId id = value_known_as(graph, text); id != absent) return {.value = id};
    keep_matches(values, text, value_name);
    if (!values.empty()) return {.value = only_one(values, "value", value_name)};

    std::vector<NodeId> nodes;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (names.block_of(id) != absent && text.ends_with(graph.label(id))) nodes.push_back(id);
    }
    keep_matches(nodes, text, node_name);
    if (nodes.empty() && graph.dialect != nullptr && graph.dialect->nodes_printed_as != nullptr)
        nodes = graph.dialect->nodes_printed_as(graph, text);
    if (nodes.empty()) throw_unknown_subject(graph, text);
    context.update();
    prefer_failing(context.engine(), nodes);
    return {.node = only_one(nodes, "node", node_name)};
}

}  // namespace shapeproof::core
