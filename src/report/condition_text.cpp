#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "report/condition_parts.h"
#include "report/condition_words.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

void write_expression(TextWriter& text, std::string_view condition) {
    text.whole().put("  ").put(condition, Tone::strong).end_line();
}

/// Each clause is necessary, so those that fit are true on their own.
void write_short_clauses(TextWriter& text, const CheckResult& result) {
    constexpr std::size_t most_tried = 64;
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < std::min(result.clauses.size(), most_tried); ++i) {
        shown.push_back(result.clauses[i].condition);
        if (!has_room_for(text, conjunction_of(shown), result.definitions)) shown.pop_back();
    }
    const std::size_t rest = result.clauses.size() - shown.size();
    if (shown.empty()) {
        text.put("  a long condition holds, which --verbose shows").end_line();
        return;
    }
    write_expression(text, conjunction_of(shown));
    text.put(fmt::format("  and {} more {}, which --verbose shows", rest, rest == 1 ? "clause holds" : "clauses hold"))
        .end_line();
}

void write_words(TextWriter& text, const std::vector<Digest::Words>& all) {
    const std::size_t shown = std::min(all.size(), text.detail().causes);
    const char* word = "in words";
    for (std::size_t i = 0; i < shown; ++i) {
        const auto& [symbols, phrase, first_sizes] = all[i];
        if (!phrase.empty()) text.label(std::exchange(word, "")).put(sentence_on(symbols, phrase)).end_line();
        if (first_sizes.empty()) continue;
        const std::string owner = phrase.empty() ? " of " + listed(symbols, "and") : "";
        text.label(std::exchange(word, "")).put("the first sizes" + owner + " that run are " + first_sizes).end_line();
    }
    if (shown < all.size()) text.note_left_out();
}

}  // namespace

bool has_room_for(const TextWriter& text, const std::string& condition, const Definitions& definitions) {
    const std::size_t room = text.detail().condition_length;
    return room == SIZE_MAX || expanded(condition, definitions, room);
}

bool shows_only_sufficient(const TextWriter& text, const Digest& digest) {
    return !digest.sufficient.empty() && !text.detail().is_verbose;
}

void write_condition(TextWriter& text, const CheckResult& result, const Digest& digest) {
    if (shows_only_sufficient(text, digest)) {
        write_expression(text, digest.sufficient);
        text.put("  some other sizes may run too; the exact condition is long, and --verbose shows it").end_line();
    } else if (has_room_for(text, result.valid_when, result.definitions)) {
        write_expression(text, result.valid_when);
    } else {
        write_short_clauses(text, result);
    }
    if (!digest.sufficient.empty() && text.detail().is_verbose) {
        text.put("a shorter condition that is sufficient is", Tone::good).end_line();
        write_expression(text, digest.sufficient);
    }
    write_words(text, digest.words);
    if (digest.remote_limits.empty()) return;
    text.label("note", Tone::good)
        .put("only sizes far beyond real use break " + listed(digest.remote_limits, "or"))
        .end_line();
}

void write_meanings(TextWriter& text, const Definitions& definitions, const Definitions& data_symbols) {
    const Detail& detail = text.detail();
    std::string said(text.plain());
    Definitions used;
    std::vector<std::string> too_long;
    for (auto entry = definitions.rbegin(); entry != definitions.rend(); ++entry) {
        if (!detail.is_verbose && !has_word(said, entry->first)) continue;
        if (has_room_for(text, entry->second, definitions)) {
            used.push_back(*entry);
            said += ' ' + entry->second;
        } else {
            too_long.push_back(entry->first);
        }
    }
    const char* word = "where";
    for (auto entry = used.rbegin(); entry != used.rend(); ++entry)
        text.whole().label(std::exchange(word, "")).put(entry->first + " = " + entry->second).end_line();
    std::ranges::reverse(too_long);
    if (!too_long.empty())
        text.label(std::exchange(word, "")).put("--verbose defines " + listed(too_long, "and")).end_line();
    for (const auto& [name, meaning] : data_symbols) {
        if (has_word(said, name)) text.label(std::exchange(word, "")).put(name + " is " + meaning).end_line();
    }
}

}  // namespace shapeproof::report
