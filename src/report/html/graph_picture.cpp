#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "report/html/layout.h"
#include "report/html/page.h"
#include "report/text.h"
#include "support/text.h"
#include "support/utf8.h"

namespace shapeproof::report::html {
namespace {

constexpr std::size_t most_named = 8;
constexpr std::size_t most_nodes = 28;
constexpr std::size_t most_operands = 8;
constexpr std::size_t longest_line = 64;
constexpr double character_width = 7.3;
constexpr double line_height = 16;
constexpr double padding = 8;

struct Box {
    const char* role = "";
    std::vector<std::string> lines;
};

struct Excerpt {
    std::vector<Box> boxes;
    std::vector<Edge> edges;
    std::size_t node_count = 0;
};

/// By top-level index: the role of each node that the answer names, the most telling first.
std::map<std::size_t, const char*> named_nodes(const Facts& facts) {
    std::map<std::size_t, const char*> roles;
    const auto add = [&](const Place& place, const char* role) {
        if (place.index && *place.index < facts.model.node_count() && roles.size() < most_named)
            roles.emplace(*place.index, role);
    };
    const CheckResult& result = facts.result;
    if (result.counterexample) add(result.counterexample->failure.place, "failing");
    for (const std::vector<Requirement>& conflict : result.conflicts) {
        for (const Requirement& requirement : conflict) add(requirement.place, "failing");
    }
    for (const Finding& finding : facts.diagnosis.findings) add(finding.place, "named");
    for (const Clause& clause : result.clauses) {
        if (!clause.needed_by.empty()) add(clause.needed_by.front(), "named");
    }
    for (const Unknown& unknown : result.unknown) add(unknown.place, "named");
    for (const DataCondition& condition : result.data_conditions) add(condition.requirement.place, "named");
    if (roles.empty()) roles.emplace(facts.model.node_count() - 1, "");
    return roles;
}

Excerpt excerpt_of(const Facts& facts) {
    std::unordered_map<std::string, std::size_t> producers;
    for (std::size_t i = 0; i < facts.model.node_count(); ++i) {
        for (std::string& output : facts.model.node(i).outputs) producers.emplace(std::move(output), i);
    }
    producers.erase("");
    std::unordered_map<std::string_view, std::size_t> types;
    for (const Inference::Value& value : facts.inference.values) types.emplace(value.name, value.type);
    const auto shape_of = [&](const std::string& value) {
        return types.contains(value) ? shape_text(facts.inference.types[types[value]]) : "";
    };
    const auto operands_of = [&](std::size_t index) {
        std::vector<std::string> operands = facts.model.node(index).inputs;
        std::erase(operands, "");
        operands.resize(std::min(operands.size(), most_operands));
        return operands;
    };

    const std::map<std::size_t, const char*> named = named_nodes(facts);
    std::map<std::size_t, const char*> roles = named;
    std::vector<std::size_t> queue;
    for (const auto& entry : named) queue.push_back(entry.first);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const std::string& operand : operands_of(queue[next])) {
            const auto producer = producers.find(operand);
            if (producer != producers.end() && roles.size() < most_nodes && roles.emplace(producer->second, "").second)
                queue.push_back(producer->second);
        }
    }

    Excerpt excerpt{.node_count = roles.size()};
    const std::vector<std::string> inputs = facts.model.inputs();
    std::map<std::string, std::size_t> box_of;
    std::set<Edge> edges;
    for (const auto& [index, role] : roles) {
        std::vector<std::size_t> sources;
        for (const std::string& operand : operands_of(index)) {
            const bool is_input = std::find(inputs.begin(), inputs.end(), operand) != inputs.end();
            // Weights would crowd the picture, except where they may be at fault.
            if (!is_input && !producers.contains(operand) && !named.contains(index)) continue;
            const auto [entry, is_new] = box_of.emplace(operand, excerpt.boxes.size());
            if (is_new) excerpt.boxes.push_back({"outside", {operand, shape_of(operand)}});
            sources.push_back(entry->second);
        }
        const Model::Node node = facts.model.node(index);
        for (const std::size_t source : sources) edges.emplace(source, excerpt.boxes.size());
        for (const std::string& output : node.outputs) box_of[output] = excerpt.boxes.size();
        excerpt.boxes.push_back(
            {role, {node.name, node.op + " " + (node.outputs.empty() ? "" : shape_of(node.outputs[0]))}});
    }
    excerpt.edges.assign(edges.begin(), edges.end());
    return excerpt;
}

/// On one line and without its middle if it is long, with its length in characters.
std::pair<std::string, std::size_t> shortened(const std::string& name) {
    const std::string line = support::on_one_line(name);
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (support::starts_character(line[at])) starts.push_back(at);
    }
    if (starts.size() <= longest_line) return {line, starts.size()};
    return {line.substr(0, starts[longest_line / 2]) + "…" + line.substr(starts[starts.size() - (longest_line / 2)]),
            longest_line + 1};
}

Pair size_of(const Box& box) {
    std::size_t longest = 0;
    for (const std::string& line : box.lines) longest = std::max(longest, shortened(line).second);
    return {(static_cast<double>(longest) * character_width) + (2 * padding),
            (static_cast<double>(box.lines.size()) * line_height) + padding};
}

std::string drawing(const Excerpt& excerpt, const Layout& layout) {
    std::string svg = fmt::format(
        R"(<div class="canvas"><svg role="img" aria-label="Part of the graph" width="{0:.0f}" height="{1:.0f}" viewBox="-8 -8 {0:.0f} {1:.0f}">
<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
)",
        layout.size.x + (2 * padding), layout.size.y + (2 * padding));
    for (const std::vector<Pair>& curve : layout.curves) {
        svg += R"(<path class="edge" d="M)";
        for (std::size_t i = 0; i < curve.size(); ++i)
            svg += fmt::format("{}{:.1f} {:.1f} ", i == 1 ? "C" : "", curve[i].x, curve[i].y);
        svg += "\"/>\n";
    }
    for (std::size_t i = 0; i < excerpt.boxes.size(); ++i) {
        const Box& box = excerpt.boxes[i];
        const Pair size = size_of(box);
        svg += fmt::format(R"svg(<g class="box {}" transform="translate({:.1f} {:.1f})"><title>{}</title>)svg",
                           box.role, layout.centres[i].x - (size.x / 2), layout.centres[i].y - (size.y / 2),
                           escaped(joined(box.lines, ": ")));
        svg += fmt::format(R"(<rect width="{:.1f}" height="{}" rx="4"/>)", size.x, size.y);
        for (std::size_t line = 0; line < box.lines.size(); ++line) {
            svg += fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)", line == 0 ? "" : "soft", padding,
                               static_cast<double>(line + 1) * line_height, escaped(shortened(box.lines[line]).first));
        }
        svg += "</g>\n";
    }
    return svg + "</svg></div>\n";
}

std::string listing(const Excerpt& excerpt) {
    std::string html = "<p class=\"note\">With Graphviz's <code>dot</code> installed, this is a drawing.</p><ol>\n";
    for (std::size_t i = 0; i < excerpt.boxes.size(); ++i) {
        const Box& box = excerpt.boxes[i];
        std::vector<std::string> sources;
        for (const auto& [tail, head] : excerpt.edges) {
            if (head == i) sources.push_back(std::to_string(tail + 1));
        }
        const std::string_view role = box.role;
        html += fmt::format("<li><{0}>{1}</{0}>{2}</li>\n", role == "failing" || role == "named" ? "mark" : "code",
                            escaped(joined(box.lines, ": ")), sources.empty() ? "" : " from " + joined(sources));
    }
    return html + "</ol>\n";
}

}  // namespace

std::string graph_picture(const Facts& facts) {
    if (facts.model.node_count() == 0) return {};
    const Excerpt excerpt = excerpt_of(facts);
    std::vector<Pair> sizes;
    for (const Box& box : excerpt.boxes) sizes.push_back(size_of(box));
    const std::optional<Layout> layout = lay_out(sizes, excerpt.edges);
    return fmt::format(
               "<p class=\"note\">{} of {} nodes, each with the shape of its result in runs that succeed. {}</p>\n",
               excerpt.node_count, facts.model.node_count(),
               layout ? "Red nodes fail, yellow ones are named above, and dashed boxes are values from elsewhere."
                      : "") +
           (layout ? drawing(excerpt, *layout) : listing(excerpt));
}

}  // namespace shapeproof::report::html
