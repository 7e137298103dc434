#include "cli/cache_lengths.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "report/condition_parts.h"

namespace shapeproof::cli {
namespace {

std::string in_lower_case(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return text;
}

bool has_any(const std::string& name, std::initializer_list<std::string_view> words) {
    const std::string text = in_lower_case(name);
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

bool names_cache(const std::string& name) { return has_any(name, {"past", "cache"}); }

bool names_cache_length(const std::string& symbol) {
    return in_lower_case(symbol) == "past" || (names_cache(symbol) && has_any(symbol, {"len", "seq"}));
}

/// The symbols from which an output's dim is computed, as `past + sequence` is.
std::set<std::string> growing_symbols(const Model& model, Analysis& analysis) {
    std::set<std::string> symbols;
    for (const std::string& output : model.outputs()) {
        for (const Expression dim : analysis.shape(output).value_or(Shape())) {
            if (dim.kind() == Expression::Kind::add || dim.kind() == Expression::Kind::max)
                symbols.merge(report::symbols_in(dim));
        }
    }
    return symbols;
}

}  // namespace

Sizes empty_cache_sizes(const Model& model, Analysis& analysis, const std::vector<DeclaredInput>& inputs,
                        const std::vector<Symbol>& symbols) {
    std::map<std::string, bool> is_only_in_caches;
    for (const DeclaredInput& input : inputs) {
        for (const std::string& dim : input.type.shape.value_or(std::vector<std::string>()))
            is_only_in_caches.try_emplace(dim, true).first->second &= names_cache(input.name);
    }
    std::optional<std::set<std::string>> growing;
    const auto is_length = [&](const std::string& name) {
        if (names_cache_length(name)) return true;
        if (!is_only_in_caches[name]) return false;
        if (!growing) growing = growing_symbols(model, analysis);
        return growing->contains(name);
    };
    Sizes sizes;
    for (const Symbol& symbol : symbols) {
        if (symbol.least == 1 && symbol.greatest > 1 && is_length(symbol.name)) sizes.emplace_back(symbol.name, 0);
    }
    return sizes;
}

}  // namespace shapeproof::cli
