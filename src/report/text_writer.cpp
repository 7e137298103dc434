#include "report/text_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/utf8.h"

namespace shapeproof::report {
namespace {

constexpr std::size_t margin = 10;

bool is_plain(unsigned char c) { return c >= 0x20 && c < 0x7F; }

bool is_invisible(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/// Returns the number of characters appended.
std::size_t append_printable(std::string& out, std::string_view text) {
    if (std::all_of(text.begin(), text.end(), is_plain)) {
        out += text;
        return text.size();
    }
    std::size_t width = 0;
    while (!text.empty()) {
        const auto [code, length] = first_character(text);
        if (length == 0 || is_invisible(code)) {
            const std::string escape = length > 1 ? fmt::format("\\u{:04x}", std::uint32_t{code})
                                                  : fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
            out += escape;
            width += escape.size();
        } else {
            out += text.substr(0, length);
            ++width;
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return width;
}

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

std::string printable(std::string_view text) {
    std::string out;
    append_printable(out, text);
    return out;
}

TextWriter& TextWriter::put(std::string_view text, Tone tone) {
    const bool coloured = colour_ && tone != Tone::plain && !text.empty();
    if (coloured) text_ += code_of(tone);
    column_ += append_printable(text_, text);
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
