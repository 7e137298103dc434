#include "solver/z3/backend.h"

#include <algorithm>

#include "solver/z3/check.h"
#include "solver/z3/encoder.h"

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

}  // namespace

class Z3Backend::Session : Z3Encoder {
public:
    /// Waits for a check that an earlier question left behind.
    bool is_free(const Budget& budget) {
        if (check_ && check_->ends_within(limits_for(Effort::full, false).time, budget)) check_.reset();
        return !check_;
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
            if (status != Status::unknown || effort == Effort::quick || budget.spent() || check_) break;
        }
        return status;
    }

    Status refute(const Step& step, const Budget& budget) {
        std::vector<Encoded> assertions{violation_of(step)};
        for (const Atom* symbol : step.symbols()) {
            assertions.push_back(domain_of(*symbol));
            // A symbol stands for something only where its node runs, and there its bounds don't cross.
            if (symbol->contents.depth > 0) assertions.push_back({at_most(of(symbol->a).ast, of(symbol->b).ast)});
        }
        for (const Cond premise : step.premises) assertions.push_back(of(premise));
        const bool linear = std::all_of(assertions.begin(), assertions.end(), [](Encoded e) { return e.linear; });
        constexpr Limits brief{3'000, 200ms};
        Ints none;
        return attempt(assertions, 2, linear ? limits_for(Effort::quick, true) : brief, budget, {}, none);
    }

private:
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
        if (failed) {
            Z3_solver_dec_ref(z3_, solver);
            return Status::unknown;
        }
        if (!check_.emplace(z3_, solver).ends_within(limits.time, budget)) return Status::unknown;
        const Z3_lbool answer = check_->answer();
        Status status = answer == Z3_L_FALSE ? Status::unsatisfiable : Status::unknown;
        if (answer == Z3_L_TRUE && read_model(solver, symbols, values)) status = Status::satisfiable;
        check_.reset();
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

    /// Stays while Z3 is slow to give it up.
    std::optional<Z3Check> check_;
};

Z3Backend::Z3Backend() = default;
Z3Backend::~Z3Backend() = default;

bool Z3Backend::is_ready(const Budget& budget) {
    if (budget.spent()) return false;
    if (!session_) session_ = std::make_unique<Session>();
    return session_->is_free(budget);
}

Status Z3Backend::solve(const Conds& conditions, const Symbols& symbols, Effort effort, const Budget& budget,
                        Ints& values) {
    return is_ready(budget) ? session_->solve(conditions, symbols, effort, budget, values) : Status::unknown;
}

Status Z3Backend::refute(const Step& step, const Budget& budget) {
    return is_ready(budget) ? session_->refute(step, budget) : Status::unknown;
}

}  // namespace shapeproof::core
