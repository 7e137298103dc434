#include "report/html/markup.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "report/text.h"
#include "support/text.h"

namespace shapeproof::report::html {
namespace {

/// Of many sizes, the greatest tell the most, since the others are mostly the least in range.
std::string short_text_of(Sizes sizes) {
    constexpr std::size_t longest_whole = 72;
    constexpr std::size_t named = 2;
    if (sizes.size() <= named + 1 || text_of(sizes).size() <= longest_whole) return text_of(sizes);
    std::ranges::stable_sort(sizes, std::greater(), &Sizes::value_type::second);
    return fmt::format("{} and {} more", text_of({sizes.begin(), sizes.begin() + named}), sizes.size() - named);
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

std::string code(std::string_view text) { return wrapped("code", escaped(text)); }

std::vector<std::string_view> lines_in(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
        lines.push_back(text.substr(0, end));
    return lines;
}

std::string wrapped(std::string_view tag, std::string_view html, std::string_view css_class) {
    if (html.empty()) return {};
    return fmt::format("<{0}{1}>{2}</{0}>", tag, css_class.empty() ? "" : fmt::format(" class=\"{}\"", css_class),
                       html);
}

std::string folded(std::string_view summary, std::string_view body, std::string_view css_class) {
    // The span lets the style cut a long summary short until it is opened.
    return wrapped("details", fmt::format("<summary><span>{}</span></summary>{}", summary, body), css_class) + '\n';
}

std::string sizes_button(const Sizes& sizes, const std::vector<Symbol>& symbols) {
    if (sizes.empty()) return "its fixed input sizes";
    const std::map<std::string, std::int64_t> size_of(sizes.begin(), sizes.end());
    std::vector<std::string> numbers;
    for (const Symbol& symbol : symbols)
        numbers.push_back(std::to_string(size_of.contains(symbol.name) ? size_of.at(symbol.name) : symbol.least));
    return fmt::format(R"(<button class="sizes" data-sizes="{}" title="Try these sizes">{}</button>)",
                       joined(numbers, " "), escaped(short_text_of(sizes)));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string omitted(std::size_t count) {
    if (count <= most_items) return {};
    return wrapped("p", fmt::format("And {} more, which <code>--json</code> lists.", count - most_items), "note");
}

Spans shape_spans(const Inference::Type& type, const std::vector<std::size_t>& marked_axes) {
    if (!type.shape) return {{"?"}};
    Spans spans{{"["}};
    for (std::size_t axis = 0; axis < type.shape->size(); ++axis) {
        if (axis > 0) spans.push_back({", "});
        spans.push_back({(*type.shape)[axis], std::ranges::count(marked_axes, axis) > 0});
    }
    spans.push_back({"]"});
    return spans;
}

std::string plain_text(const Spans& spans) {
    std::string text;
    for (const Span& span : spans) text += span.text;
    return text;
}

std::string marked_up(const Spans& spans, std::string_view tag) {
    std::string html;
    for (const Span& span : spans) html += span.is_marked ? wrapped(tag, escaped(span.text)) : escaped(span.text);
    return html;
}

}  // namespace shapeproof::report::html
