#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shapeproof/results.h"

namespace shapeproof::report::html {

/// Of a list in the page, so many items are shown.
inline constexpr std::size_t most_items = 20;

/// Safe in an element and in a quoted attribute.
std::string escaped(std::string_view text);
std::string code(std::string_view text);
/// Each without its end.
std::vector<std::string_view> lines_in(std::string_view text);
/// `html` in an element. Empty if `html` is.
std::string wrapped(std::string_view tag, std::string_view html, std::string_view css_class = {});
/// Only `summary` shows until it is clicked. Both are HTML.
std::string folded(std::string_view summary, std::string_view body, std::string_view css_class = {});
/// A button that puts the sizes of the symbols into the page's fields.
std::string sizes_button(const Sizes& sizes, const std::vector<Symbol>& symbols);
/// `1 node`, `2 nodes`.
std::string counted(std::size_t count, std::string_view noun);
/// Ends a list of `count` items, if it was cut short.
std::string omitted(std::size_t count);

/// The HTML of each of the first items.
template <class Item, class HtmlOf>
std::string first_of(const std::vector<Item>& items, HtmlOf html_of) {
    std::string html;
    for (std::size_t i = 0; i < items.size() && i < most_items; ++i) html += html_of(items[i]);
    return html + omitted(items.size());
}

/// A piece of a line.
struct Span {
    std::string text;
    bool is_marked = false;
};
using Spans = std::vector<Span>;

/// `[batch, 3, height]`, or `?` for an unknown rank.
Spans shape_spans(const Inference::Type& type, const std::vector<std::size_t>& marked_axes = {});
std::string plain_text(const Spans& spans);
/// With the marked pieces in elements of that name.
std::string marked_up(const Spans& spans, std::string_view tag = "mark");

}  // namespace shapeproof::report::html
