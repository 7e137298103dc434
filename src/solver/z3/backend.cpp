#include "solver/z3/backend.h"

#include <algorithm>
#include <unordered_set>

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
    if (effort == Effort::moderate) return {300'000U, 10s};
    return {linear ? 4'000'000U : 300'000U, 10s};
}

}  // namespace

class Z3Backend::Instance : Z3Encoder {
public:
    /// Waits for a check that an earlier question left behind.
    bool is_free(const Budget& budget) {
        if (check_ && check_->ends_within(limits_for(Effort::full, false).time, budget)) check_.reset();
        return !check_;
    }

    Z3Answer solve(const Conds& conditions, const Symbols& symbols, Effort effort, bool wants_core,
                   const Budget& budget) {
        Question question{.symbols = symbols};
        for (const Atom* symbol : symbols) question.assertions.push_back(domain_of(*symbol));
        for (const Cond condition : conditions) {
            Encoded encoded = of(condition);
            if (wants_core) {
                question.markers.push_back(marker());
                encoded.ast = implication(question.markers.back(), encoded.ast);
            }
            question.assertions.push_back(encoded);
        }
        Z3Answer answer;
        // Z3's older arithmetic decides some products that its default doesn't.
        for (const unsigned arithmetic : {6U, 2U}) {
            answer = attempt(question, arithmetic, limits_for(effort, question.is_linear()), budget);
            if (answer.status != Status::unknown || effort == Effort::quick || budget.spent() || check_) break;
        }
        return answer;
    }

    Status refute(const Step& step, const Budget& budget) {
        std::vector<Encoded> assertions{violation_of(step)};
        for (const Atom* symbol : step.symbols()) {
            assertions.push_back(domain_of(*symbol));
            assertions.push_back({fits_int64(*symbol)});
            // A symbol stands for something only where its node runs, and there its bounds don't cross.
            if (symbol->summary.depth > 0) assertions.push_back({at_most(of(symbol->a).ast, of(symbol->b).ast)});
        }
        for (const Cond premise : step.premises) assertions.push_back(of(premise));
        constexpr Limits brief{3'000, 200ms};
        const Question question{std::move(assertions)};
        return attempt(question, 2, question.is_linear() ? limits_for(Effort::quick, true) : brief, budget).status;
    }

private:
    struct Question {
        std::vector<Encoded> assertions;
        /// Those whose values are wanted.
        Symbols symbols;
        /// Where a core is wanted: for each condition, the assumption that switches it on.
        std::vector<Z3_ast> markers;

        [[nodiscard]] bool is_linear() const { return std::ranges::all_of(assertions, &Encoded::linear); }
    };

    Z3Answer attempt(const Question& question, unsigned arithmetic, Limits limits, const Budget& budget) {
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
        for (const Encoded& assertion : question.assertions) {
            Z3_solver_assert(z3_, solver, assertion.ast);
            failed = failed || Z3_get_error_code(z3_) != Z3_OK;
        }
        if (failed) {
            Z3_solver_dec_ref(z3_, solver);
            return {.limit = Limit::solver_error};
        }
        if (!check_.emplace(z3_, solver, question.markers).ends_within(limits.time, budget))
            return {.limit = budget.limit(Limit::time)};
        Z3Answer answer;
        if (check_->answer() == Z3_L_FALSE) {
            answer.status = Status::unsatisfiable;
            if (!question.markers.empty()) answer.core = read_core(solver, question.markers);
        } else if (check_->answer() == Z3_L_TRUE) {
            if (read_model(solver, question.symbols, answer.values)) answer.status = Status::satisfiable;
        } else if (check_->was_interrupted()) {
            answer.limit = budget.limit(Limit::time);
        } else if (Z3_get_error_code(z3_) != Z3_OK) {
            answer.limit = Limit::solver_error;
        }
        check_.reset();
        return answer;
    }

    Subset read_core(Z3_solver solver, const std::vector<Z3_ast>& markers) {
        Z3_ast_vector core = Z3_solver_get_unsat_core(z3_, solver);
        Z3_ast_vector_inc_ref(z3_, core);
        std::unordered_set<Z3_ast> used;
        for (unsigned i = 0; i < Z3_ast_vector_size(z3_, core); ++i) used.insert(Z3_ast_vector_get(z3_, core, i));
        Z3_ast_vector_dec_ref(z3_, core);
        Subset places;
        for (std::size_t i = 0; i < markers.size(); ++i) {
            if (used.contains(markers[i])) places.push_back(i);
        }
        return places;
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
    if (!instance_) instance_ = std::make_unique<Instance>();
    return instance_->is_free(budget);
}

Z3Answer Z3Backend::solve(const Conds& conditions, const Symbols& symbols, Effort effort, const Budget& budget) {
    if (!is_ready(budget)) return {.limit = budget.limit(Limit::time)};
    return instance_->solve(conditions, symbols, effort, false, budget);
}

Z3Answer Z3Backend::solve_with_core(const Conds& conditions, const Symbols& symbols, const Budget& budget) {
    if (!is_ready(budget)) return {.limit = budget.limit(Limit::time)};
    return instance_->solve(conditions, symbols, Effort::full, true, budget);
}

Status Z3Backend::refute(const Step& step, const Budget& budget) {
    return is_ready(budget) ? instance_->refute(step, budget) : Status::unknown;
}

}  // namespace shapeproof::core
