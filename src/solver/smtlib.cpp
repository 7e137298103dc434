#include "solver/smtlib.h"

#include <fmt/core.h>
#include "dim/syntax/term.h"

namespace shapeproof::core {
namespace {

std::string number(Int value) {
    return value < 0 ? "(- " + std::to_string(value).substr(1) + ")" : std::to_string(value);
}

std::string between(const std::string& value, Interval interval) {
    if (interval.is_point()) return fmt::format("(= {} {})", value, number(interval.lo));
    if (!interval.has_lo() && !interval.has_hi()) return "true";
    return fmt::format("(<= {}{}{})", interval.has_lo() ? number(interval.lo) + " " : "", value,
                       interval.has_hi() ? " " + number(interval.hi) : "");
}

/// SMT-LIB's `div` floors only for a positive divisor, and says nothing for 0.
std::string quotient(const std::string& a, const std::string& b, bool by_positive_constant) {
    if (by_positive_constant) return fmt::format("(div {} {})", a, b);
    return fmt::format("(ite (> {1} 0) (div {0} {1}) (ite (< {1} 0) (div (- {0}) (- {1})) 0))", a, b);
}

}  // namespace

std::string SmtWriter::quoted(std::string_view text) {
    std::string result = "|";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain = byte >= ' ' && byte <= '~' && letter != '|' && letter != '\\' && letter != '%';
        result += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return result + "|";
}

std::string SmtWriter::joined(std::string_view operation, const std::vector<std::string>& operands,
                              std::string_view neutral) {
    if (operands.size() < 2) return operands.empty() ? std::string(neutral) : operands[0];
    std::string result = "(" + std::string(operation);
    for (const std::string& operand : operands) result += " " + operand;
    return result + ")";
}

std::string SmtWriter::of(Dim dim) {
    if (dim.is_constant()) return number(dim.offset());
    std::vector<std::string> terms;
    for (const Addend& addend : dim.poly()->addends) {
        std::vector<std::string> factors;
        if (addend.coefficient != 1) factors.push_back(number(addend.coefficient));
        for (const Atom* atom : addend.monomial->atoms) factors.push_back(of(*atom));
        terms.push_back(joined("*", factors, "1"));
    }
    if (dim.offset() != 0) terms.push_back(number(dim.offset()));
    return joined("+", terms, "0");
}

std::string SmtWriter::of(Cond condition) {
    const Formula* formula = condition.formula();
    if (formula == nullptr) return condition.is_true() ? "true" : "false";
    if (formula->is_literal()) {
        const std::string inside = between(of(formula->dim()), formula->interval);
        return formula->kind == Formula::Kind::within ? inside : "(not " + inside + ")";
    }
    if (const auto known = names_.find(formula); known != names_.end()) return known->second;
    std::vector<std::string> operands;
    for (const Formula* operand : formula->operands) operands.push_back(of(Cond(operand)));
    return names_[formula] =
               defined("Bool", joined(formula->kind == Formula::Kind::all ? "and" : "or", operands, "true"));
}

const std::string& SmtWriter::of(const Atom& atom) {
    if (const auto known = names_.find(&atom); known != names_.end()) return known->second;
    if (atom.is_symbol()) return names_[&atom] = declared(atom);
    const std::string a = of(atom.a);
    const std::string b = of(atom.b);
    std::string body;
    switch (atom.kind) {
        case Atom::Kind::quotient: body = quotient(a, b, atom.constant_divisor() != 0); break;
        case Atom::Kind::remainder: body = fmt::format("(- {} (* {} {}))", a, b, quotient(a, b, false)); break;
        case Atom::Kind::held: body = a; break;
        case Atom::Kind::min: body = fmt::format("(ite (<= {0} {1}) {0} {1})", a, b); break;
        case Atom::Kind::max: body = fmt::format("(ite (<= {0} {1}) {1} {0})", a, b); break;
        default: body = fmt::format("(ite {} {} {})", of(atom.condition), a, b);
    }
    return names_[&atom] = defined("Int", body);
}

std::string SmtWriter::declared(const Atom& symbol) {
    // The prefix keeps a name such as `div` from meaning something else.
    std::string name = "size." + std::string(symbol.name);
    if (!is_identifier(symbol.name)) name = quoted(name);
    const std::string lo = of(symbol.a);
    const std::string hi = of(symbol.b);
    const std::string domain = symbol.symbol_kind == SymbolKind::input ? fmt::format("(<= {} {} {})", lo, name, hi)
                                                                       : between(name, symbol.range);
    preamble_ += fmt::format("(declare-const {} Int)\n(assert {})\n", name, domain);
    if (symbol.summary.depth > 0)
        preamble_ += fmt::format("(assert (=> (<= {0} {2}) (<= {0} {1} {2})))\n", lo, name, hi);
    return name;
}

std::string SmtWriter::defined(std::string_view sort, const std::string& body) {
    std::string name = "part." + std::to_string(++definitions_);
    preamble_ += fmt::format("(define-fun {} () {} {})\n", name, sort, body);
    return name;
}

}  // namespace shapeproof::core
