#include <fmt/core.h>

#include <algorithm>

#include "report/grouped.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

/// A data condition's words. A message that ends in "but one is data_1" only names the offender there.
struct DataWords {
    const DataCondition* condition = nullptr;
    std::string message;
    const Definitions::value_type* offender = nullptr;
};

DataWords words_of(const DataCondition& condition, const Definitions& data_symbols) {
    const std::string& message = condition.requirement.message;
    for (const auto& symbol : data_symbols) {
        if (!message.ends_with(symbol.first)) continue;
        for (const char* words : {", but one is ", ", but is ", ", but holds "}) {
            const std::string ending = words + symbol.first;
            if (message.ends_with(ending))
                return {&condition, message.substr(0, message.size() - ending.size()), &symbol};
        }
    }
    return {&condition, message};
}

/// Equal for two conditions that ask the same of the same contents, whatever those are called.
std::string meaning_of(const DataWords& words, const Definitions& data_symbols) {
    std::string meaning = words.condition->requirement.message;
    for (const auto& [name, said] : data_symbols) {
        if (has_word(words.condition->requirement.message, name)) meaning = with_word_replaced(meaning, name, said);
    }
    return meaning;
}

std::string example_of(const DataWords& words) {
    const Requirement& requirement = words.condition->requirement;
    Sizes sizes = words.condition->broken_at;
    const std::string said = requirement.message + ' ' + requirement.condition;
    std::erase_if(sizes, [&](const auto& size) { return !has_word(said, size.first); });
    const auto offender = std::ranges::find_if(
        sizes, [&](const auto& size) { return words.offender != nullptr && size.first == words.offender->first; });
    if (offender == sizes.end() || has_word(words.message, offender->first) ||
        words.offender->second.find(',') != std::string::npos)
        return sizes.empty() ? "" : "broken at " + text_of(sizes);
    const std::string example = fmt::format("broken if {} is {}", words.offender->second, offender->second);
    sizes.erase(offender);
    return sizes.empty() ? example : example + ", at " + text_of(sizes);
}

void write_data_condition(TextWriter& text, const std::vector<const DataWords*>& alike) {
    const DataWords& first = *alike.front();
    Place place = first.condition->requirement.place;
    const auto is_elsewhere = [&](const DataWords* other) {
        return other->condition->requirement.place.node != place.node;
    };
    if (const auto others = std::ranges::count_if(alike, is_elsewhere); others > 0)
        place.node += fmt::format(" and {} more", others);
    if (alike.size() > 1) text.note_left_out();
    write_requirement(text, {.place = place, .message = first.message});
    const std::string example = example_of(first);
    if (!example.empty() && text.takes_evidence()) text.put("    ").put(example).end_line();
}

}  // namespace

void write_data_conditions(TextWriter& text, const std::vector<DataCondition>& conditions,
                           const Definitions& data_symbols) {
    constexpr std::size_t most_compared = 200;
    const bool is_verbose = text.detail().is_verbose;
    std::vector<DataWords> all;
    std::size_t uncompared = 0;
    for (const DataCondition& condition : conditions) {
        if (condition.is_branch_limit) continue;
        if (is_verbose || all.size() < most_compared) {
            all.push_back(words_of(condition, data_symbols));
        } else {
            ++uncompared;
        }
    }
    if (all.empty()) return;
    const auto groups = grouped(all, [&](const DataWords& words) {
        return is_verbose ? std::pair(&words, std::string())
                          : std::pair<const DataWords*, std::string>(nullptr, meaning_of(words, data_symbols));
    });
    const std::size_t count = groups.size() + uncompared;
    const std::size_t shown = std::min(groups.size(), text.detail().data_conditions);
    text.put("provided that the data meets ", Tone::caution);
    if (shown == 0) {
        text.put("the conditions that --verbose lists", Tone::caution).end_line();
        return;
    }
    text.put(count == 1 ? "this condition" : "these conditions", Tone::caution).end_line();
    for (std::size_t i = 0; i < shown; ++i) write_data_condition(text, groups[i]);
    write_omitted(text, count, shown);
}

}  // namespace shapeproof::report
