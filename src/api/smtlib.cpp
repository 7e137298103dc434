#include "solver/smtlib.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/analysis_state.h"
#include "shapeproof/audit.h"

namespace shapeproof {
namespace core {
namespace {

/// The names in a printed answer.
class PrintedNames final : public Names {
public:
    PrintedNames(Session& session, const Definitions& definitions) : session_(session), definitions_(definitions) {}

    Dim symbol(const std::string& name) override {
        if (const std::optional<Dim> found = session_.symbols().find(name)) return *found;
        if (const auto known = defined_.find(name); known != defined_.end()) return known->second;
        const auto definition = std::find_if(definitions_.begin(), definitions_.end(),
                                             [&](const auto& entry) { return entry.first == name; });
        if (definition == definitions_.end()) session_.symbols().throw_unknown_symbol(name);
        return defined_[name] = lower_dim(*parse(definition->second), *this).value;
    }
    Shape shape(const std::string& /*value*/) override { throw_undecided("an answer names no value"); }

private:
    Session& session_;
    const Definitions& definitions_;
    std::map<std::string, Dim> defined_;
};

/// Whether each obligation that bears on the verdict or on a shape is a requirement on sizes.
bool is_all_on_sizes(Engine& engine) {
    const std::vector<Obligation>& all = engine.ledger().obligations();
    return std::none_of(all.begin(), all.end(), [](const Obligation& obligation) {
        if (obligation.kind == Obligation::Kind::exact) return true;
        return obligation.kind == Obligation::Kind::required &&
               contents_of(obligation.condition).has(SymbolKind::unknown);
    });
}

class Script {
public:
    explicit Script(Analysis& analysis) : analysis_(analysis), session_(Access::state(analysis).session) {
        // Raw requirements leave the simplification by earlier ones to the other solver too.
        raw_ = is_all_on_sizes(session_.engine()) && is_all_on_sizes(session_.raw_engine());
        for (const Assumption& assumption : session_.assumptions()) {
            body_ += fmt::format("(assert (! {} :named {}))\n", writer_.of(assumption.condition),
                                 label("assumption " + assumption.text));
        }
    }

    void ask_check() {
        const CheckResult result = analysis_.check();
        const std::string runs = requirements_of(raw_ ? session_.raw_engine() : session_.engine(), false);
        const char* some_size = result.witness ? "sat" : "unknown";
        ask("Does any size meet the requirements?", named_, result.verdict == Verdict::never ? "unsat" : some_size);
        if (result.verdict == Verdict::never) return;
        PrintedNames names(session_, result.definitions);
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
            const std::optional<Cond> condition = lowered(claim, session_.raw_engine());
            return condition && contents_of(*condition).inputs_only();
        };
        raw_ = raw_ && std::all_of(claims.begin(), claims.end(), on_inputs);
        Engine& engine = raw_ ? session_.raw_engine() : session_.engine();
        requirements_of(engine, !raw_);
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
        const char* form =
            raw_ ? "Each requirement is as its node states it." : "Each requirement is simplified by those before it.";
        return fmt::format("; {}\n(set-info :smt-lib-version 2.6)\n(set-logic QF_NIA)\n{}{}(exit)\n", form,
                           writer_.preamble(), body_);
    }

private:
    std::string label(const std::string& text) { return SmtWriter::quoted(std::to_string(++labels_) + " " + text); }

    std::optional<Cond> lowered(const Condition& claim, Engine& engine) {
        try {
            return session_.lower_cond(*Access::term(claim), engine);
        } catch (const Undecided&) {
            return std::nullopt;
        }
    }

    /// Returns their conjunction, and keeps them as named assertions.
    std::string requirements_of(Engine& engine, bool with_data) {
        std::vector<std::string> terms;
        for (const Obligation& obligation : engine.ledger().obligations()) {
            if (with_data ? obligation.kind != Obligation::Kind::required : !obligation.is_on_sizes()) continue;
            terms.push_back(writer_.of(obligation.condition));
            named_ += fmt::format("(assert (! {} :named {}))\n", terms.back(),
                                  label(session_.graph().label(obligation.node)));
        }
        body_ += "(define-fun runs () Bool " + SmtWriter::joined("and", terms, "true") + ")\n";
        return "runs";
    }

    std::string at(const Sizes& sizes) {
        std::string assertions;
        for (const auto& [name, size] : sizes) {
            assertions +=
                fmt::format("(assert (= {} {}))\n", writer_.of(session_.symbols().find(name).value_or(size)), size);
        }
        return assertions;
    }

    void ask(const std::string& question, const std::string& assertions, std::string_view status) {
        body_ += fmt::format("\n; {}\n(push 1)\n{}(set-info :status {})\n(check-sat)\n(pop 1)\n", question, assertions,
                             status);
    }

    Analysis& analysis_;
    Session& session_;
    SmtWriter writer_;
    bool raw_ = false;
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
