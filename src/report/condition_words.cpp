#include "report/condition_words.h"

#include "report/condition_parts.h"
#include "report/grouped.h"
#include "report/text.h"
#include "shapeproof/phrase.h"

namespace shapeproof::report {
namespace {

constexpr std::size_t most_worded_parts = 6;

}  // namespace

std::string sentence_on(const std::vector<std::string>& symbols, const std::string& phrase) {
    return listed(symbols, "and") + (symbols.size() > 1 ? " are each " : " is ") + phrase;
}

std::vector<std::string> in_words(const Condition& condition) {
    std::vector<std::pair<std::string, std::string>> phrases;
    std::vector<std::string> rest;
    const std::vector<Expression> parts = conjuncts_of(condition);
    for (const auto& alike : grouped(parts, symbols_in)) {
        Condition whole = *alike[0]->as_condition();
        for (std::size_t i = 1; i < alike.size() && alike.size() <= most_worded_parts; ++i)
            whole = whole && *alike[i]->as_condition();
        const std::string phrase = alike.size() <= most_worded_parts ? phrase_for(whole) : "";
        if (!phrase.empty()) {
            phrases.emplace_back(*symbols_in(whole).begin(), phrase);
            continue;
        }
        for (const Expression* part : alike) rest.push_back(part->str());
    }
    std::vector<std::string> sentences;
    for (const auto& alike : grouped(phrases, [](const auto& entry) { return entry.second; })) {
        std::vector<std::string> symbols;
        symbols.reserve(alike.size());
        for (const auto* entry : alike) symbols.push_back(entry->first);
        sentences.push_back(sentence_on(symbols, alike[0]->second));
    }
    sentences.insert(sentences.end(), rest.begin(), rest.end());
    return sentences;
}

}  // namespace shapeproof::report
