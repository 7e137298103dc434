#include <fmt/core.h>

#include <algorithm>

#include "report/html/clash.h"
#include "report/html/parts.h"
#include "report/text.h"

namespace shapeproof::report::html {
namespace {

std::string node_heading(const Excerpt& excerpt, const Place& place) {
    const std::string origin = place.op + (place.source.empty() ? "" : " from " + place.source);
    return wrapped("h4", excerpt.link_to(place) + ' ' + wrapped("span", escaped(origin), "note"));
}

std::string conflict_member(const Facts& facts, const Excerpt& excerpt, std::size_t conflict,
                            const Requirement& member) {
    if (member.place.node.empty()) return wrapped("h4", "It is given that " + code(member.message));
    const bool has_condition = !member.condition.empty() && member.condition != "False";
    return node_heading(excerpt, member.place) + wrapped("p", escaped(member.message)) +
           operands_table(facts.pass, clash_in_conflict(facts.pass, conflict, member.place)) +
           (has_condition ? wrapped("p", "It needs " + code(member.condition)) : "");
}

std::string conflicts_list(const Facts& facts, const Excerpt& excerpt) {
    const std::vector<std::vector<Requirement>>& conflicts = facts.on_sizes().conflicts;
    std::size_t index = 0;
    return first_of(conflicts, [&](const std::vector<Requirement>& conflict) {
        std::string html = fmt::format(
            "<h3>Conflict{}: {}</h3>",
            conflicts.size() > 1 ? fmt::format(" {} of {}", index + 1, conflicts.size()) : "",
            conflict.size() == 1 ? "this can't hold" : fmt::format("these {} can't hold together", conflict.size()));
        for (const Requirement& member : conflict) html += conflict_member(facts, excerpt, index, member);
        ++index;
        return wrapped("article", html, "bad") + '\n';
    });
}

/// The clauses that the same node is the first to need.
struct Need {
    std::vector<std::string> conditions;
    std::vector<Place> places;
    bool has_more_places = false;
};

std::vector<Need> needs_of(const std::vector<Clause>& clauses) {
    std::vector<Need> needs;
    for (std::size_t i = 0; i < std::min(clauses.size(), most_items); ++i) {
        const std::vector<Place>& places = clauses[i].needed_by;
        if (places.empty()) continue;
        const auto known =
            std::ranges::find_if(needs, [&](const Need& one) { return one.places[0].node == places[0].node; });
        Need& need = known != needs.end() ? *known : needs.emplace_back();
        need.conditions.push_back(code(clauses[i].condition));
        need.has_more_places = need.has_more_places || places.size() > most_named_for_a_clause;
        for (std::size_t k = 0; k < std::min(places.size(), most_named_for_a_clause); ++k) {
            if (std::ranges::count(need.places, places[k].node, &Place::node) == 0) need.places.push_back(places[k]);
        }
    }
    return needs;
}

std::string need_article(const Facts& facts, const Excerpt& excerpt, const Need& need) {
    const Clash clash = clash_at(facts.pass, need.places[0]);
    std::string html = wrapped("h3", joined(need.conditions, " and ")) + node_heading(excerpt, need.places[0]);
    for (const std::string& message : clash.messages) html += wrapped("p", escaped(message));
    html += operands_table(facts.pass, clash);
    std::vector<std::string> others;
    for (std::size_t i = 1; i < need.places.size(); ++i) others.push_back(excerpt.link_to(need.places[i]));
    if (!others.empty())
        html += wrapped("p", "Also needed by " + joined(others) + (need.has_more_places ? " and more." : "."), "note");
    return wrapped("article", html) + '\n';
}

}  // namespace

std::string reasons(const Facts& facts, const Excerpt& excerpt) {
    const CheckResult& result = facts.on_sizes();
    if (result.verdict == Verdict::never) return conflicts_list(facts, excerpt);
    std::string html;
    for (const Need& need : needs_of(result.clauses)) html += need_article(facts, excerpt, need);
    return html + omitted(result.clauses.size());
}

std::string findings_list(const Facts& facts, const Excerpt& excerpt) {
    return first_of(facts.diagnosis.findings, [&](const Finding& finding) {
        std::string terms;
        const auto add = [&](const char* term, const std::string& html) {
            if (!html.empty()) terms += fmt::format("<dt>{}</dt><dd>{}</dd>", term, html);
        };
        add("node", excerpt.link_to(finding.place));
        add("from", escaped(finding.place.source));
        for (std::size_t i = 0; i < finding.causes.size(); ++i) {
            add("by", i < finding.blamed_values.size()
                          ? excerpt.link_to_value(finding.blamed_values[i], finding.causes[i])
                          : escaped(finding.causes[i]));
        }
        if (!finding.example.empty()) add("at", sizes_button(finding.example, facts.result.symbols));
        add("fix", escaped(finding.fix));
        return wrapped("article", wrapped("h3", escaped(finding.message)) + wrapped("dl", terms)) + '\n';
    });
}

}  // namespace shapeproof::report::html
