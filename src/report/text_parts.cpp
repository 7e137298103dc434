#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>
#include <utility>

#include "report/text.h"

namespace shapeproof::report {
namespace {

/// The items with equal keys together, in the order in which each key first comes.
template <class Item, class KeyOf>
std::vector<std::vector<const Item*>> grouped(const std::vector<Item>& items, KeyOf key_of) {
    std::map<decltype(key_of(items.front())), std::size_t> positions;
    std::vector<std::vector<const Item*>> groups;
    for (const Item& item : items) {
        const auto [entry, is_new] = positions.emplace(key_of(item), groups.size());
        if (is_new) groups.emplace_back();
        groups[entry->second].push_back(&item);
    }
    return groups;
}

std::string range_of(const std::vector<const Symbol*>& alike) {
    const Symbol& first = *alike.front();
    std::vector<std::string> names;
    names.reserve(alike.size());
    for (const Symbol* symbol : alike) names.push_back(symbol->name);
    if (first.least == first.greatest) return fmt::format("{} = {}", joined(names, " = "), first.least);
    return fmt::format("{} in {}..{}", joined(names), first.least, first.greatest);
}

}  // namespace

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items) {
        if (&item != &items.front()) text += separator;
        text += item;
    }
    return text;
}

bool has_word(std::string_view text, std::string_view word) {
    const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !in_word(text[at - 1])) && (end == text.size() || !in_word(text[end]))) return true;
    }
    return false;
}

std::string text_of(const Sizes& sizes) {
    std::vector<std::string> items;
    items.reserve(sizes.size());
    for (const auto& [name, size] : sizes) items.push_back(fmt::format("{}={}", name, size));
    return items.empty() ? "its fixed input sizes" : joined(items, " ");
}

void write_requirement(TextWriter& text, const Requirement& requirement) {
    const Place& place = requirement.place;
    text.put("  ");
    if (!place.node.empty()) text.put(place.node, Tone::strong).put(": ");
    text.put(requirement.message).end_line();
    if (!requirement.input_shapes.empty()) {
        text.put("    ").put(place.op + " of " + joined(requirement.input_shapes), Tone::quiet).end_line();
    }
    if (!place.source.empty()) text.put("    ").put("from " + place.source, Tone::quiet).end_line();
}

void write_definitions(TextWriter& text, const Definitions& definitions) {
    const char* word = "where";
    for (const auto& [name, expression] : definitions) {
        text.label(std::exchange(word, "")).put(name).put(" = ").put(expression).end_line();
    }
}

void write_omitted(TextWriter& text, std::size_t count, std::size_t shown) {
    if (count > shown)
        text.put(fmt::format("  and {} more, which --json lists", count - shown), Tone::quiet).end_line();
}

Tone tone_of(Outcome outcome) {
    if (outcome == Outcome::proved) return Tone::good;
    return outcome == Outcome::unknown ? Tone::caution : Tone::bad;
}

void write_unknowns(TextWriter& text, const std::vector<Unknown>& unknowns) {
    const auto groups = grouped(unknowns, [](const Unknown& unknown) { return std::string_view(unknown.reason); });
    for (std::size_t i = 0; i < std::min(groups.size(), listed_at_most); ++i) {
        const Unknown& first = *groups[i].front();
        text.put("  ");
        if (!first.place.node.empty()) {
            text.put(first.place.node, Tone::strong);
            if (groups[i].size() > 1) text.put(fmt::format(" and {} more", groups[i].size() - 1));
            text.put(": ");
        }
        text.put(first.reason).end_line();
    }
    write_omitted(text, groups.size());
}

void write_refusals(TextWriter& text, const std::vector<Refusal>& refusals) {
    const auto groups = grouped(refusals, [](const Refusal& one) {
        // A plain fix, such as "remove it", serves causes that have nothing else in common.
        const bool is_by_value = one.kind == RefusalKind::annotation || one.kind == RefusalKind::element_type ||
                                 one.kind == RefusalKind::constant_data || one.kind == RefusalKind::name;
        return std::tuple(one.place.op, one.fix, is_by_value ? std::string() : one.message);
    });
    for (std::size_t i = 0; i < std::min(groups.size(), listed_at_most); ++i) {
        const Refusal& first = *groups[i].front();
        write_requirement(text, {first.place, first.message});
        if (groups[i].size() > 1)
            text.put(fmt::format("    and {} more like it, which --json lists", groups[i].size() - 1), Tone::quiet)
                .end_line();
        text.put("    fix: ", Tone::good).put(first.fix).end_line();
    }
    write_omitted(text, groups.size());
}

void write_exported_ranges(TextWriter& text, const std::vector<Symbol>& ranges) {
    const char* word = "exported";
    for (const auto& alike : grouped(ranges, [](const Symbol& s) { return std::pair(s.least, s.greatest); }))
        text.label(std::exchange(word, ""), Tone::quiet).put("for " + range_of(alike), Tone::quiet).end_line();
}

void write_premises(TextWriter& text, const std::vector<Symbol>& symbols, const std::vector<std::string>& assumptions) {
    const char* word = "given";
    const auto write = [&](const std::string& premise) {
        text.label(std::exchange(word, ""), Tone::quiet).put(premise, Tone::quiet).end_line();
    };
    for (const auto& alike : grouped(symbols, [](const Symbol& s) { return std::pair(s.least, s.greatest); })) {
        write(range_of(alike));
    }
    for (const std::string& assumption : assumptions) write(assumption);
}

}  // namespace shapeproof::report
