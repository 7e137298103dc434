#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "dim/nodes.h"
#include "dim/syntax/term.h"

namespace shapeproof::core {

/// Turns canonical forms into terms that a person would write. They evaluate without error at every size.
class Printer {
public:
    enum class LongParts : std::uint8_t { repeated, named };
    /// Whether a divisor is known not to be 0 wherever the terms are used, so that it needs no guard.
    using IsNonzero = std::function<bool(Dim)>;

    explicit Printer(LongParts long_parts = LongParts::named, IsNonzero is_nonzero = {})
        : long_parts_(long_parts), is_nonzero_(std::move(is_nonzero)) {}

    [[nodiscard]] bool needs_guard(Dim divisor) const {
        return !(divisor != 0).is_true() && !(is_nonzero_ && is_nonzero_(divisor));
    }

    TermPtr term(Dim dim);
    TermPtr term(Cond condition);
    std::string text(Dim dim) { return dim.is_constant() ? std::to_string(dim.offset()) : to_text(*term(dim)); }
    std::string text(Cond condition) { return to_text(*term(condition)); }

    /// The long parts that were given names, each after those that it uses.
    [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& definitions() const { return definitions_; }

private:
    struct Part {
        Int coefficient;
        TermPtr term;
    };
    struct Parts {
        std::vector<Part> parts;
        Int constant = 0;
    };

    Parts parts_of(Dim dim);
    TermPtr of(const Atom& atom);
    TermPtr of_literal(const Formula& literal);
    TermPtr abbreviated(TermPtr term, const Context& context);
    static TermPtr summed(const std::vector<Part>& parts, Int constant);

    LongParts long_parts_;
    IsNonzero is_nonzero_;
    std::unordered_map<const void*, TermPtr> terms_;
    std::vector<std::pair<std::string, std::string>> definitions_;
};

/// The text, where it is short enough for a sentence.
std::optional<std::string> short_text(Dim dim);
std::optional<std::string> short_text(Cond condition);

TermPtr number_term(Int value);
/// `lo <= subject <= hi` in its shortest form, or the negation of that.
TermPtr range_term(const TermPtr& subject, Interval interval, bool inside = true);
/// A conjunction or disjunction of any number of terms.
TermPtr junction_term(Term::Kind kind, std::vector<TermPtr> operands);

}  // namespace shapeproof::core
