#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "dim/interval.h"

namespace shapeproof::core {

struct Term;
using TermPtr = std::shared_ptr<const Term>;

/// An expression as it was written: immutable, not simplified, and tied to no analysis.
struct Term {
    /// In the order of the public `Expression::Kind`.
    enum class Kind : std::uint8_t {
        integer,  // number
        boolean,  // number is 0 or 1
        name,     // text
        shape,    // shape("text"); only an operand of equal or not_equal
        tuple,    // (a, b) or [a, b]; only an operand of equal or not_equal
        axis,     // shape("text")[number]; number may be negative
        rank,     // rank("text")
        numel,    // numel("text")
        negate,
        add,
        subtract,
        multiply,
        floor_div,
        floor_mod,
        trunc_div,
        trunc_mod,
        power,  // the second operand is an integer from 0 to `exponent_limit`
        shift_left,
        shift_right,
        min,  // two operands or more
        max,
        select,  // condition, then, otherwise
        equal,   // of two integers, two shapes or two conditions
        not_equal,
        less,
        less_equal,
        greater,
        greater_equal,
        all,  // `and`, any number of operands; a chained comparison is one too
        any,  // `or`; `x in (1, 2)` is one too
        logical_not,
    };

    Kind kind = Kind::integer;
    Int number = 0;
    std::string text;
    std::vector<TermPtr> operands;
    int depth = 1;
    /// The number of terms in the tree, with a shared one counted each time. It saturates.
    int size = 1;
};

/// What `parse` and the public operators accept, so that plain recursion over a term is safe and quick.
inline constexpr int term_depth_limit = 2000;
inline constexpr int term_size_limit = 1'000'000;
inline constexpr int exponent_limit = 1024;

/// Thrown by `parse`. `offset` counts bytes from the start of the text.
struct SyntaxError {
    std::string message;
    std::size_t offset = 0;
};

TermPtr make_leaf(Term::Kind kind, Int number, std::string text = {});
TermPtr make_term(Term::Kind kind, std::vector<TermPtr> operands);
/// Whether the term is a truth value rather than an integer.
bool is_condition(const Term& term);
/// Whether the two are written alike.
bool same_term(const Term& a, const Term& b);
/// Whether a name can be written bare, and not as `symbol("name")`: an ASCII identifier that neither Python nor this
/// syntax reserves.
bool is_identifier(std::string_view text);

/// An integer or a condition, well typed throughout: a `select` and the items of a tuple are integers.
TermPtr parse(std::string_view text);
/// Python text, with only the parentheses that it needs.
std::string to_text(const Term& term);

}  // namespace shapeproof::core
