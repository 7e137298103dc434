#include <fmt/core.h>

#include "api/analysis_state.h"
#include "api/repair_words.h"
#include "diagnose/findings.h"
#include "diagnose/guards.h"
#include "graph/nesting.h"
#include "op/dialect.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof {

namespace core {
namespace {

class FindingWords {
public:
    explicit FindingWords(Engine& engine) : engine_(engine), graph_(engine.graph()) {}

    Finding of(const PinnedDim& pin) {
        const Place place = place_of(graph_, *pin.cause);
        const std::string dim = short_text(pin.dim).value_or("a dim");
        const Atom* atom = atom_of(pin.dim);
        const bool is_symbol = atom != nullptr && atom->is_symbol();
        std::vector<std::string> causes;
        for (const Culprit::Constant& constant : pin.culprit.constants) causes.push_back(of(constant));
        const std::optional<std::string> better =
            pin.culprit.replacement ? short_text(*pin.culprit.replacement) : std::nullopt;
        std::string fix = fmt::format("make {} follow the input", causes.size() > 1 ? "those sizes" : "that size");
        if (better) fix += " as " + *better;
        if (causes.empty()) fix = "mend the inputs or attributes of " + place.node;
        fix += is_symbol ? fmt::format("; or declare {} as {}", dim, pin.size) : "; or declare fixed sizes";
        Finding finding{Finding::Kind::pinned, place,
                        fmt::format("{} {} dynamic, but {} pins it to {}", dim, is_symbol ? "is declared" : "looks",
                                    place.node, pin.size),
                        std::move(fix), std::move(causes)};
        for (const Culprit::Constant& constant : pin.culprit.constants)
            finding.blamed_values.emplace_back(graph_.values[constant.place.value].name);
        return finding;
    }

    Finding of(const EqualSymbols& equal) {
        const Place place = place_of(graph_, *equal.cause);
        const std::string_view first = atom_of(equal.first)->name;
        return {Finding::Kind::equal_symbols, place,
                fmt::format("{} and {} are declared apart, but {} needs them equal", first, atom_of(equal.second)->name,
                            place.node),
                fmt::format("name both dims {}", first)};
    }

    Finding of(const WrongDeclaration& wrong) {
        const Value& value = graph_.values[wrong.value];
        const Shape& dims = engine_.stored(wrong.value).tensor.dims;
        std::string fault = fmt::format("rank {}, but has rank {}", value.declared->dims.size(), dims.size());
        if (wrong.axis) {
            const DeclaredDim& written = value.declared->dims[static_cast<std::size_t>(*wrong.axis)];
            fault = fmt::format("{} on axis {}, but has {}",
                                written.size >= 0 ? std::to_string(written.size) : std::string(written.name),
                                *wrong.axis, text_of(dims[*wrong.axis]).value_or("another size"));
        }
        std::string shape;
        for (const Dim dim : dims) shape += (shape.empty() ? "" : ", ") + text_of(dim).value_or("?");
        if (positions_.empty()) positions_ = positions_of_nodes(graph_);
        return {.kind = Finding::Kind::wrong_declaration,
                .place = place_of(graph_, value.producer, positions_[value.producer]),
                .message = fmt::format("{} is declared with {}", wrong.name, fault),
                .fix = "declare it as [" + shape + "]",
                .example = wrong.example ? sizes_at(engine_.symbols().inputs(), *wrong.example) : Sizes{}};
    }

    Finding of(const DeadBranch& dead) {
        const Place place = place_of(graph_, *dead.entry);
        return {Finding::Kind::dead_branch, place,
                fmt::format("no run that succeeds takes the {} of {}", dead.branch, place.node),
                "put the other branch in the node's place, or mend the condition if both were meant to run"};
    }

    Finding of(const Warning& warning) {
        const bool is_accident = warning.constraint->kind == Constraint::Kind::accident_warning;
        Printer printer;
        const Requirement told = in_words(graph_, *warning.constraint, printer, &warning.example);
        return {.kind = is_accident ? Finding::Kind::accident : Finding::Kind::advice,
                .place = told.place,
                .message = (is_accident ? "some sizes run only by accident at " : "take care at ") + told.place.node +
                           ": " + told.message,
                .fix = fix_for(warning, is_accident),
                .example = sizes_at(engine_.symbols().inputs(), warning.example)};
    }

    Finding of(const GuardReview::Idle& idle) {
        const Place place = place_of(graph_, idle.guard->node, idle.guard->position);
        return {Finding::Kind::idle_guard, place,
                fmt::format("{} is always true{}", place.node, idle.needs_ranges ? " within the file's ranges" : ""),
                "nothing is wrong, but the guard can go: the exporter couldn't prove it"};
    }

    Finding of(const GuardReview::Strict& strict) {
        const Place place = place_of(graph_, strict.guard->node, strict.guard->position);
        const bool is_range = traits_of(graph_.operators[graph_.nodes[strict.guard->node].op]).gate == Gate::range;
        return {.kind = Finding::Kind::strict_guard,
                .place = place,
                .message = place.node + " refuses sizes at which every op would run",
                .fix = is_range ? "if those sizes are wanted, export again with a wider range"
                                : "if those sizes are wanted, export again with one of them, since the model's code "
                                  "may take another path there",
                .example = sizes_at(engine_.symbols().inputs(), strict.example)};
    }

    Finding of(const GuardReview::Missing& missing) {
        Printer printer;
        const Requirement told = in_words(graph_, *missing.requirement, printer, &missing.example);
        const std::optional<std::string> wanted = short_text(missing.requirement->condition);
        return {.kind = Finding::Kind::missing_guard,
                .place = told.place,
                .message = fmt::format("the guards admit sizes that {} refuses: {}", told.place.node, told.message),
                .fix = wanted ? "refuse sizes unless " + *wanted : "refuse such sizes before the model runs",
                .example = sizes_at(engine_.symbols().inputs(), missing.example)};
    }

private:
    std::string of(const Culprit::Constant& constant) {
        const Value& value = graph_.values[constant.place.value];
        const bool is_axis = constant.place.part == NumberRef::Part::axis;
        const std::string part =
            fmt::format("the {} at {} {} of", constant.value, is_axis ? "axis" : "element", constant.place.index);
        if (value.producer == absent)
            return fmt::format("{} the {} {}", part, value.constant != nullptr ? "initializer" : "input", value.name);
        return fmt::format("{} {}, from the attributes of {}", part, value.name, graph_.label(value.producer));
    }

    std::optional<std::string> text_of(Dim dim) {
        if (!summary_of(dim).inputs_only()) return std::nullopt;
        return short_text(engine_.facts().readable(engine_.facts().simplify(dim)));
    }

    std::string fix_for(const Warning& warning, bool is_accident) {
        const Cond condition = warning.constraint->condition;
        if (condition.is_false())
            return is_accident ? "make the node's inputs agree"
                               : "check that the runtime that you deploy on supports this";
        const std::optional<std::string> wanted = short_text(engine_.facts().readable(condition));
        const std::optional<std::string> safe = warning.is_enough ? wanted : text_of(warning.safe_sizes);
        if (safe) return "refuse sizes unless " + *safe + (is_accident ? "; the runtime won't" : "");
        if (!wanted || !warning.is_avoidable) return "refuse such sizes before the model runs";
        return "of the sizes that run, allow only those with " + *wanted;
    }

    static std::optional<std::string> text_of(const std::vector<SummaryClause>& clauses) {
        constexpr std::size_t longest = 160;
        std::string text;
        for (const SummaryClause& clause : clauses) {
            const std::optional<std::string> part = clause.term ? to_text(*clause.term) : short_text(clause.condition);
            if (!part) return std::nullopt;
            const bool is_bracketed = clauses.size() > 1 && part->find(" or ") != std::string::npos;
            text += (text.empty() ? "" : " and ") + (is_bracketed ? "(" + *part + ")" : *part);
        }
        return text.empty() || text.size() > longest ? std::nullopt : std::optional(text);
    }

    Engine& engine_;
    const Graph& graph_;
    std::vector<std::size_t> positions_;
};

std::vector<Finding> word_findings(Engine& engine, const Findings& found) {
    FindingWords words(engine);
    std::vector<Finding> all;
    const auto add = [&](const auto& items) {
        try {
            for (const auto& item : items) all.push_back(words.of(item));
        } catch (const Undecided&) {
            return;  // A finding that passes a limit is not worth the verdict.
        }
    };
    add(found.pinned);
    add(found.equal);
    add(found.declarations);
    add(found.dead_branches);
    add(found.accidents);
    add(found.advice);
    return all;
}

/// A narrow range may leave one size that runs, and no constant of the model is to blame for that.
void drop_ties_of_options(Analysis& analysis, Findings& found) {
    const AnalysisSession& session = Access::session(analysis);
    if ((found.pinned.empty() && found.equal.empty()) || !session.is_restricted()) return;
    try {
        const std::unique_ptr<Access::AnalysisState> wide = session.unrestricted();
        wide->context.budget() = Access::state(analysis).context.budget();
        wide->context.update();
        keep_ties_of_model(wide->context.oracle(), found);
    } catch (const Undecided&) {
        found.pinned.clear();
        found.equal.clear();
    } catch (const Error&) {
        // Such as a given value that suits only the given range.
        found.pinned.clear();
        found.equal.clear();
    }
}

/// For a model whose false annotations may break sizes that every rule accepts.
void forget_safe_sizes(Findings& found) {
    for (std::vector<Warning>* warnings : {&found.accidents, &found.advice}) {
        for (Warning& warning : *warnings) warning = {warning.constraint, warning.example, warning.is_avoidable};
    }
}

void add_guard_findings(AnalysisContext& context, std::vector<Finding>& all) {
    if (!GuardReview::applies_to(context)) return;
    try {
        GuardReview review(context);
        FindingWords words(review.engine());
        for (const GuardReview::Idle& idle : review.idle()) all.push_back(words.of(idle));
        for (const GuardReview::Strict& strict : review.strict()) all.push_back(words.of(strict));
        for (const GuardReview::Missing& missing : review.missing()) all.push_back(words.of(missing));
    } catch (const Undecided&) {
        return;  // A finding that passes a limit is not worth the verdict.
    }
}

}  // namespace
}  // namespace core

std::vector<Finding> findings(Analysis& analysis, const CheckResult& result) {
    const LimitedCall limited(analysis);
    core::AnalysisContext& context = core::Access::state(analysis).context;
    if (result.verdict == Verdict::never || context.budget().spent()) return {};
    return guarded([&] {
        context.update();
        core::Findings found = core::find_mistakes(context.oracle(), result.verdict != Verdict::unknown);
        core::drop_ties_of_options(analysis, found);
        if (!result.annotations.empty()) core::forget_safe_sizes(found);
        // Those that may do harm are part of the verdict.
        std::erase_if(found.declarations, [&](const core::WrongDeclaration& wrong) {
            return std::ranges::find(result.annotations, wrong.name, &AnnotationFault::value) !=
                   result.annotations.end();
        });
        std::vector<Finding> all = core::word_findings(context.engine(), found);
        core::add_guard_findings(context, all);
        for (Finding& finding : core::findings_on_samples(context.oracle())) all.push_back(std::move(finding));
        return all;
    });
}

}  // namespace shapeproof
