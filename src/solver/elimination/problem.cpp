#include "solver/elimination/problem.h"

#include <algorithm>
#include <unordered_map>

#include "dim/evaluate.h"
#include "dim/polynomial.h"

namespace shapeproof::core::elimination {
namespace {

TestPtr ordered(const Polynomial& a, const Polynomial& b) { return not_negative(b - a); }

Reduced without_common_number(Reduced fraction) {
    const auto content = [](Dim dim) {
        return common_divisor(dim.is_constant() ? 0 : dim.poly()->content, dim.offset());
    };
    const Int shared = checked(common_divisor(content(fraction.numerator), content(fraction.denominator)));
    return {floor_div(fraction.numerator, shared), floor_div(fraction.denominator, shared)};
}

class Translator {
public:
    explicit Translator(Facts& facts) : facts_(facts) {}

    Problem run(const Conds& conditions) {
        for (const Cond condition : conditions) {
            for (const Cond part : conjuncts_of(condition)) note_multiple(part);
        }
        for (const Cond condition : conditions) require(of(condition));
        return std::move(problem_);
    }

private:
    /// What is known of a divisor.
    enum class Sign : std::uint8_t { positive, nonzero, any };

    struct Division {
        Polynomial dividend;
        Polynomial divisor;
        Sign sign;
        Variable quotient;
    };

    /// For `n % t == 0`. Writing n as `t * q` from the start lets the divisions by n and of n be taken apart.
    void note_multiple(Cond condition) {
        const Formula* literal = condition.formula();
        if (literal == nullptr || literal->kind != Formula::Kind::within) return;
        const Atom* remainder = atom_of(literal->dim());
        if (remainder == nullptr || remainder->kind != Atom::Kind::remainder) return;
        const Atom* multiple = atom_of(remainder->a);
        if (multiple != nullptr && intersect(literal->interval, remainder->range) == Interval{0, 0})
            divisors_.try_emplace(multiple, remainder->b);
    }

    void require(TestPtr test, Variable defines = 0) { problem_.parts.push_back({std::move(test), defines}); }

    Variable new_variable() {
        if (last_ == UINT8_MAX) throw_undecided(Limit::solver_resources);
        return ++last_;
    }

    void bound(const Polynomial& value, std::optional<Wide> lo, std::optional<Wide> hi) {
        constexpr Wide far = Wide{1} << 20;
        const auto add = [&](Polynomial slack, bool is_far) {
            if (is_far) return problem_.far_bounds.push_back(std::move(slack));
            require(not_negative(std::move(slack)));
        };
        if (lo) add(value - *lo, *lo < -far);
        if (hi) add(*hi - value, *hi > far);
    }

    TestPtr of(Cond condition) {
        const Formula* formula = condition.formula();
        if (formula == nullptr) return not_negative(condition.is_true() ? 0 : -1);
        if (const auto known = tests_.find(formula); known != tests_.end()) return known->second;
        std::vector<TestPtr> operands;
        for (const Formula* operand : formula->operands) operands.push_back(of(Cond(operand)));
        if (formula->is_literal()) return tests_[formula] = of_literal(*formula);
        return tests_[formula] = formula->kind == Formula::Kind::all ? all(operands) : any(operands);
    }

    TestPtr of_literal(const Formula& literal) {
        const Polynomial value = of(literal.dim());
        const auto [lo, hi] = literal.interval;
        if (literal.kind == Formula::Kind::outside)
            return any({ordered(value, Wide{lo} - 1), ordered(Wide{hi} + 1, value)});
        if (const Interval values = intersect(literal.interval, literal.dim().range()); values.is_point())
            return is_zero(value - values.lo);
        if (!literal.interval.has_lo()) return ordered(value, hi);
        return literal.interval.has_hi() ? all({ordered(lo, value), ordered(value, hi)}) : ordered(lo, value);
    }

    Polynomial of(Dim dim) {
        Polynomial total = dim.offset();
        if (dim.is_constant()) return total;
        for (const Addend& addend : dim.poly()->addends) {
            Polynomial term = of(*addend.monomial->atoms[0]);
            for (const Atom* atom : addend.monomial->atoms.subspan(1)) term = term * of(*atom);
            total = combination(1, total, addend.coefficient, term);
        }
        return total;
    }

    Polynomial of(const Atom& atom) {
        if (const auto known = values_.find(&atom); known != values_.end()) return known->second;
        if (atom.is_symbol()) return values_[&atom] = of_symbol(atom);
        if (atom.kind == Atom::Kind::held) return values_[&atom] = of(atom.a);
        const Polynomial value = atom.is_piecewise() ? of_piecewise(atom) : of_division(atom);
        // Its definition bounds a quotient by a constant as tightly.
        if (atom.constant_divisor() == 0) {
            bound(value, atom.range.has_lo() ? std::optional<Wide>(atom.range.lo) : std::nullopt,
                  atom.range.has_hi() ? std::optional<Wide>(atom.range.hi) : std::nullopt);
        } else if (const Interval values = facts_.range(atom.self); values.lo >= 0) {
            bound(value, values.lo, std::nullopt);
        }
        return values_[&atom] = value;
    }

    Polynomial of_symbol(const Atom& symbol) {
        // The entry is taken out first, as two symbols may divide each other.
        const auto divisor = divisors_.extract(&symbol);
        const Polynomial unit = divisor ? of(divisor.mapped()) : 1;
        if (const auto known = values_.find(&symbol); known != values_.end()) return known->second;
        const Variable variable = new_variable();
        const Polynomial value = Polynomial::of(variable) * (unit.is_constant() ? 1 : unit);
        problem_.symbols.emplace_back(&symbol, value);
        if (!unit.is_constant() && sign_of(symbol.self) == Sign::positive &&
            sign_of(divisor.mapped()) == Sign::positive) {
            positive_.push_back(Polynomial::of(variable));
            require(ordered(1, positive_.back()));
        }
        const Interval values = intersect(values_of(symbol), facts_.range(symbol.self));
        const bool is_input = symbol.symbol_kind == SymbolKind::input;
        bound(value, is_input || values.has_lo() ? std::optional<Wide>(values.lo) : std::nullopt,
              is_input || values.has_hi() ? std::optional<Wide>(values.hi) : std::nullopt);
        if (symbol.summary.depth > 0) {
            const Polynomial lo = of(symbol.a);
            const Polynomial hi = of(symbol.b);
            require(any({all({ordered(lo, value), ordered(value, hi)}), ordered(hi + 1, lo)}), variable);
        }
        return value;
    }

    Polynomial of_piecewise(const Atom& atom) {
        const Polynomial a = of(atom.a);
        const Polynomial b = of(atom.b);
        const bool is_select = atom.kind == Atom::Kind::select;
        const Wide sign = atom.kind == Atom::Kind::min ? -1 : 1;
        const Polynomial lead = combination(sign, a, -sign, b);
        const TestPtr takes_a = is_select ? of(atom.condition) : not_negative(lead);
        const TestPtr takes_b = is_select ? of(!atom.condition) : ordered(lead, -1);
        const Variable variable = new_variable();
        const Polynomial value = Polynomial::of(variable);
        if (!is_select) require(all({not_negative((value - a) * sign), not_negative((value - b) * sign)}));
        require(any({all({takes_a, is_zero(value - a)}), all({takes_b, is_zero(value - b)})}), variable);
        return value;
    }

    Sign sign_of(Dim divisor) {
        if (facts_.range(divisor).lo > 0) return Sign::positive;
        return facts_.simplify(divisor != 0).is_true() ? Sign::nonzero : Sign::any;
    }

    Polynomial of_division(const Atom& atom) {
        const Polynomial a = of(atom.a);
        const Polynomial b = of(atom.b);
        const bool is_positive = b.is_constant() ? b.constant > 0 : std::ranges::count(positive_, b) != 0;
        const Sign sign = is_positive ? Sign::positive : sign_of(atom.b);
        if (atom.constant_divisor() != 0 && !atom.a.poly()->linear && atom.summary.sole_symbol != nullptr)
            add_residues(of(*atom.summary.sole_symbol), atom.constant_divisor());
        const Polynomial quotient =
            sign == Sign::any || b.is_constant() ? quotient_of(a, b, sign) : in_lowest_terms(atom, sign);
        return atom.kind == Atom::Kind::quotient ? quotient : a - quotient * b;
    }

    /// The remainder of a polynomial follows from that of its variable, which shows that `n * (n + 1)` is even.
    void add_residues(const Polynomial& value, Int modulus) {
        constexpr Int largest = 8;
        if (modulus > largest) return;
        const Polynomial residue = value - quotient_of(value, modulus, Sign::positive) * modulus;
        std::vector<TestPtr> cases;
        for (Int r = 0; r < modulus; ++r) cases.push_back(is_zero(residue - r));
        require(any(cases), static_cast<Variable>(value.summands[0].product));
    }

    /// For a divisor that is not 0: (f (m b + r)) // (f b) is m + r // b.
    Polynomial in_lowest_terms(const Atom& atom, Sign sign) {
        const Reduced lowest = without_common_number(reduce_fraction(atom.a, atom.b));
        const Polynomial a = of(lowest.numerator);
        const Polynomial b = of(lowest.denominator);
        const bool is_reduced = !lowest.denominator.is(atom.b);
        const Sign own_sign = !is_reduced ? sign : std::min(sign_of(lowest.denominator), Sign::nonzero);
        const Polynomial whole = b.is_constant() ? 0 : whole_quotient(a, b);
        Polynomial quotient = whole + quotient_of(a - whole * b, b, own_sign);
        if (is_reduced) require(definition(of(atom.a), of(atom.b), sign, quotient));
        return quotient;
    }

    /// Equal divisions share a variable, and (x // h + y) // w is the same as (x + h y) // (h w).
    Polynomial quotient_of(const Polynomial& a, const Polynomial& b, Sign sign) {
        if (a == 0) return 0;
        for (const Division& known : divisions_) {
            if (known.dividend == a && known.divisor == b) return Polynomial::of(known.quotient);
        }
        const auto nested = std::ranges::find_if(divisions_, [&](const Division& inner) {
            return sign == Sign::positive && inner.sign == Sign::positive && a.coefficient_of(inner.quotient) == 1 &&
                   !(b.is_constant() && inner.divisor.is_constant()) &&
                   !(a - Polynomial::of(inner.quotient)).mentions(inner.quotient);
        });
        Polynomial value;
        if (nested != divisions_.end()) {
            const Polynomial flat = nested->dividend + nested->divisor * (a - Polynomial::of(nested->quotient));
            value = quotient_of(flat, nested->divisor * b, sign);
        }
        const Variable variable =
            value.is_constant() ? new_variable() : static_cast<Variable>(value.summands[0].product);
        divisions_.push_back({a, b, sign, variable});
        if (!b.is_constant()) problem_.quotients.push_back({variable, b});
        require(definition(a, b, sign, Polynomial::of(variable)), variable);
        return Polynomial::of(variable);
    }

    static TestPtr definition(const Polynomial& a, const Polynomial& b, Sign sign, const Polynomial& quotient) {
        const Polynomial rest = a - quotient * b;
        std::vector<TestPtr> cases{all({ordered(1, b), not_negative(rest), ordered(rest + 1, b)})};
        if (sign != Sign::positive) cases.push_back(all({ordered(b, -1), ordered(rest, 0), ordered(b + 1, rest)}));
        if (sign == Sign::any) cases.push_back(all({is_zero(b), is_zero(quotient)}));
        return any(cases);
    }

    Facts& facts_;
    Problem problem_;
    Variable last_ = 0;
    std::vector<Division> divisions_;
    /// Of the symbols that the conditions make multiples.
    std::unordered_map<const Atom*, Dim> divisors_;
    /// The counts of those multiples that are known to be positive.
    std::vector<Polynomial> positive_;
    std::unordered_map<const Atom*, Polynomial> values_;
    std::unordered_map<const Formula*, TestPtr> tests_;
};

TestPtr junction(Test::Kind kind, std::vector<TestPtr> operands) {
    return operands.size() == 1 ? operands[0] : std::make_shared<const Test>(Test{kind, 0, std::move(operands)});
}

}  // namespace

TestPtr not_negative(Polynomial polynomial) {
    return std::make_shared<const Test>(Test{Test::Kind::not_negative, std::move(polynomial)});
}

TestPtr is_zero(Polynomial polynomial) {
    return std::make_shared<const Test>(Test{Test::Kind::zero, std::move(polynomial)});
}
TestPtr all(std::vector<TestPtr> operands) { return junction(Test::Kind::all, std::move(operands)); }
TestPtr any(std::vector<TestPtr> operands) { return junction(Test::Kind::any, std::move(operands)); }

Problem translate(const Conds& conditions, Facts& facts) { return Translator(facts).run(conditions); }

}  // namespace shapeproof::core::elimination
