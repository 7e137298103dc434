#include "solver/z3_backend.h"

#include <z3.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace shapeproof::core {
namespace {

using namespace std::chrono_literals;

/// Resource counts repeat from run to run, so they are the limit that normally applies. The clock is the backstop.
struct Limits {
    unsigned resources;
    std::chrono::milliseconds time;
};

Limits limits_for(Effort effort, bool linear) {
    if (effort == Effort::quick) return {linear ? 200'000U : 20'000U, 2s};
    return {linear ? 4'000'000U : 300'000U, 10s};
}

/// Interrupts Z3 when the time is up or the work is cancelled.
class Watchdog {
public:
    Watchdog(Z3_context context, Z3_solver solver, const Budget& budget, std::chrono::milliseconds time)
        : thread_([this, context, solver, &budget, end = Budget::Clock::now() + time] {
              std::unique_lock lock(mutex_);
              while (!wake_.wait_for(lock, 10ms, [this] { return done_; })) {
                  if (budget.spent() || Budget::Clock::now() > end) Z3_solver_interrupt(context, solver);
              }
          }) {}
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog() {
        {
            const std::scoped_lock lock(mutex_);
            done_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

private:
    std::mutex mutex_;
    std::condition_variable wake_;
    bool done_ = false;
    std::thread thread_;
};

}  // namespace

class Z3Backend::Session {
public:
    Session() {
        Z3_config config = Z3_mk_config();
        z3_ = Z3_mk_context_rc(config);
        Z3_del_config(config);
        Z3_set_error_handler(z3_, nullptr);
        integers_ = Z3_mk_int_sort(z3_);
        Z3_inc_ref(z3_, Z3_sort_to_ast(z3_, integers_));
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() {
        for (Z3_ast ast : held_) Z3_dec_ref(z3_, ast);
        Z3_dec_ref(z3_, Z3_sort_to_ast(z3_, integers_));
        Z3_del_context(z3_);
    }

    Status solve(const Conds& conditions, const Symbols& symbols, Effort effort, const Budget& budget, Ints& values) {
        std::vector<Encoded> assertions;
        for (const Atom* symbol : symbols) assertions.push_back(domain_of(*symbol));
        for (const Cond condition : conditions) assertions.push_back(of(condition));
        const bool linear = std::all_of(assertions.begin(), assertions.end(), [](Encoded e) { return e.linear; });
        Status status = Status::unknown;
        // Z3's older arithmetic decides some products that its default doesn't.
        for (const unsigned arithmetic : {6U, 2U}) {
            status = attempt(assertions, arithmetic, limits_for(effort, linear), budget, symbols, values);
            if (status != Status::unknown || effort == Effort::quick || budget.spent()) break;
        }
        return status;
    }

private:
    struct Encoded {
        Z3_ast ast = nullptr;
        bool linear = true;
    };

    Status attempt(const std::vector<Encoded>& assertions, unsigned arithmetic, Limits limits, const Budget& budget,
                   const Symbols& symbols, Ints& values) {
        Z3_solver solver = Z3_mk_simple_solver(z3_);
        Z3_solver_inc_ref(z3_, solver);
        Z3_params params = Z3_mk_params(z3_);
        Z3_params_inc_ref(z3_, params);
        Z3_params_set_uint(z3_, params, Z3_mk_string_symbol(z3_, "rlimit"), limits.resources);
        Z3_params_set_uint(z3_, params, Z3_mk_string_symbol(z3_, "arith.solver"), arithmetic);
        Z3_params_set_bool(z3_, params, Z3_mk_string_symbol(z3_, "ctrl_c"), false);
        Z3_solver_set_params(z3_, solver, params);
        Z3_params_dec_ref(z3_, params);
        bool failed = false;
        for (const Encoded& assertion : assertions) {
            Z3_solver_assert(z3_, solver, assertion.ast);
            failed = failed || Z3_get_error_code(z3_) != Z3_OK;
        }
        Z3_lbool answer = Z3_L_UNDEF;
        if (!failed) {
            const Watchdog watchdog(z3_, solver, budget, limits.time);
            answer = Z3_solver_check(z3_, solver);
        }
        Status status = answer == Z3_L_FALSE ? Status::unsatisfiable : Status::unknown;
        if (answer == Z3_L_TRUE && read_model(solver, symbols, values)) status = Status::satisfiable;
        Z3_solver_dec_ref(z3_, solver);
        return status;
    }

    bool read_model(Z3_solver solver, const Symbols& symbols, Ints& values) {
        Z3_model model = Z3_solver_get_model(z3_, solver);
        if (model == nullptr) return false;
        Z3_model_inc_ref(z3_, model);
        values.clear();
        for (const Atom* symbol : symbols) {
            Z3_ast value = nullptr;
            Int number = 0;
            if (!Z3_model_eval(z3_, model, of(*symbol).ast, true, &value) || !Z3_get_numeral_int64(z3_, value, &number))
                break;
            values.push_back(number);
        }
        Z3_model_dec_ref(z3_, model);
        return values.size() == symbols.size();
    }

    /// Terms are freed in the order of making, so that Z3's answers don't depend on addresses.
    Z3_ast hold(Z3_ast ast) {
        if (ast == nullptr) throw_undecided("the solver failed");
        Z3_inc_ref(z3_, ast);
        return held_.emplace_back(ast);
    }

    Z3_ast number(Int value) { return hold(Z3_mk_int64(z3_, value, integers_)); }
    Z3_ast at_most(Z3_ast a, Z3_ast b) { return hold(Z3_mk_le(z3_, a, b)); }
    Z3_ast choice(Z3_ast test, Z3_ast a, Z3_ast b) { return hold(Z3_mk_ite(z3_, test, a, b)); }

    template <class Make>
    Z3_ast joined(Make make, const std::vector<Z3_ast>& operands) {
        return operands.size() == 1 ? operands[0]
                                    : hold(make(z3_, static_cast<unsigned>(operands.size()), operands.data()));
    }

    Z3_ast between(Z3_ast value, Interval interval) {
        if (interval.is_point()) return hold(Z3_mk_eq(z3_, value, number(interval.lo)));
        std::vector<Z3_ast> sides{hold(Z3_mk_true(z3_))};
        if (interval.has_lo()) sides.push_back(at_most(number(interval.lo), value));
        if (interval.has_hi()) sides.push_back(at_most(value, number(interval.hi)));
        return joined(Z3_mk_and, sides);
    }

    Encoded domain_of(const Atom& symbol) {
        Z3_ast value = of(symbol).ast;
        if (symbol.contents.depth == 0) return {between(value, symbol.range)};
        const Encoded lo = of(symbol.a);
        const Encoded hi = of(symbol.b);
        Z3_ast bounded = joined(Z3_mk_and, {at_most(lo.ast, value), at_most(value, hi.ast)});
        Z3_ast unless_crossed = hold(Z3_mk_implies(z3_, at_most(lo.ast, hi.ast), bounded));
        return {joined(Z3_mk_and, {between(value, symbol.range), unless_crossed}), lo.linear && hi.linear};
    }

    Encoded of(Dim dim) {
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
    Z3_ast quotient(Z3_ast a, Z3_ast b, Interval divisor) {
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

    Encoded of(const Atom& atom) {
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
            case Atom::Kind::min: result.ast = choice(at_most(a.ast, b.ast), a.ast, b.ast); break;
            case Atom::Kind::max: result.ast = choice(at_most(a.ast, b.ast), b.ast, a.ast); break;
            default: result.ast = quotient(a.ast, b.ast, atom.b.range());
        }
        if (atom.kind == Atom::Kind::remainder)
            result.ast = joined(Z3_mk_sub, {a.ast, joined(Z3_mk_mul, {b.ast, result.ast})});
        return encoded_[&atom] = result;
    }

    Encoded of(Cond condition) {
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

    Z3_context z3_ = nullptr;
    Z3_sort integers_ = nullptr;
    std::vector<Z3_ast> held_;
    std::unordered_map<const void*, Encoded> encoded_;
};

Z3Backend::Z3Backend() = default;
Z3Backend::~Z3Backend() = default;

Status Z3Backend::solve(const Conds& conditions, const Symbols& symbols, Effort effort, const Budget& budget,
                        Ints& values) {
    if (budget.spent()) return Status::unknown;
    if (!session_) session_ = std::make_unique<Session>();
    return session_->solve(conditions, symbols, effort, budget, values);
}

}  // namespace shapeproof::core
