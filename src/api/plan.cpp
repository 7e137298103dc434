#include "shapeproof/plan.h"

#include <fmt/format.h>

#include "api/analysis_state.h"
#include "api/policy_words.h"
#include "api/printed_conditions.h"
#include "dim/arithmetic.h"
#include "plan/capacity.h"
#include "plan/profile.h"

namespace shapeproof {

namespace core::planning {
namespace {

/// Ends the work on one part of a plan.
struct PartUnknown {
    Unknown why;
};

template <class Make>
auto or_unknown(Make make) -> decltype(make()) {
    try {
        return make();
    } catch (const Undecided& stop) {
        return {.unknown = Unknown{{}, stop.reason}};
    } catch (const PartUnknown& stop) {
        return {.unknown = stop.why};
    }
}

void needs(const std::optional<Unknown>& unknown) {
    if (unknown) throw PartUnknown{*unknown};
}

std::string assignments(const Sizes& sizes) {
    std::vector<std::string> parts;
    for (const auto& [name, size] : sizes) parts.push_back(fmt::format("{}={}", name, size));
    return fmt::format("{}", fmt::join(parts, " "));
}

/// Works the parts out in turn, and puts them into words.
class Planner {
public:
    Planner(AnalysisContext& context, const PlanOptions& options, Plan& plan)
        : context_(context),
          graph_(context.graph()),
          inputs_(context.symbols().inputs()),
          solver_(context.oracle().solver()),
          options_(options),
          plan_(plan),
          is_decided_(plan.check.verdict != Verdict::unknown) {}

    void run() {
        plan_.policy = or_unknown([&] { return policy(); });
        plan_.profile = or_unknown([&] { return profile(); });
        plan_.weights = or_unknown([&] { return weights(); });
        plan_.memory = or_unknown([&] { return memory(); });
        if (!options_.maximise.empty()) plan_.largest = or_unknown([&] { return largest(); });
        plan_.int32 = or_unknown([&] { return int32(); });
    }

private:
    void needs_a_run() const {
        if (plan_.check.verdict == Verdict::never) throw PartUnknown{{{}, "the model runs at no size"}};
        if (!context_.engine().is_current()) throw_undecided(context_.budget().limit(Limit::time));
    }

    void read_conditions() {
        const CheckResult& check = plan_.check;
        assumed_ = context_.assumptions().conditions();
        PrintedConditions read(context_.symbols(), check.definitions);
        for (const Clause& clause : check.clauses) {
            necessary_.push_back(read(clause.condition));
            needed_by_.push_back(clause.needed_by.empty() ? Place{} : clause.needed_by[0]);
        }
        sufficient_ = necessary_;
        if (!is_decided_) {
            if (check.certain_when.empty() || check.certain_when == "False")
                throw PartUnknown{check.unknown.empty() ? Unknown{} : check.unknown[0]};
            sufficient_.push_back(read(check.certain_when));
            needed_by_.emplace_back();
        }
        for (const BranchLimit& limit : check.branch_limits) {
            const Conds with_limit = joined(sufficient_, Conds{read(limit.condition)});
            if (!solver_.any(joined(assumed_, with_limit)).found()) {
                if (std::ranges::count(unserved_, limit.when) == 0) unserved_.push_back(limit.when);
                continue;
            }
            sufficient_ = with_limit;
            needed_by_.push_back(limit.needed_by.empty() ? Place{} : limit.needed_by[0]);
        }
    }

    Plan::Policy policy() {
        needs_a_run();
        read_conditions();
        policy_ = find_policy(inputs_, assumed_, sufficient_, solver_);
        Plan::Policy told = in_words(policy_);
        for (const std::string& when : unserved_)
            told.steps.push_back("avoid the branch that is taken when " + when + ", which this policy does not serve");
        return told;
    }

    [[nodiscard]] bool is_dynamic(std::size_t input) const {
        const Tensor& tensor = context_.symbols().input_tensors()[static_cast<Int>(input)];
        const DeclaredType* declared = graph_.values[graph_.blocks[0].inputs[input]].declared;
        return declared == nullptr || !declared->ranked || !std::ranges::all_of(tensor.dims, &Dim::is_constant) ||
               std::ranges::any_of(declared->dims, [](const DeclaredDim& dim) { return dim.size < 0; });
    }

    [[nodiscard]] Plan::Corner corner_at(const Point& point) const {
        Plan::Corner corner{sizes_at(inputs_, point)};
        Evaluator at(point);
        std::size_t index = 0;
        for (const Tensor& tensor : context_.symbols().input_tensors()) {
            const std::string name(input_name(graph_, index));
            if (tensor.kind != ValueKind::tensor) throw PartUnknown{{{}, "the input " + name + " is not a tensor"}};
            if (!is_dynamic(index++)) continue;
            if (!tensor.ranked) throw PartUnknown{{{}, "the input " + name + " has no declared shape"}};
            std::vector<Int>& shape = corner.shapes.emplace_back(name, std::vector<Int>()).second;
            for (const Dim dim : tensor.dims) shape.push_back(checked(at.value(dim).value_or(unbounded)));
        }
        return corner;
    }

    /// A profile gives each axis a range of its own, so it can't say that one is computed from others.
    void warn_of_expressions(const Corners& corners, Plan::Profile& told) const {
        Evaluator least(corners.least);
        Evaluator usual(corners.usual);
        Evaluator greatest(corners.greatest);
        DimMap<bool> seen;
        std::size_t index = 0;
        for (const Tensor& tensor : context_.symbols().input_tensors()) {
            const std::string_view name = input_name(graph_, index++);
            for (Int axis = 0; axis < tensor.dims.count(); ++axis) {
                const Dim dim = tensor.dims[axis];
                if (dim.is_constant() || (atom_of(dim) != nullptr && atom_of(dim)->is_symbol())) continue;
                const std::string fact =
                    fmt::format("axis {} of {} is {}", axis, name, Printer(Printer::LongParts::repeated).text(dim));
                if (least.value(dim) > usual.value(dim) || usual.value(dim) > greatest.value(dim))
                    throw PartUnknown{{{}, fact + ", which shrinks as the other axes grow"}};
                if (least.value(dim) != greatest.value(dim) && seen.try_emplace(dim).second)
                    told.warnings.push_back(fact + ", which a profile can't enforce");
            }
        }
    }

    void warn_of_failures(const Corners& corners, Plan::Profile& told) {
        const auto [sizes, need] = find_failure_between(corners, inputs_, assumed_, sufficient_, solver_);
        if (sizes.found()) {
            const Sizes example = sizes_at(inputs_, sizes.point);
            const std::string& node = needed_by_[need].node;
            const bool is_certain = need < necessary_.size();
            if (is_certain) told.fails_at = example;
            told.warnings.push_back(fmt::format("sizes inside the profile {}, such as {}{}{}",
                                                is_certain ? "fail" : "may fail", assignments(example),
                                                node.empty() ? "" : " at ", node));
        } else if (!sizes.impossible()) {
            told.warnings.emplace_back("it is not known whether all sizes inside the profile run");
        }
        for (const std::string& when : unserved_)
            told.warnings.push_back("sizes inside the profile may fail when " + when);
        const FailureInBox unassumed = find_failure_between(corners, inputs_, {}, assumed_, solver_);
        if (!unassumed.sizes.impossible())
            told.warnings.emplace_back("the profile can't enforce what is assumed, so sizes inside it may fail");
    }

    Plan::Profile profile() {
        needs(plan_.policy.unknown);
        std::map<const Atom*, Int> usual;
        for (const auto& [name, size] : options_.usual) {
            if (const Atom* symbol = atom_of(context_.symbols().find(name).value_or(0))) usual[symbol] = size;
        }
        Region region(inputs_, joined(assumed_, policy_.conditions()), solver_);
        const Corners corners = find_corners(region, context_.symbols().input_tensors(), usual);
        Plan::Profile told{{}, corner_at(corners.least), corner_at(corners.usual), corner_at(corners.greatest)};
        for (const Atom* symbol : corners.suggested) told.suggested.emplace_back(symbol->name);
        warn_of_failures(corners, told);
        warn_of_expressions(corners, told);
        corners_ = corners;
        return told;
    }

    const Liveness& liveness() {
        needs_a_run();
        if (!footprints_) footprints_.emplace(context_.oracle());
        if (!liveness_) liveness_ = follow_liveness(graph_, *footprints_);
        return *liveness_;
    }

    [[nodiscard]] Place place_at(const Site& site) const { return place_of(graph_, site.node, site.position); }

    [[noreturn]] void give_up_on(const Liveness::Use& use, Footprint::Knowledge knowledge) const {
        const char* why = "has only an upper bound, which is too great";
        if (knowledge == Footprint::Knowledge::unbounded) why = "depends on the data, and has no bound";
        if (knowledge == Footprint::Knowledge::unknown) why = "is not known";
        throw PartUnknown{
            {place_at(use.site), fmt::format("the size of {} {}", graph_.values[use.site.value].name, why)}};
    }

    void needs_bytes(const std::optional<Liveness::Use>& unbounded_use) const {
        if (!unbounded_use) return;
        give_up_on(*unbounded_use,
                   std::max(footprints_->all()[unbounded_use->footprint].of_bytes, Footprint::Knowledge::unbounded));
    }

    Plan::Weights weights() {
        const Liveness& live = liveness();
        needs_bytes(live.unbounded_weight);
        return {.bytes = checked(live.weight_bytes), .is_exact = live.are_weights_exact};
    }

    Plan::Memory memory() {
        const Liveness& live = liveness();
        needs_bytes(live.unbounded);
        Facts& facts = context_.engine().facts();
        summits_ = upper_envelope(live.live_bytes, facts, context_.budget());
        Plan::Memory told{.is_exact = std::ranges::all_of(summits_, &Summit::is_exact)};
        if (corners_) {
            Evaluator at(corners_->greatest);
            const auto height = [&](const Summit& summit) { return at.value(summit.total).value_or(unbounded); };
            std::ranges::stable_sort(summits_, std::ranges::greater(), [&](const Summit& summit) {
                return std::pair(height(summit), -static_cast<Int>(summit.step));
            });
            if (height(summits_[0]) <= int_max) told.bytes_at_greatest = static_cast<Int>(height(summits_[0]));
        }
        Printer printer;
        std::vector<TermPtr> terms;
        for (const Summit& summit : summits_) {
            terms.push_back(printer.term(facts.readable(summit.total)));
            told.peaks.push_back({to_text(*terms.back()), place_at(live.sites[summit.step])});
        }
        told.bytes = terms.size() == 1 ? told.peaks[0].bytes : to_text(*make_term(Term::Kind::max, terms));
        told.definitions = printer.definitions();
        return told;
    }

    Plan::Largest largest() {
        needs(plan_.policy.unknown);
        needs(plan_.weights.unknown);
        needs(plan_.memory.unknown);
        Excess excess{.limit = options_.memory_bytes - plan_.weights.bytes};
        for (const Summit& summit : summits_) excess.products.push_back({summit.total});
        Region region(inputs_, joined(assumed_, sufficient_), solver_);
        const Atom& symbol = **std::ranges::find(inputs_, options_.maximise, &Atom::name);
        Plan::Largest told{
            .value = largest_without(excess, symbol, region),
            .is_exact = plan_.memory.is_exact && plan_.weights.is_exact && sufficient_.size() == necessary_.size()};
        if (told.value) return told;
        const Solution least = region.least(region.hull(), &excess).solution;
        if (least.found()) told.too_large = sizes_at(inputs_, least.point);
        return told;
    }

    Plan::Int32 int32() {
        const Liveness& live = liveness();
        const bool has_all_clauses = necessary_.size() == plan_.check.clauses.size();
        Region region(inputs_, joined(context_.assumptions().conditions(), necessary_), solver_);
        Box profile = region.hull();
        for (const Atom* symbol : corners_ ? inputs_ : Symbols())
            profile[symbol->index] = {corners_->least[symbol->index], corners_->greatest[symbol->index]};
        const Overflow found =
            find_overflow(INT32_MAX, live, *footprints_, region, profile, context_.engine().facts(), context_.budget());
        if (found.status == Status::unsatisfiable) return {.fits = true, .fits_in_profile = true};
        if (!found.culprit) throw_undecided(Limit::solver_resources);
        if (found.status == Status::unknown)
            give_up_on(*found.culprit, footprints_->all()[found.culprit->footprint].of_count);
        Plan::Int32 told{.value = std::string(graph_.values[found.culprit->site.value].name),
                         .place = place_at(found.culprit->site),
                         .sizes = sizes_at(inputs_, found.sizes),
                         .is_least = found.is_least,
                         .fits_in_profile = found.spares_box};
        if (is_decided_ && has_all_clauses) return told;
        throw PartUnknown{{told.place, fmt::format("{} has too many elements at {}, if the model runs there",
                                                   told.value, assignments(told.sizes))}};
    }

    AnalysisContext& context_;
    const Graph& graph_;
    const Symbols& inputs_;
    Solver& solver_;
    const PlanOptions& options_;
    Plan& plan_;
    bool is_decided_;

    Conds assumed_;
    /// Sizes that run meet the first list, and those that meet the second run. It starts with the first.
    Conds necessary_;
    Conds sufficient_;
    /// For each of `sufficient_`.
    std::vector<Place> needed_by_;
    /// When the contents choose a branch whose needs can't be added to `sufficient_`.
    std::vector<std::string> unserved_;
    Policy policy_;
    std::optional<Corners> corners_;
    std::optional<Footprints> footprints_;
    std::optional<Liveness> liveness_;
    std::vector<Summit> summits_;
};

}  // namespace
}  // namespace core::planning

Plan plan(Analysis& analysis, const PlanOptions& options) {
    const std::vector<Symbol> symbols = analysis.symbols();
    core::AnalysisContext& context = core::Access::state(analysis).context;
    if (!options.maximise.empty() && std::ranges::count(symbols, options.maximise, &Symbol::name) == 0)
        context.symbols().throw_unknown_symbol(options.maximise);
    if (options.memory_bytes < 0) throw Error("the memory can't be negative");
    Plan result{analysis.check()};
    // `check` analyses an edited model as it would be saved, and leaves this context behind.
    guarded([&] { context.update(); });
    const LimitedCall call(analysis);
    core::planning::Planner(context, options, result).run();
    return result;
}

}  // namespace shapeproof
