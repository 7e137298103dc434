#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dim/syntax/term.h"
#include "graph/element_type.h"

// A rule file as it was written. docs/custom-ops.md has the format.
namespace shapeproof::core::rule_file {

/// An entry of a shape: one dim, or with `many` any number of them.
struct Item {
    bool many = false;
    /// Null for `_` and a bare `...`; a name after `...`.
    TermPtr term;
};

struct Operand {
    /// Of an input.
    std::string name;
    bool optional = false;
    /// Of an output.
    ElementType type = ElementType::unknown;
    std::vector<Item> items;
};

struct Parameter {
    std::string name;
    std::optional<Int> fallback;
};

/// A number that depends on tensor contents.
struct Count {
    std::string name;
    TermPtr least;
    TermPtr greatest;
};

struct Signature {
    /// Where it starts in the text.
    std::size_t offset = 0;
    std::string op;
    int since = 1;
    std::vector<Operand> inputs;
    std::vector<Parameter> attributes;
    std::vector<Operand> outputs;
    std::vector<Count> counts;
    std::vector<TermPtr> conditions;
};

/// Every name that a rule uses is defined by it. Throws `SyntaxError`.
std::vector<Signature> parse_rules(std::string text);

}  // namespace shapeproof::core::rule_file
