#include "report/one_page.h"

#include <algorithm>
#include <array>

namespace shapeproof::report {
namespace {

constexpr std::size_t any_number = SIZE_MAX;
constexpr std::size_t one_line = page_columns;

// Causes, data conditions, findings, clauses, annotations, premises, evidence, a condition's length, a line's length.
constexpr std::array<Detail, 8> levels_of_detail{{
    {20, 5, 6, 8, 3, any_number, true, 3 * one_line, 4 * one_line},
    {10, 3, 3, 4, 2, any_number, true, 3 * one_line, 3 * one_line},
    {6, 3, 2, 0, 1, 8, true, 3 * one_line, 2 * one_line},
    {5, 3, 2, 0, 1, 6, false, 3 * one_line, 2 * one_line},
    {4, 2, 1, 0, 1, 5, false, 2 * one_line, 2 * one_line},
    {2, 1, 1, 0, 1, 4, false, 2 * one_line, one_line},
    {1, 1, 1, 0, 1, 2, false, one_line, one_line},
    {1, 0, 0, 0, 0, 1, false, one_line, one_line},
}};

/// The number of whole lines that fit that many rows. No character is wider than its bytes are many.
std::size_t lines_within(std::string_view text, std::size_t rows) {
    std::size_t lines = 0;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
        const std::size_t taken = std::max<std::size_t>(1, (end + page_columns - 1) / page_columns);
        if (taken > rows) break;
        rows -= taken;
        ++lines;
    }
    return lines;
}

void point_to_the_rest(TextWriter& text) { text.put("--verbose shows the rest", Tone::quiet).end_line(); }

}  // namespace

TextWriter on_one_page(bool colour, const std::function<void(TextWriter&)>& write) {
    TextWriter text(colour);
    for (const Detail& detail : levels_of_detail) {
        text = TextWriter(colour, detail);
        write(text);
        if (text.has_left_out() && text.plain().find("--verbose") == std::string_view::npos) point_to_the_rest(text);
        if (lines_within(text.plain(), page_lines) == static_cast<std::size_t>(std::ranges::count(text.plain(), '\n')))
            return text;
    }
    // The first line has the verdict, however long the model's path is.
    text.keep_lines(std::max<std::size_t>(1, lines_within(text.plain(), page_lines - 1)));
    point_to_the_rest(text);
    return text;
}

}  // namespace shapeproof::report
