#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "report/grouped.h"
#include "report/text.h"
#include "support/text.h"

namespace shapeproof::report {
namespace {

std::string range_of(TextWriter& text, const std::vector<const Symbol*>& alike) {
    constexpr std::size_t longest_names = 90;
    const Symbol& first = *alike.front();
    std::vector<std::string> names;
    names.reserve(alike.size());
    for (const Symbol* symbol : alike) names.push_back(symbol->name);
    const bool is_fixed = first.least == first.greatest;
    const std::string values =
        is_fixed ? fmt::format("= {}", first.least) : fmt::format("in {}..{}", first.least, first.greatest);
    if (!text.detail().is_verbose && names.size() > 3 && joined(names).size() > 2 * longest_names) {
        text.note_left_out();
        return fmt::format("{} and {} more symbols {}", first.name, names.size() - 1, values);
    }
    return joined(names, is_fixed ? " = " : ", ") + ' ' + values;
}

/// For `NAME <= BOUND (REASON)`.
struct Narrowing {
    std::int64_t bound = 0;
    std::string reason;
};

std::optional<Narrowing> narrowing_in(std::string_view assumption, const std::string& symbol) {
    const std::string opening = symbol + " <= ";
    const std::size_t end = assumption.find(" (");
    if (!assumption.starts_with(opening) || end == std::string_view::npos || end < opening.size()) return std::nullopt;
    const auto bound = support::integer_in(assumption.substr(opening.size(), end - opening.size()));
    return bound ? std::optional(Narrowing{*bound, std::string(assumption.substr(end))}) : std::nullopt;
}

/// Of those that differ only in the number after a last "at most", the one with the least implies the others.
std::vector<std::string> strictest_of(const std::vector<std::string>& assumptions) {
    constexpr std::string_view words = " at most ";
    const auto parts_of = [&](std::string_view assumption) {
        const std::size_t at = assumption.rfind(words);
        const std::int64_t bound =
            at != std::string_view::npos ? support::integer_in(assumption.substr(at + words.size())).value_or(-1) : -1;
        return std::pair(bound >= 0 ? assumption.substr(0, at) : assumption, bound);
    };
    std::vector<std::string> kept;
    for (const auto& alike : grouped(assumptions, [&](const std::string& one) { return parts_of(one).first; }))
        kept.push_back(*std::ranges::min(alike, {}, [&](const std::string* one) { return parts_of(*one).second; }));
    return kept;
}

}  // namespace

std::optional<std::string> reason_for_range(std::string_view assumption, const Symbol& symbol) {
    const std::optional<Narrowing> narrowing = narrowing_in(assumption, symbol.name);
    if (!narrowing || narrowing->bound < symbol.greatest) return std::nullopt;
    return narrowing->bound == symbol.greatest ? narrowing->reason : "";
}

void write_exported_ranges(TextWriter& text, const std::vector<Symbol>& ranges) {
    const auto groups = grouped(ranges, [](const Symbol& s) { return std::pair(s.least, s.greatest); });
    const std::size_t shown = std::min(groups.size(), text.detail().premises);
    for (std::size_t i = 0; i < shown; ++i)
        text.label(i == 0 ? "exported" : "", Tone::quiet)
            .put("for " + range_of(text, groups[i]), Tone::quiet)
            .end_line();
    write_omitted(text, groups.size(), shown);
}

void write_premises(TextWriter& text, const std::vector<Symbol>& symbols, const std::vector<std::string>& assumptions) {
    // A bound that a symbol's range has already is shown as the reason for that range.
    std::map<std::string_view, const Symbol*> by_name;
    for (const Symbol& symbol : symbols) by_name[symbol.name] = &symbol;
    std::map<const Symbol*, std::string> reasons;
    std::vector<std::string> others;
    for (const std::string& assumption : assumptions) {
        const auto named = by_name.find(std::string_view(assumption).substr(0, assumption.find(' ')));
        const auto reason = named != by_name.end() ? reason_for_range(assumption, *named->second) : std::nullopt;
        if (!reason) {
            others.push_back(assumption);
        } else if (!reason->empty()) {
            reasons[named->second] = *reason;
        }
    }
    std::vector<std::string> lines;
    for (const auto& alike :
         grouped(symbols, [&](const Symbol& s) { return std::tuple(s.least, s.greatest, reasons[&s]); }))
        lines.push_back(range_of(text, alike) + reasons[alike[0]]);
    for (std::string& assumption : strictest_of(others)) lines.push_back(std::move(assumption));

    const std::size_t shown = shown_of(lines.size(), text.detail().premises);
    for (std::size_t i = 0; i < shown; ++i)
        text.label(i == 0 ? "given" : "", Tone::quiet).put(lines[i], Tone::quiet).end_line();
    write_omitted(text, lines.size(), shown);
}

}  // namespace shapeproof::report
