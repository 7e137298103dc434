#include "solver/z3/encoder.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "dim/arithmetic.h"
#include "dim/evaluate.h"

namespace shapeproof::core {

/// Z3 may crash if memory runs out while it starts, so the room for that is tried first.
static void check_room_for_z3() {
    constexpr std::size_t bytes = std::size_t{48} << 20U;
    void* room = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) throw std::bad_alloc();
    ::munmap(room, bytes);
}

Z3Encoder::Z3Encoder() {
    check_room_for_z3();
    Z3_config config = Z3_mk_config();
    if (config == nullptr) throw std::bad_alloc();
    z3_ = Z3_mk_context_rc(config);
    Z3_del_config(config);
    if (z3_ == nullptr) throw std::bad_alloc();
    Z3_set_error_handler(z3_, nullptr);
    integers_ = Z3_mk_int_sort(z3_);
    Z3_inc_ref(z3_, Z3_sort_to_ast(z3_, integers_));
}

Z3Encoder::~Z3Encoder() {
    for (Z3_ast ast : held_) Z3_dec_ref(z3_, ast);
    Z3_dec_ref(z3_, Z3_sort_to_ast(z3_, integers_));
    Z3_del_context(z3_);
}

/// Terms are freed in the order of making, so that Z3's answers don't depend on addresses.
Z3_ast Z3Encoder::hold(Z3_ast ast) {
    if (ast == nullptr) throw_undecided(Limit::solver_error);
    Z3_inc_ref(z3_, ast);
    return held_.emplace_back(ast);
}

Z3_ast Z3Encoder::number(Int value) { return hold(Z3_mk_int64(z3_, value, integers_)); }
Z3_ast Z3Encoder::at_most(Z3_ast a, Z3_ast b) { return hold(Z3_mk_le(z3_, a, b)); }
Z3_ast Z3Encoder::implication(Z3_ast premise, Z3_ast conclusion) {
    return hold(Z3_mk_implies(z3_, premise, conclusion));
}
Z3_ast Z3Encoder::marker() { return hold(Z3_mk_fresh_const(z3_, "marker", Z3_mk_bool_sort(z3_))); }
Z3_ast Z3Encoder::choice(Z3_ast test, Z3_ast a, Z3_ast b) { return hold(Z3_mk_ite(z3_, test, a, b)); }

Z3_ast Z3Encoder::between(Z3_ast value, Interval interval) {
    if (interval.is_point()) return hold(Z3_mk_eq(z3_, value, number(interval.lo)));
    std::vector<Z3_ast> sides{hold(Z3_mk_true(z3_))};
    if (interval.has_lo()) sides.push_back(at_most(number(interval.lo), value));
    if (interval.has_hi()) sides.push_back(at_most(value, number(interval.hi)));
    return joined(Z3_mk_and, sides);
}

Z3_ast Z3Encoder::fits_int64(const Atom& symbol) {
    Z3_ast value = of(symbol).ast;
    const Interval values = values_of(symbol);
    if (values.has_lo() && values.has_hi()) return between(value, values);
    return joined(Z3_mk_and, {at_most(number(values.lo), value), at_most(value, number(values.hi))});
}

Z3Encoder::Encoded Z3Encoder::domain_of(const Atom& symbol) {
    Z3_ast value = of(symbol).ast;
    if (symbol.symbol_kind == SymbolKind::input) return {fits_int64(symbol)};
    if (symbol.summary.depth == 0) return {between(value, symbol.range)};
    const Encoded lo = of(symbol.a);
    const Encoded hi = of(symbol.b);
    Z3_ast bounded = joined(Z3_mk_and, {at_most(lo.ast, value), at_most(value, hi.ast)});
    Z3_ast unless_crossed = implication(at_most(lo.ast, hi.ast), bounded);
    return {joined(Z3_mk_and, {between(value, symbol.range), unless_crossed}), lo.linear && hi.linear};
}

Z3Encoder::Encoded Z3Encoder::of(Dim dim) {
    if (dim.is_constant()) return {number(dim.offset())};
    bool linear = dim.poly()->linear;
    std::vector<Z3_ast> terms;
    for (const Addend& addend : dim.poly()->addends) {
        std::vector<Z3_ast> factors;
        if (addend.coefficient != 1) factors.push_back(number(addend.coefficient));
        for (const Atom* atom : addend.monomial->atoms) {
            const Encoded factor = of(*atom);
            linear = linear && factor.linear;
            factors.push_back(factor.ast);
        }
        terms.push_back(joined(Z3_mk_mul, factors));
    }
    if (dim.offset() != 0) terms.push_back(number(dim.offset()));
    return {joined(Z3_mk_add, terms), linear};
}

/// SMT-LIB's division floors only for a positive divisor.
Z3_ast Z3Encoder::quotient(Z3_ast a, Z3_ast b, Interval divisor) {
    Z3_ast positive = hold(Z3_mk_div(z3_, a, b));
    if (divisor.lo > 0) return positive;
    Z3_ast rest = number(0);
    if (divisor.lo < 0) {
        Z3_ast minus_a = hold(Z3_mk_unary_minus(z3_, a));
        Z3_ast negative = hold(Z3_mk_div(z3_, minus_a, hold(Z3_mk_unary_minus(z3_, b))));
        rest = choice(at_most(b, number(-1)), negative, rest);
    }
    return choice(at_most(number(1), b), positive, rest);
}

Z3Encoder::Encoded Z3Encoder::of(const Atom& atom) {
    if (const auto known = encoded_.find(&atom); known != encoded_.end()) return known->second;
    if (atom.is_symbol()) {
        return encoded_[&atom] = {
                   hold(Z3_mk_const(z3_, Z3_mk_int_symbol(z3_, static_cast<int>(atom.index)), integers_))};
    }
    const Encoded a = of(atom.a);
    const Encoded b = of(atom.b);
    const Encoded test = of(atom.condition);
    Encoded result{nullptr, a.linear && b.linear && test.linear && (atom.is_piecewise() || atom.b.is_constant())};
    switch (atom.kind) {
        case Atom::Kind::select: result.ast = choice(test.ast, a.ast, b.ast); break;
        case Atom::Kind::held: result.ast = a.ast; break;
        case Atom::Kind::min: result.ast = choice(at_most(a.ast, b.ast), a.ast, b.ast); break;
        case Atom::Kind::max: result.ast = choice(at_most(a.ast, b.ast), b.ast, a.ast); break;
        default: result.ast = quotient(a.ast, b.ast, atom.b.range());
    }
    if (atom.kind == Atom::Kind::remainder)
        result.ast = joined(Z3_mk_sub, {a.ast, joined(Z3_mk_mul, {b.ast, result.ast})});
    return encoded_[&atom] = result;
}

Z3Encoder::Encoded Z3Encoder::of(Cond condition) {
    const Formula* formula = condition.formula();
    if (formula == nullptr) return {hold(condition.is_true() ? Z3_mk_true(z3_) : Z3_mk_false(z3_))};
    if (const auto known = encoded_.find(formula); known != encoded_.end()) return known->second;
    Encoded result;
    if (formula->is_literal()) {
        result = of(formula->dim());
        result.ast = between(result.ast, formula->interval);
        if (formula->kind == Formula::Kind::outside) result.ast = hold(Z3_mk_not(z3_, result.ast));
        return encoded_[formula] = result;
    }
    std::vector<Z3_ast> operands;
    for (const Formula* operand : formula->operands) {
        const Encoded part = of(Cond(operand));
        result.linear = result.linear && part.linear;
        operands.push_back(part.ast);
    }
    result.ast = joined(formula->kind == Formula::Kind::all ? Z3_mk_and : Z3_mk_or, operands);
    return encoded_[formula] = result;
}

Z3_ast Z3Encoder::wide_number(Wide value) {
    constexpr Wide base = Wide{1} << 62;
    if (magnitude(value) < base) return number(static_cast<Int>(value));
    Z3_ast high = joined(Z3_mk_mul, {wide_number(value / base), number(static_cast<Int>(base))});
    return joined(Z3_mk_add, {high, number(static_cast<Int>(value % base))});
}

Z3_ast Z3Encoder::definition_of(const Step& step, const std::vector<Z3_ast>& x, std::vector<Z3_ast> tests) {
    using Kind = Step::Kind;
    const auto divided = [&] {
        return quotient(x[0], x[1], step.operands[1].is_constant() ? step.operands[1].range() : Interval{});
    };
    const auto remainder = [&] { return joined(Z3_mk_sub, {x[0], joined(Z3_mk_mul, {x[1], divided()})}); };
    const auto is_zero = [&](Z3_ast value) { return hold(Z3_mk_eq(z3_, value, number(0))); };
    const auto product = [&](auto first, auto last) {
        return first == last ? number(1) : joined(Z3_mk_mul, {first, last});
    };
    switch (step.kind) {
        case Kind::sum: return joined(Z3_mk_add, x);
        case Kind::product: return product(x.begin(), x.end());
        case Kind::quotient: return divided();
        case Kind::exact_quotient:
            return choice(definition_of({Kind::divides, step.operands}, x, {}), divided(), of(step.dim).ast);
        case Kind::remainder: return remainder();
        case Kind::min: return choice(at_most(x[0], x[1]), x[0], x[1]);
        case Kind::max: return choice(at_most(x[0], x[1]), x[1], x[0]);
        case Kind::select: return choice(tests[0], x[0], x[1]);
        case Kind::negation: return hold(Z3_mk_not(z3_, tests[0]));
        case Kind::divides: return joined(Z3_mk_and, {hold(Z3_mk_not(z3_, is_zero(x[1]))), is_zero(remainder())});
        case Kind::same_product: {
            const auto middle = x.begin() + static_cast<std::ptrdiff_t>(step.lo);
            Z3_ast left = product(x.begin(), middle);
            return hold(Z3_mk_eq(z3_, left, product(middle, x.end())));
        }
        case Kind::within:
            if (!is_open_end(step.lo)) tests.push_back(at_most(wide_number(step.lo), x[0]));
            if (!is_open_end(step.hi)) tests.push_back(at_most(x[0], wide_number(step.hi)));
            break;
        case Kind::conjunction: break;
    }
    return tests.empty() ? of(Cond(true)).ast : joined(Z3_mk_and, tests);
}

Z3Encoder::Encoded Z3Encoder::violation_of(const Step& step) {
    const Encoded result = step.gives_dim() ? of(step.dim) : of(step.cond);
    const auto variables =
        std::count_if(step.operands.begin(), step.operands.end(), [](Dim dim) { return !dim.is_constant(); });
    const bool multiplies =
        step.kind != Step::Kind::sum && (step.kind < Step::Kind::min || step.kind > Step::Kind::negation);
    const bool by_variable = variables > 1 || (step.operands.size() == 2 && !step.operands[1].is_constant());
    bool linear = result.linear && (!multiplies || !by_variable);
    const auto encode = [&](const auto& expressions) {
        std::vector<Z3_ast> terms;
        for (const auto& expression : expressions) {
            const Encoded term = of(expression);
            linear = linear && term.linear;
            terms.push_back(term.ast);
        }
        return terms;
    };
    const std::vector<Z3_ast> operands = encode(step.operands);
    Z3_ast same = hold(Z3_mk_eq(z3_, definition_of(step, operands, encode(step.tests)), result.ast));
    return {hold(Z3_mk_not(z3_, same)), linear};
}

}  // namespace shapeproof::core
