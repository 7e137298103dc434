#include "query/inference.h"
#include "support/spelling.h"
#include "query/verdict.h"
#include "query/wording.h"
#include "api/analysis_state.h"
#include "api/custom_rule.h"
#include "api/loading.h"
#include "rules/builtin.h"

namespace shapeproof {
namespace {

using core::Access;

std::optional<core::Budget::Clock::time_point> deadline_in(std::optional<double> seconds) {
    if (!seconds) return std::nullopt;
    constexpr double longest = 1e8;
    const std::chrono::duration<double> time(*seconds < longest ? std::max(*seconds, 0.0) : longest);
    return core::Budget::Clock::now() + std::chrono::duration_cast<core::Budget::Clock::duration>(time);
}

template <class Convert>
std::optional<Shape> public_shape(const core::Tensor& tensor, Convert convert) {
    if (tensor.kind != core::ValueKind::tensor || !tensor.ranked) return std::nullopt;
    core::Printer printer(core::Printer::LongParts::repeated);
    Shape shape;
    for (const core::Dim dim : tensor.dims) shape.push_back(Access::dim(printer.term(convert(dim))));
    return shape;
}

}  // namespace

core::EngineSettings settings_for(const Options& options) {
    const auto find_rule = [custom = options.rules](const core::Operator& op) {
        if (core::AnyRule own = core::CustomRule::find(custom, op)) return own;
        const core::Rule rule = core::builtin_rules().find(op);
        return rule != nullptr ? core::AnyRule(rule) : core::AnyRule();
    };
    return {find_rule, options.portable};
}

Analysis::State::State(const Model& analysed, const Options& options)
    : model(analysed), session(Access::graph(model), settings_for(options), {deadline_in(options.timeout_seconds)}) {
    core::SymbolTable& symbols = session.unread_symbols();
    for (const Symbol& range : options.ranges) symbols.set_range(range.name, {range.least, range.greatest});
    for (const auto& [input, shape] : options.shapes) {
        std::vector<core::TermPtr> dims;
        for (const Dim& dim : shape) dims.push_back(Access::term(dim));
        symbols.set_shape(input, std::move(dims));
    }
    session.symbols();
    if (session.graph().values.empty()) {
        // With no graph yet, the ranges declare the symbols.
        for (const Symbol& range : options.ranges) static_cast<void>(symbols.input_spelled(range.name));
    }
    // A node may be what makes a symbol.
    if (!symbols.unused_ranges().empty()) session.engine();
    for (const std::string& name : symbols.unused_ranges()) symbols.throw_unknown_symbol(name);
    for (const Condition& fact : options.assumptions) session.assume(*Access::term(fact));
}

LimitedCall::LimitedCall(Analysis& analysis) : budget_(Access::state(analysis).session.budget()) {
    const QueryLimits& limits = Access::state(analysis).limits;
    budget_.query_deadline = deadline_in(limits.seconds);
    budget_.cancelled = limits.cancelled;
}

LimitedCall::~LimitedCall() {
    budget_.query_deadline.reset();
    budget_.cancelled.reset();
}

Analysis::Analysis(const Model& model, const Options& options)
    : state_(guarded([&] { return std::make_unique<State>(model, options); })) {}
Analysis::Analysis(Analysis&&) noexcept = default;
Analysis& Analysis::operator=(Analysis&&) noexcept = default;
Analysis::~Analysis() = default;

std::vector<Symbol> Analysis::symbols() { return core::ranges_of(state_->session); }

std::vector<std::string> Analysis::assumptions() {
    return guarded([&] { return core::assumptions_of(state_->session); });
}

void Analysis::assume(const Condition& fact) { state_->session.assume(*Access::term(fact)); }

CheckResult Analysis::check() {
    const LimitedCall call(*this);
    try {
        core::Session& session = state_->session;
        CheckResult result = core::check(session);
        if (result.verdict == Verdict::never) return result;
        for (Unknown& doubt : core::doubts_on_loading(session, session.graph(), session.engine())) {
            result.unknown.push_back(std::move(doubt));
            result.verdict = Verdict::unknown;
            result.witness.reset();
        }
        return result;
    } catch (const core::Undecided& stop) {
        return {.valid_when = "True", .unknown = {{{}, stop.reason}}, .symbols = symbols()};
    }
}

Inference Analysis::infer() {
    return guarded([&] {
        state_->session.assumptions();
        const LimitedCall call(*this);
        return core::infer(state_->session);
    });
}

std::optional<Shape> Analysis::shape(const std::string& value) {
    return guarded([&] {
        core::Session& session = state_->session;
        const core::ValueId id = session.value_named(value);
        session.assumptions();
        const LimitedCall call(*this);
        core::Polisher polisher(session);
        return public_shape(session.engine().value(id).tensor, [&](core::Dim dim) { return polisher.polished(dim); });
    });
}

std::optional<Shape> Analysis::input_shape(const std::string& input) {
    const core::List<core::Tensor>& tensors = state_->session.symbols().input_tensors();
    std::vector<std::string_view> names;
    for (const core::Tensor& tensor : tensors) {
        names.push_back(core::input_name(state_->session.graph(), names.size()));
        if (names.back() == input)
            return guarded([&] { return public_shape(tensor, [](core::Dim dim) { return dim; }); });
    }
    core::throw_unknown_name("input", input, names);
}

Answer Analysis::prove(const Condition& claim) {
    const LimitedCall call(*this);
    return state_->prover.prove(Access::term(claim));
}

}  // namespace shapeproof
