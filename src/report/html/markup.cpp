#include "report/html/markup.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/text.h"
#include "support/text.h"

namespace shapeproof::report::html {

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
    constexpr std::size_t enough_characters = 36;
    if (sizes.empty()) return "its fixed input sizes";
    std::vector<std::string> numbers;
    for (const Symbol& symbol : symbols) {
        const auto size = std::ranges::find(sizes, symbol.name, &Sizes::value_type::first);
        numbers.push_back(std::to_string(size != sizes.end() ? size->second : symbol.least));
    }
    const std::string whole = text_of(sizes);
    Sizes named{sizes[0]};
    while (named.size() < sizes.size() && text_of(named).size() < enough_characters)
        named.push_back(sizes[named.size()]);
    const std::string label = named.size() == sizes.size()
                                  ? whole
                                  : fmt::format("{} and {} more", text_of(named), sizes.size() - named.size());
    return fmt::format(R"(<button class="sizes" data-sizes="{}" title="Try {}">{}</button>)", joined(numbers, " "),
                       escaped(whole), escaped(label));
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
