#include <algorithm>
#include <optional>
#include <utility>

#include "dim/syntax/term.h"
#include "dim/syntax/term_tokens.h"

namespace shapeproof::core {
namespace {

using Kind = Term::Kind;

/// Python's own limit on nested parentheses.
constexpr int nesting_limit = 200;

/// A term and where it starts, for messages about its type.
struct Parsed {
    TermPtr term;
    std::size_t offset = 0;
};

bool is_sequence(const Term& term) { return term.kind == Kind::shape || term.kind == Kind::tuple; }

const TermPtr& integer(const Parsed& parsed) {
    if (is_condition(*parsed.term)) throw SyntaxError{"expected an integer, not a condition", parsed.offset};
    if (is_sequence(*parsed.term)) throw SyntaxError{"expected an integer, not a whole shape", parsed.offset};
    return parsed.term;
}

const TermPtr& condition(const Parsed& parsed) {
    if (!is_condition(*parsed.term)) throw SyntaxError{"expected a condition, such as a comparison", parsed.offset};
    return parsed.term;
}

const TermPtr& sequence(const Parsed& parsed) {
    if (!is_sequence(*parsed.term)) throw SyntaxError{"expected a shape to compare with the shape", parsed.offset};
    for (const TermPtr& item : parsed.term->operands) integer({item, parsed.offset});
    return parsed.term;
}

Parsed build(Kind kind, std::vector<TermPtr> operands, std::size_t offset) {
    TermPtr term = make_term(kind, std::move(operands));
    if (term->depth > term_depth_limit) throw SyntaxError{"the expression is nested too deeply", offset};
    if (term->size > term_size_limit) throw SyntaxError{"the expression is too large", offset};
    return {std::move(term), offset};
}

Parsed join(Kind kind, std::vector<TermPtr> operands, std::size_t offset) {
    if (operands.empty()) return {make_leaf(Kind::boolean, kind == Kind::all ? 1 : 0), offset};
    if (operands.size() == 1) return {operands.front(), offset};
    return build(kind, std::move(operands), offset);
}

TermPtr compare(Kind kind, const Parsed& left, const Parsed& right) {
    if (is_sequence(*left.term) && (kind == Kind::equal || kind == Kind::not_equal)) {
        return build(kind, {sequence(left), sequence(right)}, left.offset).term;
    }
    if (is_condition(*left.term) && (kind == Kind::equal || kind == Kind::not_equal))
        return build(kind, {left.term, condition(right)}, left.offset).term;
    return build(kind, {integer(left), integer(right)}, left.offset).term;
}

TermPtr membership(const Parsed& item, const Parsed& choices, bool member) {
    if (choices.term->kind != Kind::tuple) throw SyntaxError{"expected a tuple, such as (1, 2)", choices.offset};
    std::vector<TermPtr> cases;
    for (const TermPtr& choice : choices.term->operands) {
        cases.push_back(compare(member ? Kind::equal : Kind::not_equal, item, {choice, choices.offset}));
    }
    return join(member ? Kind::any : Kind::all, std::move(cases), item.offset).term;
}

/// Recursive descent, with one function for each of Python's levels of precedence.
class Parser {
public:
    explicit Parser(std::string_view text) : text_(text), token_(read_token(text, 0)) {}

    TermPtr whole() {
        const Parsed parsed = expression();
        if (token_.kind != Token::Kind::end) fail("an operator or the end");
        return is_condition(*parsed.term) ? parsed.term : integer(parsed);
    }

private:
    using Level = Parsed (Parser::*)();
    using Operators = std::initializer_list<std::pair<std::string_view, Kind>>;

    [[nodiscard]] Token next_token() const { return read_token(text_, token_.offset + token_.spelling.size()); }
    Token take() {
        end_of_taken_ = token_.offset + token_.spelling.size();
        return std::exchange(token_, next_token());
    }

    bool accept(std::string_view spelling) {
        // Nearly every try fails, and at the first character.
        if (token_.spelling.empty() || token_.spelling[0] != spelling[0] || token_.spelling != spelling) return false;
        take();
        return true;
    }

    std::optional<Kind> accept_one_of(Operators operators) {
        for (const auto& [spelling, kind] : operators) {
            if (accept(spelling)) return kind;
        }
        return std::nullopt;
    }

    void expect(std::string_view spelling) {
        if (!accept(spelling)) fail('"' + std::string(spelling) + '"');
    }

    [[noreturn]] void fail(const std::string& wanted) const { throw SyntaxError{"expected " + wanted, token_.offset}; }

    Parsed nested(Level level) {
        if (++nesting_ > nesting_limit) throw SyntaxError{"the expression is nested too deeply", token_.offset};
        Parsed parsed = (this->*level)();
        --nesting_;
        return parsed;
    }

    Parsed expression() {
        Parsed then = disjunction();
        if (!accept("if")) return then;
        const TermPtr test = condition(disjunction());
        expect("else");
        const Parsed otherwise = nested(&Parser::expression);
        if (!is_condition(*then.term))
            return build(Kind::select, {test, integer(then), integer(otherwise)}, then.offset);
        const TermPtr taken = make_term(Kind::all, {test, then.term});
        const TermPtr skipped = make_term(Kind::all, {make_term(Kind::logical_not, {test}), condition(otherwise)});
        return build(Kind::any, {taken, skipped}, then.offset);
    }

    Parsed connective(std::string_view word, Kind kind, Level level) {
        Parsed first = (this->*level)();
        if (token_.spelling != word) return first;
        std::vector<TermPtr> operands{condition(first)};
        while (accept(word)) operands.push_back(condition((this->*level)()));
        return build(kind, std::move(operands), first.offset);
    }

    Parsed disjunction() { return connective("or", Kind::any, &Parser::conjunction); }
    Parsed conjunction() { return connective("and", Kind::all, &Parser::negation); }

    Parsed negation() {
        const std::size_t start = token_.offset;
        if (!accept("not")) return comparison();
        return build(Kind::logical_not, {condition(nested(&Parser::negation))}, start);
    }

    Parsed comparison() {
        Parsed left = shift();
        const std::size_t start = left.offset;
        std::vector<TermPtr> links;
        while (const auto kind = accept_one_of({{"==", Kind::equal},
                                                {"!=", Kind::not_equal},
                                                {"<", Kind::less},
                                                {"<=", Kind::less_equal},
                                                {">", Kind::greater},
                                                {">=", Kind::greater_equal}})) {
            Parsed right = shift();
            links.push_back(compare(*kind, left, right));
            left = std::move(right);
        }
        if (token_.spelling == "in" || token_.spelling == "not") {
            const bool member = !accept("not");
            expect("in");
            links.push_back(membership(left, sum(), member));
        }
        return links.empty() ? left : join(Kind::all, std::move(links), start);
    }

    Parsed arithmetic(Operators operators, Level level) {
        Parsed left = (this->*level)();
        while (const auto kind = accept_one_of(operators)) {
            left = build(*kind, {integer(left), integer((this->*level)())}, left.offset);
        }
        return left;
    }

    Parsed shift() { return arithmetic({{"<<", Kind::shift_left}, {">>", Kind::shift_right}}, &Parser::sum); }

    Parsed sum() { return arithmetic({{"+", Kind::add}, {"-", Kind::subtract}}, &Parser::product); }
    Parsed product() {
        return arithmetic({{"*", Kind::multiply}, {"//", Kind::floor_div}, {"%", Kind::floor_mod}}, &Parser::factor);
    }

    Parsed factor() {
        const std::size_t start = token_.offset;
        if (accept("+")) return {integer(nested(&Parser::factor)), start};
        if (!accept("-")) return power();
        // The sign belongs to the number, since the least int64 has no positive twin.
        if (token_.kind == Token::Kind::number && next_token().spelling != "**") {
            return {make_leaf(Kind::integer, static_cast<Int>(-Wide{take().magnitude})), start};
        }
        const TermPtr operand = integer(nested(&Parser::factor));
        if (operand->kind != Kind::integer || operand->number == int_min) return build(Kind::negate, {operand}, start);
        return {make_leaf(Kind::integer, -operand->number), start};
    }

    Parsed power() {
        Parsed base = atom();
        if (!accept("**")) return base;
        const Parsed exponent = nested(&Parser::factor);
        if (exponent.term->kind != Kind::integer)
            throw SyntaxError{"an exponent must be a plain number; write 1 << n for 2 ** n", exponent.offset};
        if (exponent.term->number < 0 || exponent.term->number > exponent_limit)
            throw SyntaxError{"an exponent must be from 0 to " + std::to_string(exponent_limit), exponent.offset};
        return build(Kind::power, {integer(base), exponent.term}, base.offset);
    }

    Parsed atom() {
        const std::size_t start = token_.offset;
        if (token_.kind == Token::Kind::number) {
            if (std::cmp_greater(token_.magnitude, int_max))
                throw SyntaxError{"the number doesn't fit in 64 bits", start};
            return {make_leaf(Kind::integer, static_cast<Int>(take().magnitude)), start};
        }
        if (token_.spelling == "(") return repeated_or_parenthesised();
        if (accept("[")) return tuple({}, "]", start);
        if (accept("True")) return {make_leaf(Kind::boolean, 1), start};
        if (accept("False")) return {make_leaf(Kind::boolean, 0), start};
        if (const auto kind = accept_one_of({{"min", Kind::min}, {"max", Kind::max}})) return extremum(*kind, start);
        if (const auto kind = accept_one_of({{"shape", Kind::shape}, {"rank", Kind::rank}, {"numel", Kind::numel}})) {
            return {about_value(*kind), start};
        }
        if (!is_identifier(token_.spelling)) fail("a number, a name or \"(\"");
        std::string name(take().spelling);
        if (token_.spelling == "(") return call(name, start);
        return {make_leaf(Kind::name, 0, std::move(name)), start};
    }

    /// These functions' names are not reserved, so a symbol can have one too.
    Parsed call(const std::string& function, std::size_t start) {
        if (function == "symbol") return {make_leaf(Kind::name, 0, quoted_argument("a symbol's name")), start};
        if (function != "trunc_div" && function != "trunc_mod") {
            throw SyntaxError{
                "unknown function; there are min, max, trunc_div, trunc_mod, symbol, shape, rank and numel", start};
        }
        expect("(");
        const std::vector<Parsed> items = items_until(")");
        if (items.size() != 2) throw SyntaxError{function + " takes two arguments", start};
        return build(function == "trunc_div" ? Kind::trunc_div : Kind::trunc_mod,
                     {integer(items[0]), integer(items[1])}, start);
    }

    std::string quoted_argument(const std::string& meaning) {
        expect("(");
        if (token_.kind != Token::Kind::string) fail(meaning + " in quotes");
        std::string contents = take().contents;
        expect(")");
        return contents;
    }

    /// Generated text repeats its parts many times over. They are parsed once, and so are lowered once too.
    Parsed repeated_or_parenthesised() {
        constexpr std::size_t shortest_kept = 16;
        constexpr std::size_t most_kept = 32;
        const std::size_t start = token_.offset;
        for (const auto& [spelling, term] : parts_) {
            if (!text_.substr(start).starts_with(spelling)) continue;
            token_ = read_token(text_, start + spelling.size());
            return {term, start};
        }
        take();
        Parsed parsed = parenthesised(start);
        if (end_of_taken_ - start >= shortest_kept && parts_.size() < most_kept)
            parts_.emplace_back(text_.substr(start, end_of_taken_ - start), parsed.term);
        return parsed;
    }

    Parsed parenthesised(std::size_t start) {
        if (token_.spelling == ")") return tuple({}, ")", start);
        TermPtr first = nested(&Parser::expression).term;
        if (accept(",")) return tuple({first}, ")", start);
        expect(")");
        return {std::move(first), start};
    }

    std::vector<Parsed> items_until(std::string_view closer) {
        std::vector<Parsed> items;
        while (token_.spelling != closer) {
            items.push_back(nested(&Parser::expression));
            if (!accept(",")) break;
        }
        expect(closer);
        return items;
    }

    Parsed tuple(std::vector<TermPtr> items, std::string_view closer, std::size_t start) {
        for (const Parsed& item : items_until(closer)) items.push_back(item.term);
        return build(Kind::tuple, std::move(items), start);
    }

    Parsed extremum(Kind kind, std::size_t start) {
        expect("(");
        std::vector<TermPtr> operands;
        for (const Parsed& item : items_until(")")) operands.push_back(integer(item));
        if (operands.size() < 2) throw SyntaxError{"min and max take two arguments or more", start};
        return build(kind, std::move(operands), start);
    }

    TermPtr about_value(Kind kind) {
        std::string value = quoted_argument("a value's name");
        if (kind != Kind::shape || !accept("[")) return make_leaf(kind, 0, std::move(value));
        const Parsed axis = nested(&Parser::expression);
        if (axis.term->kind != Kind::integer) throw SyntaxError{"an axis must be a plain number", axis.offset};
        expect("]");
        return make_leaf(Kind::axis, axis.term->number, std::move(value));
    }

    std::string_view text_;
    Token token_;
    std::size_t end_of_taken_ = 0;
    int nesting_ = 0;
    std::vector<std::pair<std::string_view, TermPtr>> parts_;
};

}  // namespace

TermPtr parse(std::string_view text) { return Parser(text).whole(); }

}  // namespace shapeproof::core
