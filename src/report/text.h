#pragma once

#include "report/claim.h"
#include "report/text_writer.h"
#include "shapeproof/results.h"

namespace shapeproof::report {

/// The verdict and its evidence. `write_premises` follows it, after whatever the command adds.
void write_verdict(TextWriter& text, std::string_view model, const CheckResult& result,
                   const Definitions& data_symbols);
/// The verdict at the usual shapes of a profile.
void write_optimum(TextWriter& text, Verdict verdict);
void write_values(TextWriter& text, const Inference& inference);
/// What is unknown, and what is taken for granted.
void write_unknowns_and_premises(TextWriter& text, const Inference& inference);
void write_proofs(TextWriter& text, const Proofs& proofs);

// The parts that reports share.

/// `batch=1 height=16`.
std::string text_of(const Sizes& sizes);
/// Whether the name stands in the text as a whole word.
bool has_word(std::string_view text, std::string_view word);
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");
/// The node and the message, then the input shapes and the source.
void write_requirement(TextWriter& text, const Requirement& requirement);
void write_definitions(TextWriter& text, const Definitions& definitions);
/// Each with its fix. Those that have the same op and fix are shown once.
void write_refusals(TextWriter& text, const std::vector<Refusal>& refusals);
void write_unknowns(TextWriter& text, const std::vector<Unknown>& unknowns);
/// What the answer takes for granted.
void write_exported_ranges(TextWriter& text, const std::vector<Symbol>& ranges);
void write_premises(TextWriter& text, const std::vector<Symbol>& symbols, const std::vector<std::string>& assumptions);
Tone tone_of(Outcome outcome);

/// Longer lists are cut short in text; JSON has them whole.
inline constexpr std::size_t listed_at_most = 20;
/// Ends a list of `count` items, if it was cut short.
void write_omitted(TextWriter& text, std::size_t count, std::size_t shown = listed_at_most);

}  // namespace shapeproof::report
