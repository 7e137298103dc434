#pragma once

#include <unordered_map>

#include "report/json_text.h"
#include "shapeproof/results.h"

namespace shapeproof::report::html {

/// Expressions in the form that formulas.js evaluates, so that the page needs no parser. Each formula is an array of an
/// operator and the places of its operands, which come before it. Equal parts are stored once.
class Formulas {
public:
    /// The symbols take the first places.
    Formulas(const std::vector<Symbol>& symbols, const Definitions& definitions);

    /// The place of a dim or condition. One that passes the parser's limits has no known value.
    std::size_t add(const std::string& text);
    [[nodiscard]] JsonArray take() { return std::move(formulas_); }

private:
    std::size_t add(const Expression& expression);
    std::size_t add_formula(JsonArray formula);

    std::unordered_map<std::string, std::size_t> place_of_text_;
    std::unordered_map<std::string, std::size_t> place_of_formula_;
    JsonArray formulas_;
};

}  // namespace shapeproof::report::html
