#include "shapeproof/fix.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "api/analysis_state.h"
#include "api/annotations.h"
#include "api/model_state.h"
#include "api/repair_words.h"
#include "dim/symbols.h"
#include "repair/builder.h"
#include "repair/export_sizes.h"
#include "repair/search.h"
#include "repair/verify.h"
#include "support/spelling.h"
#include "support/text.h"

namespace shapeproof {
namespace core {
namespace {

AnalysisContext& context_in(Analysis& analysis) { return Access::state(analysis).context; }

/// Edits a copy of the model in stages. What is proved is always the copy as it reads back once it is written.
class Fixer {
public:
    Fixer(const Model& model, const Options& options, const FixOptions& fix_options, repair::Annotations annotations,
          Budget::Clock::time_point start)
        : annotations_(annotations),
          start_(start),
          model_(model),
          original_(Access::graph(model)),
          graph_(Access::state(edited_).graph),
          options_(options),
          asked_shapes_(options.shapes),
          fix_options_(fix_options),
          words_(original_, graph_) {
        graph_.copy_from(original_);
        options_.shapes_only = false;
    }

    FixResult run(const std::optional<std::string>& path) {
        try {
            choose_free_symbols();
            if (!mend_form() || !free_sizes() || !pad() || !finish()) return failed();
        } catch (const Undecided& stop) {
            refuse(FixOutcome::unknown, {.message = stop.reason});
            return failed();
        }
        result_.outcome = FixOutcome::repaired;
        if (path) graph_.dialect->repair_toolkit().write_with_weights(graph_, *path);
        return std::move(result_);
    }

    [[nodiscard]] bool rests_on_annotations() const { return rests_on_annotations_; }

private:
    FixResult failed() {
        return {.outcome = result_.outcome, .exported_at = result_.exported_at, .obstacle = result_.obstacle};
    }

    bool refuse(FixOutcome outcome, FixObstacle obstacle) {
        result_.outcome = outcome;
        result_.obstacle = std::move(obstacle);
        return false;
    }

    bool refuse(const repair::Obstacle& obstacle) {
        return refuse(
            obstacle.kind == repair::Obstacle::Kind::not_followed ? FixOutcome::unknown : FixOutcome::declined,
            words_.of(obstacle, result_.exported_at));
    }

    /// With the time that is left.
    Analysis analysis_of(const Model& model, Options options) const {
        if (options.timeout_seconds)
            *options.timeout_seconds -= std::chrono::duration<double>(Budget::Clock::now() - start_).count();
        return Analysis(model, options);
    }

    Model as_written() const {
        if (!is_changed(graph_)) return model_;
        Model written;
        graph_.dialect->read_as_written(graph_, Access::state(written).graph);
        return written;
    }

    /// The search leaves every size free that is to differ from the export's, whatever its range is to be.
    void choose_free_symbols() {
        free_ = options_;
        free_.assumptions.clear();
        Analysis asked(model_, options_);
        std::set<std::string> names;
        std::set<std::string> moved;
        for (std::size_t i = 0; i < original_.blocks[0].inputs.size(); ++i) {
            const std::string input(input_name(original_, i));
            const DeclaredType* declared = original_.values[original_.blocks[0].inputs[i]].declared;
            const Shape& dims = context_in(asked).symbols().input_tensors()[static_cast<Int>(i)].dims;
            for (const Atom* symbol : symbols_in({}, false, dims)) names.emplace(symbol->name);
            const auto given = free_.shapes.find(input);
            if (given == free_.shapes.end() || declared == nullptr || declared->dims.size() != dims.size()) continue;
            for (std::size_t axis = 0; axis < dims.size(); ++axis) {
                const Int before = declared->dims[axis].size;
                const Int after = dims[static_cast<Int>(axis)].constant().value_or(before);
                if (before < 0 || before == after) continue;
                is_asked_freely_ = false;
                const std::string name = given->second[axis].str();
                moved.insert(name);
                if (std::ranges::find(options_.ranges, name, &Symbol::name) != options_.ranges.end()) continue;
                given->second[axis] = shapeproof::Dim::symbol(axis == 0 ? fmt::format("batch_{}_to_{}", before, after)
                                                                        : fmt::format("size_{}_to_{}", before, after));
            }
        }
        // A symbol with one value is declared as a number, but the options go on using its name.
        if (!options_.ranges.empty()) {
            Analysis declared(model_);
            for (const std::string& input : model_.inputs()) {
                const std::optional<shapeproof::Shape> shape = declared.input_shape(input);
                if (!shape || options_.shapes.contains(input)) continue;
                free_.shapes[input] = options_.shapes[input] = *shape;
            }
        }
        std::erase_if(free_.ranges,
                      [&](const Symbol& range) { return names.contains(range.name) || moved.contains(range.name); });
        is_asked_freely_ =
            is_asked_freely_ && options_.assumptions.empty() && options_.ranges.size() == free_.ranges.size();
    }

    bool note(const std::vector<repair::Mending>& done) {
        for (const repair::Mending& mending : done) result_.changes.push_back(words_.of(mending));
        return !done.empty();
    }

    /// Versions, schemas and types come first, since the rules may not apply before.
    bool mend_form() {
        for (int round = 0;; ++round) {
            const Model written = as_written();
            Analysis analysis = analysis_of(written, options_);
            AnalysisContext& context = context_in(analysis);
            const LoadReport report = graph_.dialect->load_check().check_form(context.graph(), context.settings());
            if (report.refusals.empty()) return true;
            context.run_rules();
            if (round == most_rounds || !note(repair::mend(graph_, context.engine(), report)))
                return refuse(FixOutcome::declined, obstacle_in(analysis.check()));
        }
    }

    repair::ChosenReadings chosen_readings() const {
        repair::ChosenReadings chosen;
        std::vector<std::string> labels;
        const std::vector<NodeId>& nodes = original_.blocks[0].nodes;
        for (std::size_t i = 0; i < nodes.size() && !fix_options_.choices.empty(); ++i)
            labels.push_back(original_.label(nodes[i]));
        for (const auto& [label, number] : fix_options_.choices) {
            const auto found = std::ranges::find(labels, label);
            if (found == labels.end()) throw_unknown_name("node", label, {labels.begin(), labels.end()});
            chosen[nodes[static_cast<std::size_t>(found - labels.begin())]] = number;
        }
        return chosen;
    }

    bool free_sizes() {
        Analysis analysis = analysis_of(edited_, free_);
        AnalysisContext& context = context_in(analysis);
        const repair::ChosenReadings chosen = chosen_readings();
        const auto found = repair::find_export_sizes(context, fix_options_.exported_at, annotations_);
        if (const auto* obstacle = std::get_if<repair::Obstacle>(&found)) {
            // A subgraph may only lack an annotation.
            const bool may_mend = obstacle->kind == repair::Obstacle::Kind::fails && mend_rounds_++ < most_rounds;
            return may_mend && note(repair::mend(graph_, context.engine(), {})) ? free_sizes() : refuse(*obstacle);
        }
        const auto& sizes = std::get<repair::ExportSizes>(found);
        rests_on_annotations_ = sizes.rests_on_annotations;
        for (const repair::BakedSymbol& baked : sizes.baked)
            result_.exported_at.emplace_back(baked.symbol->name, baked.size);
        if (sizes.baked.empty()) return true;
        const auto proposed =
            repair::propose(graph_, context.settings(), context.symbols(), context.budget(), sizes, chosen);
        if (const auto* obstacle = std::get_if<repair::Obstacle>(&proposed)) return refuse(*obstacle);

        const auto& proposal = std::get<repair::Proposal>(proposed);
        const repair::Verifier verifier(context.engine(), sizes, proposal);
        for (const repair::OperandEdit& edit : proposal.edits) result_.changes.push_back(words_.of(edit));
        repair::apply_proposal(graph_, proposal);
        if (std::ranges::any_of(sizes.baked, [](const repair::BakedSymbol& baked) { return !baked.is_batch; })) {
            result_.notes.emplace_back(
                "an export doesn't record how its constants came about, so compare the results "
                "with the framework's at one other size");
        }
        declare_inputs(context);
        repair::declare_outputs(graph_, proposal.outputs);
        written_ = as_written();
        checked_ = analysis_of(written_, free_);
        context_in(*checked_).update();
        const std::optional<repair::Obstacle> fault = verifier.check(context_in(*checked_).oracle(), graph_);
        if (!is_asked_freely_) checked_.reset();
        return !fault || refuse(*fault);
    }

    void declare_inputs(AnalysisContext& context) {
        if (repair::declare_inputs(graph_, context.symbols().input_tensors()))
            result_.changes.push_back({{}, "the declared shapes of inner values are dropped"});
    }

    /// Declares the inputs as they were asked for, and the outputs to match.
    void declare_as_asked() {
        // An assumption is no part of the file, so it must not simplify what is declared.
        Options options = free_;
        options.shapes = options_.shapes;
        std::ranges::copy_if(options_.ranges, std::back_inserter(options.ranges),
                             [](const Symbol& range) { return range.least == range.greatest; });
        Analysis analysis = analysis_of(edited_, options);
        AnalysisContext& context = context_in(analysis);
        context.run_rules();
        List<Tensor> outputs;
        for (const ValueId id : graph_.blocks[0].outputs) {
            for (Dim& dim : outputs.emplace_back(context.engine().value(id).tensor).dims)
                dim = context.engine().facts().readable(dim);
        }
        declare_inputs(context);
        repair::declare_outputs(graph_, outputs);
    }

    bool pad() {
        if (!fix_options_.pad) return true;
        Analysis analysis = analysis_of(edited_, free_);
        context_in(analysis).update();
        const repair::Padding padding = repair::pad_inputs(graph_, context_in(analysis).oracle());
        words_.add(padding, result_);
        is_padded_ = !padding.padded.empty();
        if (is_padded_) checked_.reset();
        return true;
    }

    void note_declared_inputs() {
        for (const auto& [input, shape] : asked_shapes_) {
            std::string dims;
            for (const shapeproof::Dim& dim : shape) dims += (dims.empty() ? "" : ", ") + dim.str();
            result_.changes.push_back({{}, fmt::format("the input {} is declared as [{}]", input, dims)});
        }
    }

    /// What the runtime makes of the shapes, and the verdict.
    bool finish() {
        if (!checked_ && (is_padded_ || !asked_shapes_.empty() || !result_.exported_at.empty())) declare_as_asked();
        note_declared_inputs();
        for (int round = 0;; ++round) {
            if (!checked_) {
                written_ = as_written();
                checked_ = analysis_of(written_, options_);
            }
            CheckResult verdict = checked_->check();
            const bool runs =
                verdict.verdict == Verdict::always || (verdict.verdict == Verdict::conditional && !fix_options_.pad);
            if (runs && verdict.annotations.empty()) {
                for (const Finding& finding : result_.exported_at.empty()
                                                  ? findings_on_samples(context_in(*checked_).oracle())
                                                  : std::vector<Finding>())
                    result_.notes.push_back(finding.message);
                result_.check = std::move(verdict);
                return true;
            }
            AnalysisContext& context = context_in(*checked_);
            const LoadReport report =
                check_loading(context.engine(), LoadScope::whole, prover_of_annotations(context.oracle()));
            if (round == most_rounds || !note(repair::mend(graph_, context.engine(), report)))
                return refuse(verdict.verdict == Verdict::unknown ? FixOutcome::unknown : FixOutcome::declined,
                              obstacle_in(verdict));
            checked_.reset();
        }
    }

    static constexpr int most_rounds = 8;

    repair::Annotations annotations_;
    bool rests_on_annotations_ = false;
    Budget::Clock::time_point start_;
    const Model& model_;
    const Graph& original_;
    Model edited_;
    Graph& graph_;
    Options options_;
    const std::map<std::string, shapeproof::Shape>& asked_shapes_;
    const FixOptions& fix_options_;
    RepairWords words_;

    Options free_;
    /// Whether `free_` asks the same as `options_`.
    bool is_asked_freely_ = true;
    bool is_padded_ = false;
    int mend_rounds_ = 0;
    Model written_;
    /// Of `written_`, while that is the graph as it stands.
    std::optional<Analysis> checked_;
    FixResult result_;
};

}  // namespace
}  // namespace core

FixResult fix(const Model& model, const std::optional<std::string>& path, const Options& options,
              const FixOptions& fix_options) {
    const core::Dialect* dialect = core::Access::graph(model).dialect;
    if (dialect == nullptr || dialect->repair_toolkit == nullptr)
        throw Error(support::on_one_line(model.name()) + ": models of this format can't be repaired");
    const auto start = core::Budget::Clock::now();
    core::Fixer fixer(model, options, fix_options, core::repair::Annotations::heeded, start);
    FixResult result = fixer.run(path);
    if (result.check || !fixer.rests_on_annotations()) return result;
    // The annotations may just be false, in a model that is as dynamic as it says.
    FixResult plain = core::Fixer(model, options, fix_options, core::repair::Annotations::ignored, start).run(path);
    if (!plain.check) return result;
    const FixObstacle& doubt = *result.obstacle;
    plain.notes.push_back("the annotations suggest an export at fixed sizes, and constants from it may remain: " +
                          (doubt.place.node.empty() ? "" : doubt.place.node + ": ") + doubt.message);
    return plain;
}

}  // namespace shapeproof
