#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>
#include <utility>

#include "report/grouped.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
    const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    for (std::size_t at = text.find(word, from); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !in_word(text[at - 1])) && (end == text.size() || !in_word(text[end]))) return at;
    }
    return std::string_view::npos;
}

const char* option_for_more(const TextWriter& text) { return text.detail().is_verbose ? "--json" : "--verbose"; }

}  // namespace

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items) {
        if (&item != &items.front()) text += separator;
        text += item;
    }
    return text;
}

std::string listed(std::vector<std::string> items, std::string_view conjunction) {
    if (items.size() < 2) return joined(items);
    const std::string last = std::move(items.back());
    items.pop_back();
    return fmt::format("{} {} {}", joined(items), conjunction, last);
}

bool has_word(std::string_view text, std::string_view word) {
    return find_word(text, word, 0) != std::string_view::npos;
}

std::string with_word_replaced(std::string_view text, std::string_view word, std::string_view replacement) {
    std::string result;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = find_word(text, word, from)) != std::string_view::npos; from = at + word.size())
        result.append(text.substr(from, at - from)).append(replacement);
    return result.append(text.substr(from));
}

std::string text_of(const Sizes& sizes) {
    std::vector<std::string> items;
    items.reserve(sizes.size());
    for (const auto& [name, size] : sizes) items.push_back(fmt::format("{}={}", name, size));
    return items.empty() ? "its fixed input sizes" : joined(items, " ");
}

void write_sizes(TextWriter& text, const Sizes& sizes) {
    constexpr std::size_t fewest_counted = 6;
    const std::string whole = text_of(sizes);
    if (text.detail().is_verbose || whole.size() <= page_columns) return static_cast<void>(text.put(whole));
    const auto groups = grouped(sizes, [](const auto& size) { return size.second; });
    const auto& commonest = *std::ranges::max_element(groups, {}, [](const auto& group) { return group.size(); });
    if (commonest.size() < fewest_counted) return static_cast<void>(text.put(whole));
    const std::int64_t usual = commonest[0]->second;
    Sizes others = sizes;
    std::erase_if(others, [&](const auto& size) { return size.second == usual; });
    text.put(others.empty() ? fmt::format("{} for each of the {} symbols", usual, commonest.size())
                            : fmt::format("{}, and {} for each of the other {} symbols", text_of(others), usual,
                                          commonest.size()));
}

void write_requirement(TextWriter& text, const Requirement& requirement) {
    const Place& place = requirement.place;
    text.put("  ");
    if (!place.node.empty()) text.put(place.node, Tone::strong).put(": ");
    text.put(requirement.message).end_line();
    if (!requirement.input_shapes.empty()) {
        text.put("    ").put(place.op + " of " + joined(requirement.input_shapes), Tone::quiet).end_line();
    }
    if (!place.source.empty() && text.takes_evidence())
        text.put("    ").put("from " + place.source, Tone::quiet).end_line();
}

void write_definitions(TextWriter& text, const Definitions& definitions) {
    const char* word = "where";
    for (const auto& [name, expression] : definitions) {
        text.label(std::exchange(word, "")).put(name).put(" = ").put(expression).end_line();
    }
}

void write_omitted(TextWriter& text, std::size_t count, std::size_t shown) {
    if (count > shown)
        text.put(fmt::format("  and {} more, which {} lists", count - shown, option_for_more(text)), Tone::quiet)
            .end_line();
}

Tone tone_of(Outcome outcome) {
    if (outcome == Outcome::proved) return Tone::good;
    return outcome == Outcome::unknown ? Tone::caution : Tone::bad;
}

void write_unknowns(TextWriter& text, const std::vector<Unknown>& unknowns) {
    const auto groups = grouped(unknowns, [&](const Unknown& unknown) {
        return std::pair(text.detail().is_verbose ? &unknown : nullptr, std::string_view(unknown.reason));
    });
    const std::size_t shown = shown_of(groups.size(), text.detail().causes);
    for (std::size_t i = 0; i < shown; ++i) {
        const Unknown& first = *groups[i].front();
        text.put("  ");
        if (!first.place.node.empty()) {
            text.put(first.place.node, Tone::strong);
            if (groups[i].size() > 1) text.put(fmt::format(" and {} more", groups[i].size() - 1));
            text.put(": ");
        }
        text.put(first.reason).end_line();
    }
    write_omitted(text, groups.size(), shown);
}

void write_refusals(TextWriter& text, const std::vector<Refusal>& refusals) {
    const auto groups = grouped(refusals, [&](const Refusal& one) {
        // A plain fix, such as "remove it", serves causes that have nothing else in common.
        const bool is_by_value = one.kind == RefusalKind::annotation || one.kind == RefusalKind::element_type ||
                                 one.kind == RefusalKind::constant_data || one.kind == RefusalKind::name;
        return std::tuple(text.detail().is_verbose ? &one : nullptr, one.place.op, one.fix,
                          is_by_value ? std::string() : one.message);
    });
    const std::size_t shown = std::min(groups.size(), text.detail().causes);
    for (std::size_t i = 0; i < shown; ++i) {
        const Refusal& first = *groups[i].front();
        write_requirement(text, {first.place, first.message});
        if (groups[i].size() > 1)
            text.put(fmt::format("    and {} more like it, which --verbose lists", groups[i].size() - 1), Tone::quiet)
                .end_line();
        text.put("    fix: ", Tone::good).put(first.fix).end_line();
    }
    write_omitted(text, groups.size(), shown);
}

}  // namespace shapeproof::report
