#include "solver/smtlib.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/analysis_state.h"
#include "api/loading.h"
#include "shapeproof/audit.h"

namespace shapeproof {
namespace core {
namespace {

/// The names in a printed answer.
class PrintedNames final : public NameResolver {
public:
    PrintedNames(AnalysisContext& context, const Definitions& definitions)
        : context_(context), definitions_(definitions) {}

    Dim symbol(const std::string& name) override {
        if (const std::optional<Dim> found = context_.symbols().find(name)) return *found;
        if (const auto known = defined_.find(name); known != defined_.end()) return known->second;
        const auto definition = std::find_if(definitions_.begin(), definitions_.end(),
                                             [&](const auto& entry) { return entry.first == name; });
        if (definition == definitions_.end()) context_.symbols().throw_unknown_symbol(name);
        return defined_[name] = lower_dim(*parse(definition->second), *this).value;
    }
    Shape shape(const std::string& /*value*/) override { throw_undecided("an answer names no value"); }

private:
    AnalysisContext& context_;
    const Definitions& definitions_;
    std::map<std::string, Dim> defined_;
};

/// Whether each constraint that bears on the verdict or on a shape is a requirement on sizes.
bool is_all_on_sizes(Engine& engine) {
    const std::vector<Constraint>& all = engine.log().constraints();
    return std::none_of(all.begin(), all.end(), [](const Constraint& constraint) {
        if (constraint.kind == Constraint::Kind::exact) return true;
        return constraint.kind == Constraint::Kind::required &&
               summary_of(constraint.condition).has(SymbolKind::unknown);
    });
}

class Script {
public:
    explicit Script(Analysis& analysis) : analysis_(analysis), context_(Access::state(analysis).context) {
        context_.update();
        // Unsimplified requirements leave the simplification by earlier ones to the other solver too.
        unsimplified_ = is_all_on_sizes(context_.engine()) && is_all_on_sizes(context_.update_unsimplified());
        for (const Assumption& assumption : context_.assumptions().all()) state(assumption.condition, assumption);
    }

    void ask_check() {
        const CheckResult whole = analysis_.check();
        const CheckResult& result = shape_answer(whole);
        const std::string runs =
            requirements_of(unsimplified_ ? context_.update_unsimplified() : context_.engine(), false);
        const char* some_size = result.witness ? "sat" : "unknown";
        ask("Does any size meet the requirements?", named_, result.verdict == Verdict::never ? "unsat" : some_size);
        if (result.verdict == Verdict::never) return;
        PrintedNames names(context_, result.definitions);
        const std::string valid_when = writer_.of(lower_cond(*parse(result.valid_when), names).value);
        ask("Does valid_when differ from the requirements at any size?",
            fmt::format("(assert (distinct {} {}))\n", runs, valid_when), "unsat");
        if (result.witness)
            ask("Does the witness break a requirement?", at(*result.witness) + "(assert (not " + runs + "))\n",
                "unsat");
        if (result.counterexample)
            ask("Does the counterexample meet them all?", at(result.counterexample->sizes) + "(assert " + runs + ")\n",
                "unsat");
    }

    void ask_claims(const std::vector<Condition>& claims) {
        const auto on_inputs = [&](const Condition& claim) {
            const std::optional<Cond> condition = lowered(claim, context_.update_unsimplified());
            return condition && summary_of(*condition).inputs_only();
        };
        unsimplified_ = unsimplified_ && context_.assumptions().on_data().empty() &&
                        std::all_of(claims.begin(), claims.end(), on_inputs);
        for (const Assumption& assumption : context_.assumptions().all()) {
            if (!assumption.on_data.is_true()) state(assumption.on_data, assumption);
        }
        Engine& engine = unsimplified_ ? context_.update_unsimplified() : context_.engine();
        requirements_of(engine, !unsimplified_);
        body_ += named_;
        for (const Condition& claim : claims) {
            const Answer answer = analysis_.prove(claim);
            const std::optional<Cond> condition = lowered(claim, engine);
            const std::string name = SmtWriter::quoted(claim.str());
            if (!condition) {
                body_ += "\n; No constraint states " + name + "\n";
                continue;
            }
            const char* status = answer.outcome == Outcome::refuted ? "sat" : "unsat";
            ask("Does any run break " + name + "?", "(assert (not " + writer_.of(*condition) + "))\n",
                answer.outcome == Outcome::unknown ? "unknown" : status);
        }
    }

    [[nodiscard]] std::string text() const {
        const char* form = unsimplified_ ? "Each requirement is as its node states it."
                                         : "Each requirement is simplified by those before it.";
        return fmt::format("; {}\n(set-info :smt-lib-version 2.6)\n(set-logic QF_NIA)\n{}{}(exit)\n", form,
                           writer_.preamble(), body_);
    }

private:
    std::string label(const std::string& text) { return SmtWriter::quoted(std::to_string(++labels_) + " " + text); }

    void state(Cond condition, const Assumption& assumption) {
        body_ +=
            fmt::format("(assert (! {} :named {}))\n", writer_.of(condition), label("assumption " + assumption.text));
    }

    std::optional<Cond> lowered(const Condition& claim, Engine& engine) {
        try {
            return context_.names().lower_cond(*Access::term(claim), engine);
        } catch (const Undecided&) {
            return std::nullopt;
        }
    }

    /// Returns their conjunction, and keeps them as named assertions.
    std::string requirements_of(Engine& engine, bool with_data) {
        std::vector<std::string> terms;
        for (const Constraint& constraint : engine.log().constraints()) {
            if (with_data ? constraint.kind != Constraint::Kind::required : !constraint.is_on_sizes()) continue;
            terms.push_back(writer_.of(constraint.condition));
            named_ += fmt::format("(assert (! {} :named {}))\n", terms.back(),
                                  label(context_.graph().label(constraint.node)));
        }
        body_ += "(define-fun runs () Bool " + SmtWriter::joined("and", terms, "true") + ")\n";
        return "runs";
    }

    std::string at(const Sizes& sizes) {
        std::string assertions;
        for (const auto& [name, size] : sizes) {
            assertions +=
                fmt::format("(assert (= {} {}))\n", writer_.of(context_.symbols().find(name).value_or(size)), size);
        }
        return assertions;
    }

    void ask(const std::string& question, const std::string& assertions, std::string_view status) {
        body_ += fmt::format("\n; {}\n(push 1)\n{}(set-info :status {})\n(check-sat)\n(pop 1)\n", question, assertions,
                             status);
    }

    Analysis& analysis_;
    AnalysisContext& context_;
    SmtWriter writer_;
    bool unsimplified_ = false;
    std::string body_;
    std::string named_;
    std::size_t labels_ = 0;
};

}  // namespace
}  // namespace core

std::string to_smtlib(Analysis& analysis, const std::vector<Condition>& claims) {
    return guarded([&] {
        core::Script script(analysis);
        if (claims.empty()) {
            script.ask_check();
        } else {
            script.ask_claims(claims);
        }
        return script.text();
    });
}

}  // namespace shapeproof
