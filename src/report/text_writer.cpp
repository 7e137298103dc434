#include "report/text_writer.h"

#include <algorithm>

#include "support/text.h"
#include "support/utf8.h"

namespace shapeproof::report {
namespace {

constexpr std::size_t margin = 10;

bool is_printable_ascii(unsigned char c) { return c >= 0x20 && c < 0x7F; }

const char* code_of(Tone tone) {
    switch (tone) {
        case Tone::quiet: return "\033[2m";
        case Tone::good: return "\033[1;32m";
        case Tone::caution: return "\033[1;33m";
        case Tone::bad: return "\033[1;31m";
        default: return "\033[1m";
    }
}

}  // namespace

TextWriter& TextWriter::put(std::string_view text, Tone tone) {
    if (line_ == Line::cut) return *this;
    std::string changed;
    if (!std::all_of(text.begin(), text.end(), is_printable_ascii)) text = changed = support::on_one_line(text);
    if (line_ == Line::open && column_ + text.size() > detail_.line_length) {
        constexpr std::string_view dots = " ...";
        // At a space, since a part of a number or a name would read as another.
        const std::size_t room = detail_.line_length - std::min(detail_.line_length, column_ + dots.size());
        const std::size_t space = text.rfind(' ', room);
        changed = std::string(text.substr(0, space == std::string_view::npos ? 0 : space)).append(dots);
        text = changed;
        line_ = Line::cut;
        has_left_out_ = true;
    }
    const bool coloured = colour_ && tone != Tone::plain && !text.empty();
    if (coloured) text_ += code_of(tone);
    append(text);
    column_ += changed.empty() ? text.size() : support::character_count(text);
    if (coloured) text_ += "\033[0m";
    return *this;
}

void TextWriter::append(std::string_view text) {
    text_ += text;
    if (colour_) plain_ += text;
}

TextWriter& TextWriter::pad_to(std::size_t column) {
    if (column > column_) append(std::string(column - column_, ' '));
    column_ = std::max(column, column_);
    return *this;
}

TextWriter& TextWriter::label(std::string_view word, Tone tone) { return put(word, tone).put(" ").pad_to(margin); }

TextWriter& TextWriter::whole() {
    line_ = Line::whole;
    return *this;
}

TextWriter& TextWriter::end_line() {
    append("\n");
    column_ = 0;
    line_ = Line::open;
    return *this;
}

bool TextWriter::takes_evidence() {
    has_left_out_ = has_left_out_ || !detail_.evidence;
    return detail_.evidence;
}

void TextWriter::keep_lines(std::size_t count) {
    for (std::string* text : {&text_, &plain_}) {
        std::size_t end = 0;
        for (std::size_t i = 0; i < count && end < text->size(); ++i) end = text->find('\n', end) + 1;
        text->resize(end);
    }
}

}  // namespace shapeproof::report
