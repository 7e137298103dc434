#include "report/json_writer.h"

#include <algorithm>

#include "support/utf8.h"

namespace shapeproof::report {
namespace {

bool is_plain(unsigned char c) { return c >= 0x20 && c < 0x7F && c != '"' && c != '\\'; }

void append_hex(std::string& out, const char* prefix, unsigned value, unsigned digits) {
    out += prefix;
    while (digits-- > 0) out += "0123456789abcdef"[(value >> (4 * digits)) & 15U];
}

/// Appends the first character of `text`, and returns its length in bytes.
std::size_t append_special(std::string& out, std::string_view text) {
    const auto [code, length] = support::first_character(text);
    if (length == 0) {
        append_hex(out, R"(\\x)", static_cast<unsigned char>(text.front()), 2);
        return 1;
    }
    if (code == '"' || code == '\\') {
        out += {'\\', text.front()};
    } else if (code < 0xA0 || code == 0x2028 || code == 0x2029) {  // controls, and what some readers take for line ends
        append_hex(out, R"(\u)", code, 4);
    } else {
        out += text.substr(0, length);
    }
    return length;
}

}  // namespace

void JsonWriter::start_value() {
    if (after_value_) text_ += ", ";
    after_value_ = true;
}

JsonWriter& JsonWriter::open(char bracket) {
    start_value();
    text_ += bracket;
    after_value_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    text_ += bracket;
    after_value_ = true;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += ": ";
    after_value_ = false;
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
    start_value();
    text_ += '"';
    while (!text.empty()) {
        const auto plain =
            static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_plain) - text.begin());
        text_ += text.substr(0, plain);
        text.remove_prefix(plain);
        if (!text.empty()) text.remove_prefix(append_special(text_, text));
    }
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    start_value();
    text_ += json;
    return *this;
}

}  // namespace shapeproof::report
