#include "report/json_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>

#include "support/utf8.h"

namespace shapeproof::report {

std::string json_line(const JsonObject& document) { return printable(boost::json::serialize(document)) + '\n'; }

std::string printable(std::string json) {
    if (std::ranges::all_of(json, [](unsigned char byte) { return byte < 0x7F; })) return json;
    std::string safe;
    for (std::string_view rest = json; !rest.empty();) {
        const auto [code, length] = support::first_character(rest);
        // Terminals obey the former, and some readers take the latter for line ends.
        const bool needs_escape = (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
        if (length == 0) {
            safe += fmt::format(R"(\\x{:02x})", static_cast<unsigned char>(rest.front()));
        } else if (needs_escape) {
            safe += fmt::format(R"(\u{:04x})", static_cast<unsigned>(code));
        } else {
            safe += rest.substr(0, length);
        }
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return safe;
}

}  // namespace shapeproof::report
