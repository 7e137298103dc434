#include "mutation/sites.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "support/tests_folder.h"

namespace shapeproof::testing {
namespace {

struct Token {
    std::string text;
    int line = 0;
};

/// `name(...)`, be it a call or a declaration.
struct Call {
    std::string name;
    /// Empty unless it is a method's call.
    std::string object;
    int first_line = 0;
    int last_line = 0;
    std::size_t commas = 0;
    /// Those between the parentheses, but for those in inner brackets.
    std::vector<std::string> tokens;

    [[nodiscard]] bool has(std::string_view token) const { return std::count(tokens.begin(), tokens.end(), token) > 0; }
};

bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::vector<Token> tokens_of(const std::string& source) {
    std::vector<Token> tokens;
    int line = 1;
    for (std::size_t at = 0, end = 1; at < source.size(); at = end++) {
        const char first = source[at];
        if (source.compare(at, 2, "//") == 0) {
            end = std::min(source.find('\n', at), source.size());
        } else if (first == '"' || first == '\'') {
            while (end < source.size() && source[end] != first) end += source[end] == '\\' ? 2 : 1;
            ++end;
        } else if (std::isspace(static_cast<unsigned char>(first)) != 0) {
            line += first == '\n' ? 1 : 0;
        } else {
            while (is_word(first) && end < source.size() && (is_word(source[end]) || source[end] == '\'')) ++end;
            tokens.push_back({source.substr(at, end - at), line});
        }
    }
    return tokens;
}

std::vector<Call> calls_in(const std::string& source) {
    const std::vector<Token> tokens = tokens_of(source);
    std::vector<Call> calls;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (!is_word(tokens[i].text[0]) || tokens[i + 1].text != "(") continue;
        Call call{tokens[i].text, "", tokens[i].line};
        if (tokens[i - 1].text == ".") call.object = tokens[i - 2].text;
        if (tokens[i - 1].text == ">" && tokens[i - 2].text == "-") call.object = tokens[i - 3].text;
        int depth = 1;
        for (std::size_t inner = i + 2; inner < tokens.size() && depth > 0; ++inner) {
            const std::string& text = tokens[inner].text;
            depth += text == "(" || text == "{" || text == "[" ? 1 : text == ")" || text == "}" || text == "]" ? -1 : 0;
            if (depth == 1) call.tokens.push_back(text);
            if (depth == 1 && text == ",") ++call.commas;
            call.last_line = tokens[inner].line;
        }
        calls.push_back(std::move(call));
    }
    return calls;
}

bool is_requiring_method(const Call& call) {
    if (call.object != "op" && call.object != "op_") return false;
    if (call.name == "shape") return call.commas > 0;
    if (call.name == "axis" || call.name == "scalar") return !call.tokens.empty();
    return call.name.starts_with("require");
}

std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

std::string headers_of(const std::string& source, const std::filesystem::path& root) {
    const std::string directive = "#include \"";
    std::string headers;
    for (std::size_t at = source.find(directive); at != std::string::npos; at = source.find(directive, at)) {
        at += directive.size();
        const std::string name = source.substr(at, source.find('"', at) - at);
        if (name.starts_with("rules/")) headers += contents_of(root / name);
    }
    return headers;
}

}  // namespace

std::vector<Site> sites_in(const std::string& file, const std::string& source, const std::string& headers) {
    std::set<std::string> helpers;
    for (const Call& call : calls_in(headers + source)) {
        if (call.has("Phrase") && call.has("Op") && !call.name.starts_with("warn_")) helpers.insert(call.name);
    }
    std::vector<Site> sites;
    std::string own_phrase;  // the parameter of the function at hand
    for (const Call& call : calls_in(source)) {
        if (call.has("Op")) {
            const auto type = std::find(call.tokens.begin(), call.tokens.end(), "Phrase");
            own_phrase = type != call.tokens.end() ? *(type + 1) : "";
        } else if (call.object.empty() ? helpers.contains(call.name) : is_requiring_method(call)) {
            if (!call.has(own_phrase) && !call.has("Phrase")) sites.push_back({file, call.first_line, call.last_line});
        }
    }
    // A phrase knows only its line, so calls that share one are dropped together.
    const auto within = [](const Site& a, const Site& b) { return b.last_line <= a.last_line; };
    sites.erase(std::unique(sites.begin(), sites.end(), within), sites.end());
    return sites;
}

std::vector<Site> rule_sites() {
    const std::filesystem::path root = std::filesystem::path(tests_folder()).parent_path();
    std::set<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "rules")) {
        // All of this file comes after a search has read its subgraph, which no row can hold.
        if (entry.path().filename() == "decoding.cpp") continue;
        // These imitate the runtime's shape inference, and run only in the check on loading, where nothing is dropped.
        if (entry.path().parent_path().filename() == "inference") continue;
        if (entry.is_regular_file()) paths.insert(entry.path());
    }
    std::vector<Site> sites;
    for (const std::filesystem::path& path : paths) {
        const std::string source = contents_of(path);
        for (Site& site : sites_in(path.lexically_relative(root).string(), source, headers_of(source, root))) {
            sites.push_back(std::move(site));
        }
    }
    return sites;
}

}  // namespace shapeproof::testing
