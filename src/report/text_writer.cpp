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
    const bool coloured = colour_ && tone != Tone::plain && !text.empty();
    if (coloured) text_ += code_of(tone);
    if (std::all_of(text.begin(), text.end(), is_printable_ascii)) {
        text_ += text;
        column_ += text.size();
    } else {
        const std::string escaped = support::on_one_line(text);
        text_ += escaped;
        column_ += support::character_count(escaped);
    }
    if (coloured) text_ += "\033[0m";
    return *this;
}

TextWriter& TextWriter::pad_to(std::size_t column) {
    if (column > column_) text_.append(column - column_, ' ');
    column_ = std::max(column, column_);
    return *this;
}

TextWriter& TextWriter::label(std::string_view word, Tone tone) { return put(word, tone).put(" ").pad_to(margin); }

TextWriter& TextWriter::end_line() {
    text_ += '\n';
    column_ = 0;
    return *this;
}

}  // namespace shapeproof::report
