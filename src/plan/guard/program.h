#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dim/syntax/term.h"

// A guard as straight-line code over integer variables, which is interpreted or written out in some language.
//
// Invariant: a variable's name is an identifier of our own making, and is set before it is used. What comes from the
// model is only ever text. No term divides by 0 once the requirements before it hold.
// Example: for x of [n, 3], it reads `dim_n` and `axis_0_1`, and then requires `1 <= dim_n <= 100` and `axis_0_1 == 3`.
namespace shapeproof::core::guarding {

struct Message {
    /// Stands in the text for each of `shown`. The rest of the text is printable.
    static constexpr char hole = '\x01';

    std::string text;
    std::vector<std::string> shown;
};

/// It sets the variable to the term or, without a variable, requires the term.
struct Statement {
    std::string variable;
    TermPtr term;
    Message failure;
};

struct Input {
    std::string name;
    /// The variable for each axis.
    std::vector<std::string> axes;
    std::string if_missing;
    /// Its hole is for the rank that was given.
    std::string if_other_rank;
};

struct Output {
    std::string name;
    /// Absent where the rank is not known. A dim is null where the input sizes don't determine it.
    std::optional<std::vector<TermPtr>> dims;
};

struct Program {
    /// Those that are tensors of a known rank. All are read before the first statement.
    std::vector<Input> inputs;
    std::vector<Statement> checks;
    /// The variables of the symbols. The outputs need no others from the checks.
    std::vector<std::string> symbols;
    /// These only set variables.
    std::vector<Statement> for_outputs;
    std::vector<Output> outputs;
    /// What a reader should know. Each is one printable line.
    std::vector<std::string> notes;
};

std::string python_source(const Program& program);
/// `prefix` is an identifier.
std::string c_source(const Program& program, const std::string& prefix);

}  // namespace shapeproof::core::guarding
