#pragma once

#include <variant>

#include "dim/syntax/term.h"
#include "op/tensor.h"

// What is known of the contents of a graph's inputs.
namespace shapeproof::core {

class SymbolTable;
struct Assumption;

struct GivenContents {
    enum class Kind : std::uint8_t {
        filled,   // one number for all elements
        listed,   // one for each
        between,  // the least and the greatest
        // These two have no numbers. They name the contents of an integer input with data-dependent symbols.
        named_bounds,    // the least and the greatest element
        named_elements,  // each element; or, where they are many, one number that they all are
    };
    using Number = std::variant<TermPtr, double>;

    Kind kind = Kind::filled;
    std::vector<Number> numbers;

    [[nodiscard]] bool is_named() const { return kind >= Kind::named_bounds; }
};

/// Gives the input's tensor those contents. Returns what that takes for granted, and throws `Error` if they don't suit
/// the input.
std::optional<Assumption> give_contents(Tensor& tensor, const std::string& input, const GivenContents& given,
                                        SymbolTable& symbols);

/// By top-level input: whether it is a single integer or boolean from which the condition of a branch is computed.
std::vector<bool> inputs_that_choose(const Graph& graph);

/// The values of an integer or boolean type, as far as an `Int` holds them.
Interval values_of_type(ElementType type);

}  // namespace shapeproof::core
