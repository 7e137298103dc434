#pragma once

#include <string>
#include <vector>

#include "shapeproof/expression.h"

namespace shapeproof::report {

/// `height is PHRASE`, or `height and width are each PHRASE`.
std::string sentence_on(const std::vector<std::string>& symbols, const std::string& phrase);

/// A whole condition, with one sentence for the symbols that have the same phrase. The parts that have no plain words
/// follow as expressions, so that the list means exactly what the condition does.
std::vector<std::string> in_words(const Condition& condition);

}  // namespace shapeproof::report
