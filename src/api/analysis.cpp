
#include "api/analysis_state.h"
#include "api/custom_rule.h"
#include "query/dim_simplifier.h"
#include "support/spelling.h"

namespace shapeproof {
namespace {

using core::Access;
using core::deadline_in;

template <class Convert>
std::optional<Shape> public_shape(const core::Tensor& tensor, Convert convert) {
    if (tensor.kind != core::ValueKind::tensor || !tensor.ranked) return std::nullopt;
    core::Printer printer(core::Printer::LongParts::repeated);
    Shape shape;
    for (const core::Dim dim : tensor.dims) shape.push_back(Access::dim(printer.term(convert(dim))));
    return shape;
}

core::EngineSettings settings_for(const Options& options) {
    const auto find_rule = [custom = options.rules](const core::Operator& op) {
        const core::AnyRule own = core::CustomRule::find(custom, op);
        return own ? own : core::builtin_rule(op);
    };
    return {find_rule, options.portable};
}

}  // namespace

Analysis::State::State(const Model& analysed, const Options& options, const std::vector<Symbol>& added,
                       std::optional<core::Budget::Clock::time_point> deadline)
    : model(analysed),
      context(Access::graph(model), settings_for(options), {deadline}, options.solver == SolverChoice::z3),
      shapes_only(options.shapes_only) {
    core::SymbolTable& symbols = context.symbols();
    for (const Symbol& range : options.ranges) symbols.set_range(range.name, {range.least, range.greatest});
    for (const Symbol& range : added) symbols.set_range(range.name, {range.least, range.greatest});
    for (const auto& [input, shape] : options.shapes) {
        std::vector<core::TermPtr> dims;
        for (const Dim& dim : shape) dims.push_back(Access::term(dim));
        symbols.set_shape(input, std::move(dims));
    }
    for (const auto& [input, value] : options.values) symbols.set_contents(input, Access::contents(value));
    context.read_inputs();
    for (const Symbol& symbol : added) static_cast<void>(symbols.input(symbol.name));
    // A node may be what makes a symbol.
    if (!symbols.unused_ranges().empty()) context.run_rules();
    for (const std::string& name : symbols.unused_ranges()) symbols.throw_unknown_symbol(name);
    for (const Condition& fact : options.assumptions)
        context.assumptions().add(context.assumption_from(Access::term(fact)));
}

LimitedCall::LimitedCall(Analysis& analysis) : budget_(Access::state(analysis).context.budget()) {
    const QueryLimits& limits = Access::state(analysis).limits;
    budget_.query_deadline = deadline_in(limits.seconds);
    budget_.cancelled = limits.cancelled;
}

LimitedCall::~LimitedCall() {
    budget_.query_deadline.reset();
    budget_.cancelled.reset();
}

Analysis::Analysis(const Model& model, const Options& options)
    : state_{std::make_unique<core::AnalysisSession>(model, options)} {}
Analysis::Analysis(const Analysis& other, const Model& model)
    : state_{std::make_unique<core::AnalysisSession>(*other.state_.session, model)} {}
Analysis::Analysis(Analysis&&) noexcept = default;
Analysis& Analysis::operator=(Analysis&&) noexcept = default;
Analysis::~Analysis() = default;

Analysis::State* Analysis::CurrentState::operator->() const { return session->current().get(); }

std::vector<Symbol> Analysis::symbols() {
    state_->context.read_inputs();
    return core::ranges_of(state_->context);
}

std::vector<std::string> Analysis::assumptions() {
    return guarded([&] {
        state_->context.update();
        return core::assumptions_of(state_->context);
    });
}

void Analysis::assume(const Condition& fact) { state_.session->assume(fact); }

std::optional<Shape> Analysis::shape(const std::string& value) {
    return guarded([&] {
        core::AnalysisContext& context = state_->context;
        const core::ValueId id = context.names().value(value);
        context.update();
        const LimitedCall call(*this);
        core::DimSimplifier simplifier(context.oracle());
        return public_shape(context.engine().value(id).tensor,
                            [&](core::Dim dim) { return simplifier.simplified(dim); });
    });
}

std::optional<Shape> Analysis::input_shape(const std::string& input) {
    state_->context.read_inputs();
    const core::List<core::Tensor>& tensors = state_->context.symbols().input_tensors();
    std::vector<std::string_view> names;
    for (const core::Tensor& tensor : tensors) {
        names.push_back(core::input_name(state_->context.graph(), names.size()));
        if (names.back() == input)
            return guarded([&] { return public_shape(tensor, [](core::Dim dim) { return dim; }); });
    }
    core::throw_unknown_name("input", input, names);
}

Answer Analysis::prove(const Condition& claim) {
    const LimitedCall call(*this);
    return core::in_words(state_->context.engine(), state_->prover.prove(Access::term(claim)));
}

}  // namespace shapeproof
