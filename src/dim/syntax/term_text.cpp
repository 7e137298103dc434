#include <algorithm>
#include <span>

#include "dim/syntax/term.h"

namespace shapeproof::core {
namespace {

using Kind = Term::Kind;

/// Python's levels of precedence, loosest first.
enum class Level : std::uint8_t { select, any, all, negation, comparison, shift, sum, product, unary, power, atom };

bool is_ascending(const Term& term) { return term.kind == Kind::less || term.kind == Kind::less_equal; }
bool is_division(const Term& term) { return term.kind == Kind::floor_div || term.kind == Kind::floor_mod; }
bool is_connective(const Term& term) { return term.kind == Kind::all || term.kind == Kind::any; }

/// `a <= x and x <= b`.
bool is_chain(const Term& term) {
    if (term.kind != Kind::all || term.operands.size() != 2) return false;
    const Term& low = *term.operands[0];
    const Term& high = *term.operands[1];
    return is_ascending(low) && is_ascending(high) && same_term(*low.operands[1], *high.operands[0]);
}

/// `x == 1 or x == 2 or x == 3`, or its negation.
bool is_membership(const Term& term) {
    if (!is_connective(term) || term.operands.size() < 3) return false;
    const Kind wanted = term.kind == Kind::any ? Kind::equal : Kind::not_equal;
    return std::all_of(term.operands.begin(), term.operands.end(), [&](const TermPtr& test) {
        return test->kind == wanted && test->operands[1]->kind == Kind::integer &&
               same_term(*test->operands[0], *term.operands[0]->operands[0]);
    });
}

Level level_of(const Term& term) {
    switch (term.kind) {
        case Kind::select: return Level::select;
        case Kind::all:
        case Kind::any:
            if (term.operands.empty()) return Level::atom;
            if (term.operands.size() == 1) return level_of(*term.operands[0]);
            if (is_chain(term) || is_membership(term)) return Level::comparison;
            return term.kind == Kind::all ? Level::all : Level::any;
        case Kind::logical_not: return Level::negation;
        case Kind::shift_left:
        case Kind::shift_right: return Level::shift;
        case Kind::power: return Level::power;
        case Kind::integer: return term.number < 0 ? Level::unary : Level::atom;
        case Kind::add:
        case Kind::subtract: return Level::sum;
        case Kind::multiply:
        case Kind::floor_div:
        case Kind::floor_mod: return Level::product;
        case Kind::negate: return term.operands[0]->kind == Kind::multiply ? Level::product : Level::unary;
        default: return term.kind >= Kind::equal ? Level::comparison : Level::atom;
    }
}

const char* spelling_of(Kind kind) {
    switch (kind) {
        case Kind::add: return " + ";
        case Kind::subtract: return " - ";
        case Kind::floor_div: return " // ";
        case Kind::floor_mod: return " % ";
        case Kind::power: return " ** ";
        case Kind::shift_left: return " << ";
        case Kind::shift_right: return " >> ";
        case Kind::equal: return " == ";
        case Kind::not_equal: return " != ";
        case Kind::less: return " < ";
        case Kind::less_equal: return " <= ";
        case Kind::greater: return " > ";
        case Kind::greater_equal: return " >= ";
        case Kind::all: return " and ";
        case Kind::any: return " or ";
        default: return " * ";
    }
}

class TextBuilder {
public:
    std::string text;

    /// In parentheses if it binds more loosely than `least`.
    void print(const Term& term, Level least = Level::select) {
        const bool wrap = level_of(term) < least;
        if (wrap) text += '(';
        print_bare(term);
        if (wrap) text += ')';
    }

private:
    void print_bare(const Term& term) {
        switch (term.kind) {
            case Kind::integer: text += std::to_string(term.number); break;
            case Kind::boolean: text += term.number != 0 ? "True" : "False"; break;
            case Kind::name: name(term); break;
            case Kind::shape: call_on_text("shape", term); break;
            case Kind::rank: call_on_text("rank", term); break;
            case Kind::numel: call_on_text("numel", term); break;
            case Kind::axis:
                call_on_text("shape", term);
                text += '[' + std::to_string(term.number) + ']';
                break;
            case Kind::tuple: list("(", term.operands, term.operands.size() == 1 ? ",)" : ")"); break;
            case Kind::trunc_div: list("trunc_div(", term.operands, ")"); break;
            case Kind::trunc_mod: list("trunc_mod(", term.operands, ")"); break;
            case Kind::power: infix(term, Level::atom, Level::atom); break;
            case Kind::shift_left:
            case Kind::shift_right: infix(term, Level::shift, Level::sum); break;
            case Kind::min: list("min(", term.operands, ")"); break;
            case Kind::max: list("max(", term.operands, ")"); break;
            case Kind::negate: prefixed("-", *term.operands[0], level_of(term)); break;
            case Kind::logical_not: prefixed("not ", *term.operands[0], Level::negation); break;
            case Kind::add: infix(term, Level::sum, Level::sum); break;
            case Kind::subtract: infix(term, Level::sum, Level::product); break;
            case Kind::multiply: factors(term); break;
            case Kind::floor_div:
            case Kind::floor_mod: infix(term, Level::product, Level::unary); break;
            case Kind::select:
                print(*term.operands[1], Level::any);
                prefixed(" if ", *term.operands[0], Level::any);
                prefixed(" else ", *term.operands[2], Level::select);
                break;
            case Kind::all:
            case Kind::any: connective(term); break;
            default: infix(term, Level::shift, Level::shift);
        }
    }

    void name(const Term& term) {
        if (!is_identifier(term.text)) return call_on_text("symbol", term);
        text += term.text;
    }

    void prefixed(const char* prefix, const Term& term, Level least) {
        text += prefix;
        print(term, least);
    }

    void infix(const Term& term, Level first, Level rest) {
        print(*term.operands[0], first);
        for (const TermPtr& operand : std::span(term.operands).subspan(1)) {
            prefixed(spelling_of(term.kind), *operand, rest);
        }
    }

    void factors(const Term& term) {
        const char* separator = "";
        for (const TermPtr& factor : term.operands) {
            prefixed(separator, *factor, is_division(*factor) ? Level::atom : Level::product);
            separator = spelling_of(Kind::multiply);
        }
    }

    void list(const char* opener, const std::vector<TermPtr>& items, const char* closer) {
        text += opener;
        const char* separator = "";
        for (const TermPtr& item : items) {
            prefixed(separator, *item, Level::select);
            separator = ", ";
        }
        text += closer;
    }

    void connective(const Term& term) {
        if (term.operands.empty()) {
            text += term.kind == Kind::all ? "True" : "False";
        } else if (term.operands.size() == 1) {
            print_bare(*term.operands[0]);
        } else if (is_chain(term)) {
            print_bare(*term.operands[0]);
            prefixed(spelling_of(term.operands[1]->kind), *term.operands[1]->operands[1], Level::sum);
        } else if (is_membership(term)) {
            std::vector<TermPtr> choices;
            choices.reserve(term.operands.size());
            for (const TermPtr& test : term.operands) choices.push_back(test->operands[1]);
            print(*term.operands[0]->operands[0], Level::sum);
            list(term.kind == Kind::any ? " in (" : " not in (", choices, ")");
        } else {
            infix(term, level_of(term), level_of(term));
        }
    }

    void call_on_text(const char* function, const Term& term) {
        constexpr std::string_view hex = "0123456789abcdef";
        text += function;
        text += "(\"";
        for (const char c : term.text) {
            const auto byte = static_cast<unsigned char>(c);
            if (byte < 0x20 || byte == 0x7F) {
                text += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
            } else {
                if (c == '"' || c == '\\') text += '\\';
                text += c;
            }
        }
        text += "\")";
    }
};

}  // namespace

std::string to_text(const Term& term) {
    TextBuilder builder;
    builder.print(term);
    return std::move(builder.text);
}

}  // namespace shapeproof::core
