#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/html/parts.h"
#include "report/text.h"
#include "support/text.h"
#include "support/utf8.h"

namespace shapeproof::report::html {
namespace {

constexpr double character_width = 7.3;
constexpr double line_height = 16;
constexpr double padding = 8;

std::vector<std::size_t> character_starts(const std::string& text) {
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (support::starts_character(text[at])) starts.push_back(at);
    }
    return starts;
}

std::size_t length_of(const Spans& line) { return character_starts(plain_text(line)).size(); }

/// Long pieces lose their middle, and dims that are not marked lose more.
Spans shortened(Spans line) {
    constexpr std::size_t longest_line = 44;
    constexpr std::size_t longest_unmarked = 16;
    for (Span& span : line) span.text = support::on_one_line(span.text);
    if (length_of(line) <= longest_line) return line;
    for (Span& span : line) {
        const std::size_t room = &span == line.data() || span.is_marked ? longest_line : longest_unmarked;
        const std::vector<std::size_t> starts = character_starts(span.text);
        if (starts.size() > room)
            span.text = span.text.substr(0, starts[(room / 2) - 1]) + "…" +
                        span.text.substr(starts[starts.size() - (room / 2)]);
    }
    return line;
}

const char* class_of(Excerpt::Role role) {
    constexpr std::array classes{"plain", "outside", "named", "blamed", "failing"};
    return classes.at(static_cast<std::size_t>(role));
}

std::string label_of(const Excerpt::Box& box) { return (box.role == Excerpt::Role::failing ? "✗ " : "") + box.label; }

/// Each with its class.
std::vector<std::pair<const char*, Spans>> lines_of(const Excerpt::Box& box) {
    std::vector<std::pair<const char*, Spans>> lines;
    if (!box.label.empty()) lines.emplace_back("label", Spans{{label_of(box)}});
    lines.emplace_back("name", shortened({{box.name}}));
    for (const Spans& line : box.lines) lines.emplace_back("soft", shortened(line));
    return lines;
}

std::string whole_text(const Excerpt::Box& box, std::string (*write)(const Spans&)) {
    std::vector<std::string> lines;
    for (const Spans& line : box.lines) lines.push_back(write(line));
    return write({{box.name}}) + ": " + joined(lines, " ");
}

Pair size_of(const Excerpt::Box& box) {
    const auto lines = lines_of(box);
    std::size_t longest = 0;
    for (const auto& line : lines) longest = std::max(longest, length_of(line.second));
    return {(static_cast<double>(longest) * character_width) + (2 * padding),
            (static_cast<double>(lines.size()) * line_height) + padding};
}

std::string box_drawing(const Excerpt::Box& box, std::size_t number, Pair centre) {
    const Pair size = size_of(box);
    std::string svg = fmt::format(
        R"svg(<g id="{}" class="box {}" tabindex="-1" transform="translate({:.1f} {:.1f})"><title>{}</title>)svg",
        anchor_of_box(number), class_of(box.role), centre.x - (size.x / 2), centre.y - (size.y / 2),
        escaped(whole_text(box, plain_text)));
    svg += fmt::format(R"(<rect width="{:.1f}" height="{}" rx="4"/>)", size.x, size.y);
    double baseline = 0;
    for (const auto& [css_class, line] : lines_of(box)) {
        baseline += line_height;
        svg += fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)", css_class, padding, baseline,
                           marked_up(line, "tspan"));
    }
    return svg + "</g>\n";
}

std::string drawing(const Excerpt& excerpt, const Layout& layout) {
    std::string svg = fmt::format(
        R"(<div class="canvas" tabindex="0" role="group" aria-label="Part of the graph"><svg width="{0:.0f}" height="{1:.0f}" viewBox="-8 -8 {0:.0f} {1:.0f}">
<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
)",
        layout.size.x + (2 * padding), layout.size.y + (2 * padding));
    for (const auto& [edge, curve] : layout.curves) {
        svg += fmt::format(R"(<path class="edge{}" d="M)",
                           std::ranges::count(excerpt.shortcuts, edge) > 0 ? " shortcut" : "");
        for (std::size_t i = 0; i < curve.size(); ++i)
            svg += fmt::format("{}{:.1f} {:.1f} ", i == 1 ? "C" : "", curve[i].x, curve[i].y);
        svg += "\"/>\n";
    }
    for (std::size_t i = 0; i < excerpt.boxes.size(); ++i) svg += box_drawing(excerpt.boxes[i], i, layout.centres[i]);
    return svg + "</svg></div>\n";
}

std::string listing(const Excerpt& excerpt) {
    std::string html = "<p class=\"note\">With Graphviz's <code>dot</code> installed, this is a drawing.</p><ol>\n";
    for (std::size_t i = 0; i < excerpt.boxes.size(); ++i) {
        const Excerpt::Box& box = excerpt.boxes[i];
        std::vector<std::string> sources;
        for (const auto& [tail, head] : excerpt.edges) {
            if (head == i) sources.push_back(std::to_string(tail + 1));
        }
        html += fmt::format(R"(<li id="{}" class="box {}" tabindex="-1">{} <code>{}</code>{}</li>)", anchor_of_box(i),
                            class_of(box.role), wrapped("strong", label_of(box), "label"),
                            whole_text(box, [](const Spans& line) { return marked_up(line); }),
                            sources.empty() ? "" : " from " + joined(sources));
    }
    return html + "</ol>\n";
}

}  // namespace

std::string graph_picture(const Excerpt& excerpt) {
    if (excerpt.boxes.empty()) return {};
    std::vector<Pair> sizes;
    for (const Excerpt::Box& box : excerpt.boxes) sizes.push_back(size_of(box));
    std::vector<Edge> edges = excerpt.edges;
    edges.insert(edges.end(), excerpt.shortcuts.begin(), excerpt.shortcuts.end());
    const std::optional<Layout> layout = lay_out(sizes, edges);
    return fmt::format(
               "<p class=\"note\">{} of {}, each with the shape that it gives if it runs. Dims that clash are "
               "underlined. {}</p>\n",
               excerpt.box_of_node.size(), counted(excerpt.graph_size, "node"),
               layout ? "Dashed boxes are values from elsewhere, and dotted arrows pass over nodes." : "") +
           (layout ? drawing(excerpt, *layout) : listing(excerpt));
}

}  // namespace shapeproof::report::html
