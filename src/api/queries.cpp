
#include "api/analysis_state.h"
#include "query/dim_queries.h"
#include "query/dim_simplifier.h"
#include "query/grounds.h"
#include "query/smallest/smallest_form.h"
#include "support/text.h"

namespace shapeproof {
namespace {

using core::Access;

Dim public_dim(core::Dim dim) { return Access::dim(core::Printer(core::Printer::LongParts::repeated).term(dim)); }

const core::Tensor& tensor_named(core::AnalysisContext& context, const std::string& value) {
    const core::ValueId id = context.names().value(value);
    context.update();
    return context.engine().value(id).tensor;
}

core::Shape simplified(core::AnalysisContext& context, core::Shape dims) {
    core::DimSimplifier simplifier(context.oracle());
    for (core::Dim& dim : dims) dim = simplifier.simplified(dim);
    return dims;
}

/// Nothing where some run might divide by zero in it, or in a dead scope.
std::optional<core::Dim> lowered(core::AnalysisContext& context, const Dim& dim) {
    context.update();
    const core::Lowered<core::Dim> result = context.names().lower_dim(*Access::term(dim), context.engine());
    if (context.assumptions().is_dead() || !context.oracle().holds(result.defined, core::quotas::proof))
        return std::nullopt;
    return result.value;
}

Grounds word_grounds(core::AnalysisContext& context, const core::UsedRequirements& used) {
    Grounds grounds{{Outcome::proved}, {}, used.minimal};
    core::Printer printer(core::Printer::LongParts::repeated);
    for (const core::Constraint* requirement : used.requirements)
        grounds.requirements.push_back(core::in_words(context.graph(), *requirement, printer));
    for (const std::size_t place : used.assumptions)
        grounds.assumptions.push_back(context.assumptions().all()[place].text);
    return grounds;
}

}  // namespace

Dim Analysis::add_symbol(const Symbol& symbol) {
    Dim dim = Dim::symbol(symbol.name);
    state_->context.read_inputs();
    core::SymbolTable& symbols = state_->context.symbols();
    if (symbols.find(symbol.name)) throw Error("there is a symbol " + support::in_quotes(symbol.name) + " already");
    symbols.set_range(symbol.name, {symbol.least, symbol.greatest});
    static_cast<void>(symbols.input(symbol.name));
    state_.session->note_symbol(symbol);
    return dim;
}

void Analysis::limit_queries(const QueryLimits& limits) { state_->limits = limits; }

std::optional<Shape> Analysis::axes(const std::string& value) {
    return guarded([&]() -> std::optional<Shape> {
        const core::Tensor& tensor = tensor_named(state_->context, value);
        if (tensor.kind != core::ValueKind::tensor || !tensor.ranked) return std::nullopt;
        Shape dims;
        for (core::Int axis = 0; axis < tensor.rank(); ++axis) dims.push_back(Dim::of(value, axis));
        return dims;
    });
}

std::optional<Shape> Analysis::elements(const std::string& value) {
    return guarded([&]() -> std::optional<Shape> {
        const core::Tensor& tensor = tensor_named(state_->context, value);
        if (!tensor.elements) return std::nullopt;
        const LimitedCall call(*this);
        Shape dims;
        for (const core::Dim dim : simplified(state_->context, *tensor.elements)) dims.push_back(public_dim(dim));
        return dims;
    });
}

Dim Analysis::simplify(const Dim& dim) {
    const LimitedCall call(*this);
    try {
        state_->context.update();
        return Access::dim(core::smallest_form(state_->context, Access::term(dim)));
    } catch (const core::Undecided&) {
        return dim;
    }
}

Bounds Analysis::bounds(const Dim& dim) {
    const LimitedCall call(*this);
    try {
        const std::optional<core::Dim> value = lowered(state_->context, dim);
        return value ? core::bounds_of(state_->context.oracle(), *value) : Bounds{};
    } catch (const core::Undecided&) {
        return {};
    }
}

std::vector<DimClass> Analysis::equal_dims() {
    return guarded([&] {
        state_->context.update();
        const LimitedCall call(*this);
        std::vector<DimClass> classes;
        for (const core::EqualAxes& equal : core::equal_axes(state_->context.oracle())) {
            DimClass& told = classes.emplace_back(DimClass{public_dim(equal.dim)});
            for (const auto [value, index] : equal.axes)
                told.axes.push_back({std::string(state_->context.graph().values[value].name), index});
        }
        return classes;
    });
}

Grounds Analysis::grounds(const Condition& claim) {
    const LimitedCall call(*this);
    const core::TermPtr& term = Access::term(claim);
    core::AnalysisContext& context = state_->context;
    if (Answer answer = core::in_words(context.engine(), state_->prover.prove(term)); !answer.proved())
        return {std::move(answer)};
    const auto claim_in = [&](core::Engine& engine) { return context.names().lower_cond(*term, engine); };
    return guarded([&] { return word_grounds(context, core::grounds_of(context, claim_in)); });
}

Grounds Analysis::grounds_of_elements(const std::string& value) {
    return guarded([&]() -> Grounds {
        core::AnalysisContext& context = state_->context;
        const core::Tensor& tensor = tensor_named(context, value);
        const LimitedCall call(*this);
        if (Answer answer = core::in_words(context.engine(), state_->prover.decide(true)); !answer.proved())
            return {std::move(answer)};
        if (!tensor.elements) return {{.reason = "the contents of " + support::in_quotes(value) + " are not tracked"}};
        const core::Shape elements = simplified(context, *tensor.elements);
        const auto claim_in = [&](core::Engine& engine) {
            const core::Tensor& plain = engine.value(context.names().value(value)).tensor;
            if (!plain.elements) core::throw_undecided("the contents are tracked only under the requirements");
            return core::same_dims(plain.dims, tensor.dims) && core::same_dims(*plain.elements, elements);
        };
        return word_grounds(context, core::grounds_of(context, claim_in));
    });
}

AssumptionScope::AssumptionScope(Analysis& analysis, const Condition& fact, IfContradictory if_contradictory)
    : session_(&Access::session(analysis)),
      id_(session_->open_scope(fact, if_contradictory == IfContradictory::vacuous)) {}

AssumptionScope::~AssumptionScope() { session_->close_scope(id_); }

}  // namespace shapeproof
