#include "query/dim_queries.h"
#include "query/grounds.h"
#include "query/inference.h"
#include "api/analysis_state.h"
#include "support/text.h"

namespace shapeproof {
namespace {

using core::Access;

Dim public_dim(core::Dim dim) { return Access::dim(core::Printer(core::Printer::LongParts::repeated).term(dim)); }

const core::Tensor& tensor_named(core::Session& session, const std::string& value) {
    const core::ValueId id = session.value_named(value);
    session.assumptions();
    return session.engine().value(id).tensor;
}

core::Shape polished(core::Session& session, core::Shape dims) {
    core::Polisher polisher(session);
    for (core::Dim& dim : dims) dim = polisher.polished(dim);
    return dims;
}

/// Nothing where some run might divide by zero in it.
std::optional<core::Dim> lowered(core::Prover& prover, const Dim& dim) {
    core::Session& session = prover.session();
    session.assumptions();
    const core::Lowered<core::Dim> result = session.lower_dim(*Access::term(dim), session.engine());
    if (!prover.breach(result.defined, core::Effort::full).impossible()) return std::nullopt;
    return result.value;
}

}  // namespace

Dim Analysis::add_symbol(const Symbol& symbol) {
    Dim dim = Dim::symbol(symbol.name);
    core::SymbolTable& symbols = state_->session.symbols();
    if (symbols.find(symbol.name)) throw Error("there is a symbol " + support::in_quotes(symbol.name) + " already");
    symbols.set_range(symbol.name, {symbol.least, symbol.greatest});
    static_cast<void>(symbols.input(symbol.name));
    return dim;
}

void Analysis::limit_queries(const QueryLimits& limits) { state_->limits = limits; }

std::optional<Shape> Analysis::axes(const std::string& value) {
    return guarded([&]() -> std::optional<Shape> {
        const core::Tensor& tensor = tensor_named(state_->session, value);
        if (tensor.kind != core::ValueKind::tensor || !tensor.ranked) return std::nullopt;
        Shape dims;
        for (core::Int axis = 0; axis < tensor.rank(); ++axis) dims.push_back(Dim::of(value, axis));
        return dims;
    });
}

std::optional<Shape> Analysis::elements(const std::string& value) {
    return guarded([&]() -> std::optional<Shape> {
        const core::Tensor& tensor = tensor_named(state_->session, value);
        if (!tensor.elements) return std::nullopt;
        const LimitedCall call(*this);
        Shape dims;
        for (const core::Dim dim : polished(state_->session, *tensor.elements)) dims.push_back(public_dim(dim));
        return dims;
    });
}

Dim Analysis::simplify(const Dim& dim) {
    const LimitedCall call(*this);
    try {
        const std::optional<core::Dim> value = lowered(state_->prover, dim);
        return value ? public_dim(core::Polisher(state_->session).polished(*value)) : dim;
    } catch (const core::Undecided&) {
        return dim;
    }
}

Bounds Analysis::bounds(const Dim& dim) {
    const LimitedCall call(*this);
    try {
        const std::optional<core::Dim> value = lowered(state_->prover, dim);
        return value ? core::bounds_of(state_->prover, *value) : Bounds{};
    } catch (const core::Undecided&) {
        return {};
    }
}

std::vector<DimClass> Analysis::equal_dims() {
    return guarded([&] {
        state_->session.assumptions();
        const LimitedCall call(*this);
        std::vector<DimClass> classes;
        for (core::EqualAxes& equal : core::equal_axes(state_->prover))
            classes.push_back({public_dim(equal.dim), std::move(equal.axes)});
        return classes;
    });
}

Grounds Analysis::grounds(const Condition& claim) {
    const LimitedCall call(*this);
    const core::TermPtr& term = Access::term(claim);
    if (Answer answer = state_->prover.prove(term); !answer.proved()) return {std::move(answer)};
    core::Session& session = state_->session;
    return guarded(
        [&] { return core::grounds_of(session, [&](core::Engine& raw) { return session.lower_cond(*term, raw); }); });
}

Grounds Analysis::grounds_of_elements(const std::string& value) {
    return guarded([&]() -> Grounds {
        core::Session& session = state_->session;
        const core::Tensor& tensor = tensor_named(session, value);
        const LimitedCall call(*this);
        if (Answer answer = state_->prover.decide(true); !answer.proved()) return {std::move(answer)};
        if (!tensor.elements) return {{.reason = "the contents of " + support::in_quotes(value) + " are not tracked"}};
        const core::Shape elements = polished(session, *tensor.elements);
        return core::grounds_of(session, [&](core::Engine& raw) {
            const core::Tensor& plain = raw.value(session.value_named(value)).tensor;
            if (!plain.elements) core::throw_undecided("the contents are tracked only under the requirements");
            return core::same_dims(plain.dims, tensor.dims) && core::same_dims(*plain.elements, elements);
        });
    });
}

AssumptionScope::AssumptionScope(Analysis& analysis, const Condition& fact)
    : session_(&Access::state(analysis).session), id_(session_->open_scope(*Access::term(fact))) {}

AssumptionScope::~AssumptionScope() { session_->close_scope(id_); }

}  // namespace shapeproof
