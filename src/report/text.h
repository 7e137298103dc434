#pragma once

#include "report/claim.h"
#include "report/digest.h"
#include "report/text_writer.h"
#include "shapeproof/results.h"

namespace shapeproof::report {

/// The verdict and its evidence. `write_premises` follows it, after whatever the command adds.
void write_verdict(TextWriter& text, std::string_view model, const CheckResult& result, const Definitions& data_symbols,
                   const Digest& digest = {});
void write_values(TextWriter& text, const Inference& inference);
/// What is unknown, and what is taken for granted.
void write_unknowns_and_premises(TextWriter& text, const Inference& inference);
void write_proofs(TextWriter& text, const Proofs& proofs);

// The parts of the verdict.

/// `valid_when`, or what stands for it where it is long, and then the same in words.
void write_condition(TextWriter& text, const CheckResult& result, const Digest& digest);
bool shows_only_sufficient(const TextWriter& text, const Digest& digest);
/// Whether the condition is short enough to show, together with the definitions that it needs.
bool has_room_for(const TextWriter& text, const std::string& condition, const Definitions& definitions);
void write_data_conditions(TextWriter& text, const CheckResult& result);
/// Defines, once each, the names that the text so far has used.
void write_meanings(TextWriter& text, const Definitions& definitions, const Definitions& data_symbols);

// The parts that reports share.

/// `batch=1 height=16`.
std::string text_of(const Sizes& sizes);
/// The same, but where many symbols have the same size, they are only counted.
void write_sizes(TextWriter& text, const Sizes& sizes);
/// Whether the name stands in the text as a whole word.
bool has_word(std::string_view text, std::string_view word);
std::string with_word_replaced(std::string_view text, std::string_view word, std::string_view replacement);
/// `a, b and c`.
std::string listed(std::vector<std::string> items, std::string_view conjunction);
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");
/// The node and the message, then the input shapes and the source.
void write_requirement(TextWriter& text, const Requirement& requirement);
void write_definitions(TextWriter& text, const Definitions& definitions);
/// Each with its fix. Those that have the same op and fix are shown once.
void write_refusals(TextWriter& text, const std::vector<Refusal>& refusals);
void write_unknowns(TextWriter& text, const std::vector<Unknown>& unknowns);
void write_exported_ranges(TextWriter& text, const std::vector<Symbol>& ranges);
/// Absent unless the assumption is a bound that the symbol's range has already. Empty if the range ends lower still.
std::optional<std::string> reason_for_range(std::string_view assumption, const Symbol& symbol);
/// What the answer takes for granted.
void write_premises(TextWriter& text, const std::vector<Symbol>& symbols, const std::vector<std::string>& assumptions);
Tone tone_of(Outcome outcome);

/// How many items of one line each to show. A last one takes no more room than saying that it is left out.
inline std::size_t shown_of(std::size_t count, std::size_t most) {
    return count > most && count - most > 1 ? most : count;
}
/// Ends a list of `count` items, if it was cut short.
void write_omitted(TextWriter& text, std::size_t count, std::size_t shown = listed_at_most);

}  // namespace shapeproof::report
