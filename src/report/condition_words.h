#pragma once

#include <string>
#include <vector>

#include "shapeproof/expression.h"

namespace shapeproof::report {

/// What a condition on one symbol says of it, to follow "is": `a multiple of 32 or up to 7 less`, `at least 400`.
/// It means exactly what the condition does. It is empty if there are no plain words for that.
std::string phrase_for(const Condition& condition);

/// `height is PHRASE`, or `height and width are each PHRASE`.
std::string sentence_on(const std::vector<std::string>& symbols, const std::string& phrase);

/// A whole condition, with one sentence for the symbols that have the same phrase. The parts that have no plain words
/// follow as expressions, so that the list means exactly what the condition does.
std::vector<std::string> in_words(const Condition& condition);

}  // namespace shapeproof::report
