#include "cli/assumption_file.h"

#include <sstream>

#include "cli/words.h"
#include "support/text_file.h"

namespace shapeproof::cli {
namespace {

constexpr std::string_view format_version = "1";

std::string_view without_comment(std::string_view line) {
    char quote = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (quote == 0 && line[i] == '#') return line.substr(0, i);
        if (quote == 0 && (line[i] == '"' || line[i] == '\'')) {
            quote = line[i];
        } else if (line[i] == quote) {
            quote = 0;
        } else if (line[i] == '\\') {
            ++i;
        }
    }
    return line;
}

/// Two names in a row can't start a condition, so the header is never mistaken for one.
bool read_header(std::string_view line) {
    std::istringstream words{std::string(line)};
    std::string program;
    std::string format;
    std::string version;
    std::getline(words >> program >> format, version);
    if (program != "shapeproof" || format != "assumptions") return false;
    if (trimmed(version) == format_version) return true;
    throw Error("this shapeproof reads version " + std::string(format_version) + " of the format, not '" +
                std::string(trimmed(version)) + "'");
}

}  // namespace

std::vector<Condition> read_assumptions(const std::string& path) {
    std::istringstream lines(support::read_text_file(path));
    std::vector<Condition> facts;
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        const std::string_view code = without_comment(line);
        if (trimmed(code).empty()) continue;
        in_context(path + ": line " + std::to_string(number), [&] {
            if (!read_header(code)) facts.push_back(Condition::parse(code));
        });
    }
    return facts;
}

}  // namespace shapeproof::cli
