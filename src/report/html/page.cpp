#include "report/html/page.h"

#include <fmt/core.h>

#include "report/json_text.h"
#include "report/names.h"
#include "report/text.h"
#include "support/text.h"

namespace shapeproof::report::html {
namespace {

std::string section(std::string_view id, std::string_view title, const std::string& body) {
    return body.empty() ? "" : fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, body);
}

std::string preformatted(std::string_view lines) {
    std::string html = "<pre>";
    for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; lines.remove_prefix(end + 1))
        html += escaped(lines.substr(0, end)) + '\n';
    return html + "</pre>\n";
}

std::string findings_list(const std::vector<Finding>& findings) {
    std::string html;
    for (const Finding& finding : findings) {
        html += "<article><h3>" + escaped(finding.message) + "</h3><dl>";
        const auto add = [&](const char* term, const std::string& text) {
            html += fmt::format("<dt>{}</dt><dd>{}</dd>", term, escaped(text));
        };
        if (!finding.place.source.empty()) add("from", finding.place.source);
        for (const std::string& cause : finding.causes) add("by", cause);
        if (!finding.example.empty()) add("at", text_of(finding.example));
        add("fix", finding.fix);
        html += "</dl></article>\n";
    }
    return html;
}

/// The rows are data, of which the script shows a page at a time.
std::string shapes_table(const Inference& inference) {
    JsonObject json;
    json["types"] = array_of(inference.types,
                             [](const Inference::Type& type) { return JsonArray{type.element, shape_text(type)}; });
    json["values"] = array_of(inference.values, [](const Inference::Value& value) {
        return JsonArray{support::on_one_line(value.name), value.type};
    });
    std::string html = R"(<p class="controls"><input id="search" type="search" aria-label="Search the shapes"
 placeholder="Search names, types and shapes"> <button id="previous">Previous</button>
<button id="next">Next</button> <span id="count" role="status"></span></p>
<noscript>The table needs JavaScript; <code>shapeproof infer</code> prints the same.</noscript>
<table><thead><tr><th>Value</th><th>Type</th><th>Shape</th></tr></thead><tbody id="rows"></tbody></table>
<script id="data" type="application/json">)";
    for (const char c : json_line(json)) {
        // No name can then end the element or open a comment.
        html += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
    }
    html += "</script>\n";
    if (inference.definitions.empty()) return html;
    TextWriter text(false);
    write_definitions(text, inference.definitions);
    return html + "<details><summary>Definitions</summary>" + preformatted(text.take()) + "</details>\n";
}

}  // namespace

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : support::on_one_line(text)) {
        const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
        html += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return html;
}

std::string shape_text(const Inference::Type& type) { return type.shape ? "[" + joined(*type.shape) + "]" : "?"; }

std::string page(const Facts& facts) {
    std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}: {1}</title>
<style>{2}</style></head><body>
<h1>{0} <span class="verdict {1}">{1}</span></h1>
)",
                                   escaped(facts.path), name_of(facts.result.verdict), style());
    html += section("verdict", "Verdict", preformatted(facts.verdict_text));
    html += section("findings", "Findings", findings_list(facts.diagnosis.findings));
    html += section("sizes", "Valid sizes", sizes_picture(facts.result));
    html += section("graph", "Where it matters", graph_picture(facts));
    html += section("shapes", "Shapes", shapes_table(facts.inference));
    return html + "<script>" + std::string(script()) + "</script></body></html>\n";
}

}  // namespace shapeproof::report::html
