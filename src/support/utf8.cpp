#include "support/utf8.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <iterator>

namespace shapeproof::support {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

}  // namespace

Character first_character(std::string_view text) {
    std::string_view::iterator next = text.begin();
    const char32_t code = Utf8::decode(next, text.end());
    if (!boost::locale::utf::is_valid_codepoint(code)) return {};
    return {code, static_cast<std::size_t>(next - text.begin())};
}

void append_character(std::string& text, char32_t code) { Utf8::encode(code, std::back_inserter(text)); }

bool starts_character(char byte) { return Utf8::is_lead(byte); }

std::size_t character_count(std::string_view text) {
    return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

}  // namespace shapeproof::support
