#include "report/html/page.h"

#include <fmt/core.h>

#include "report/html/parts.h"
#include "report/names.h"

namespace shapeproof::report::html {
namespace {

constexpr std::string_view style =
#include "embedded/src/report/html/page.css.inc"
    ;

// Each uses those before it, so they must not be sorted.
// clang-format off
constexpr std::string_view scripts =
#include "embedded/src/report/html/formulas.js.inc"
#include "embedded/src/report/html/outcome.js.inc"
#include "embedded/src/report/html/elements.js.inc"
#include "embedded/src/report/html/trial.js.inc"
#include "embedded/src/report/html/size_windows.js.inc"
#include "embedded/src/report/html/size_pictures.js.inc"
#include "embedded/src/report/html/table.js.inc"
#include "embedded/src/report/html/page.js.inc"
    ;
// clang-format on

constexpr std::string_view trial_controls = R"(<div id="fields"></div><div id="outcome" role="status"></div>
<noscript>This needs JavaScript; <code>shapeproof check --dim</code> tells the same.</noscript>
)";

constexpr std::string_view table_controls = R"(<p class="controls"><input id="search" type="search" autocomplete="off"
 aria-label="Search the shapes" placeholder="Name, type or [batch, 768]">
<button id="previous">Previous</button> <button id="next">Next</button> <span id="count" role="status"></span></p>
<noscript>The table needs JavaScript; <code>shapeproof infer</code> prints the same.</noscript>
<table id="table"><thead><tr><th>Value</th><th>Type</th><th>Shape</th><th>At your sizes</th></tr></thead>
<tbody id="rows"></tbody></table>
)";

std::string section(std::string_view id, std::string_view title, std::string_view body) {
    return body.empty() ? "" : fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, body);
}

std::string preformatted(std::string_view text) {
    std::string html;
    for (const std::string_view line : lines_in(text)) html += escaped(line) + '\n';
    return wrapped("pre", html);
}

std::string shapes_table(Verdict verdict) {
    return wrapped("p",
                   verdict == Verdict::never ? "Each shape is the one that its node gives, if a run gets that far."
                                             : "Each shape holds in every run that succeeds.",
                   "note") +
           std::string(table_controls);
}

}  // namespace

std::string page(Facts facts) {
    const Definitions definitions = unify_definitions(facts);
    const Excerpt excerpt = excerpt_of(facts);
    std::string html =
        fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}: {1}</title>
<style>{2}</style></head><body>
<h1>{0} <span class="verdict {1}">{1}</span></h1>
<section id="verdict" aria-label="Verdict">{3}</section>
)",
                    escaped(facts.path), name_of(facts.result.verdict), style, summary(facts, excerpt, definitions));
    html += section("trial", facts.result.symbols.empty() ? "At its fixed sizes" : "Try sizes", trial_controls);
    html += section("sizes", "Which sizes run", R"(<div id="pictures"></div>)");
    html += section("reasons", "Why", reasons(facts, excerpt));
    html += section("findings", "Findings", findings_list(facts, excerpt));
    html += section("graph", "Where it matters", graph_picture(excerpt));
    html += section("shapes", "Shapes", shapes_table(facts.on_sizes().verdict));
    html += folded("The answer as plain text", preformatted(facts.verdict_text), "plain-text");
    html += script_data(facts, excerpt, definitions);
    return html + "<script>\"use strict\";\n" + std::string(scripts) + "</script></body></html>\n";
}

}  // namespace shapeproof::report::html
