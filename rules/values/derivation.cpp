#include "rules/values/derivation.h"

#include <array>
#include <cmath>

#include "rules/values/contents.h"
#include "rules/values/elementwise/span.h"
#include "rules/values/real.h"

namespace shapeproof::core {

struct DerivedStep {
    enum class Step : std::uint8_t { unary, binary, where, cast, coordinates };
    struct Operand {
        Span span;
        ElementType type = ElementType::unknown;
        std::shared_ptr<const DerivedStep> source;
    };

    Step step = Step::cast;
    Unary unary = Unary::negate;
    Binary binary = Binary::add;
    ElementType type = ElementType::unknown;
    Span span;
    /// The steps that evaluating it takes.
    int size = 1;
    std::array<Operand, 3> operands;
    Shape space;
    std::optional<RealEnds> ends;
};

namespace {

using Step = DerivedStep::Step;
using Operand = DerivedStep::Operand;

// Past this the operands' own steps are forgotten, which also bounds the recursion.
constexpr int most_steps = 64;
// Wider bounds than these prove no index to be in range.
constexpr double useful_bound = 0x1p31 - 1;

/// That the value made by `source` lies in `span`. All steps are elementwise, so it is the same element throughout.
struct Premise {
    const DerivedStep* source = nullptr;
    Span span;
};

std::shared_ptr<const DerivedStep> step_of(const Tensor& x) { return x.derivation ? x.derivation->step : nullptr; }

void set_step(Tensor& result, DerivedStep step) {
    result.derivation =
        std::make_shared<const Derivation>(Derivation{std::make_shared<const DerivedStep>(std::move(step))});
}

Span span_of(const Tensor& x) {
    if (const auto step = step_of(x)) return step->span;
    if (x.reals && !x.reals->empty()) {
        std::optional<Span> span;
        for (const Real& real : *x.reals) {
            const auto [lo, hi] = range_of(real, nullptr);
            if (!std::isfinite(lo) || !std::isfinite(hi)) return whole_span(x.type);
            span = span ? hull(*span, {lo, hi}) : Span{lo, hi};
        }
        return *span;
    }
    const auto bounds = element_bounds_of(x);
    return bounds ? span_of({bounds->least.range().lo, bounds->greatest.range().hi}, x.type) : whole_span(x.type);
}

/// What the outcome of a comparison of integers says of its left operand.
Premise premise_of(const Operand& condition, bool outcome) {
    const DerivedStep* test = condition.source.get();
    if (test == nullptr || test->step != Step::binary || !is_integer(test->operands[0].type)) return {};
    const bool below = test->binary == Binary::less || test->binary == Binary::less_equal;
    if (!below && test->binary != Binary::greater && test->binary != Binary::greater_equal) return {};
    const bool strict = (test->binary == Binary::less || test->binary == Binary::greater) == outcome;
    const Span other = test->operands[1].span;
    if (std::max(-other.lo, other.hi) > useful_bound) return {};
    Span span = whole_span(test->operands[0].type);
    if (below == outcome) {
        span.hi = other.hi - (strict ? 1 : 0);
    } else {
        span.lo = other.lo + (strict ? 1 : 0);
    }
    return {test->operands[0].source.get(), span};
}

Span evaluate(const DerivedStep& derivation, const Premise& premise);

Span evaluate(const Operand& operand, const Premise& premise) {  // NOLINT(misc-no-recursion)
    if (!operand.source || premise.source == nullptr) return operand.span;
    const bool is_subject = operand.source.get() == premise.source;
    return intersect(is_subject ? premise.span : evaluate(*operand.source, premise), operand.span);
}

Span evaluate(const DerivedStep& derivation, const Premise& premise) {  // NOLINT(misc-no-recursion)
    if (derivation.step == Step::coordinates) return derivation.span;
    const auto& [a, b, c] = derivation.operands;
    const Span first = evaluate(a, premise);
    if (derivation.step == Step::unary) return unary_span(derivation.unary, first, a.type);
    if (derivation.step == Step::binary) return binary_span(derivation.binary, first, evaluate(b, premise), a.type);
    if (derivation.step == Step::cast) return cast_span(first, derivation.type);
    const Span then = evaluate(b, premise.source != nullptr ? premise : premise_of(a, true));
    const Span otherwise = evaluate(c, premise.source != nullptr ? premise : premise_of(a, false));
    if (first.lo == first.hi) return first.lo == 0 ? otherwise : then;
    return hull(then, otherwise);
}

void tighten_bounds(Tensor& result) {
    if (!is_integer(result.type) || (result.bounds && result.bounds->attained)) return;
    const auto [least, greatest] = limits_of(result);
    if (!result.bounds) {
        if (least && greatest) set_bounds(result, {*least, *greatest});
        return;
    }
    if (least) result.bounds->least = max(result.bounds->least, *least);
    if (greatest) result.bounds->greatest = min(result.bounds->greatest, *greatest);
}

void derive(Tensor& result, DerivedStep derivation, std::initializer_list<const Tensor*> operands) {
    if (is_tracked(result)) return;
    derivation.type = result.type;
    auto slot = derivation.operands.begin();
    for (const Tensor* operand : operands) {
        *slot = {span_of(*operand), operand->type, step_of(*operand)};
        if (slot->source) derivation.size += slot->source->size;
        ++slot;
    }
    derivation.span = intersect(evaluate(derivation, {}), span_of(result));
    if (derivation.size > most_steps) {
        for (Operand& operand : derivation.operands) operand.source = nullptr;
        derivation.size = 1;
    }
    const Span span = derivation.span;
    set_step(result, std::move(derivation));
    if (result.type == ElementType::boolean && span.lo == span.hi) {
        set_bounds(result, uniform_bounds(result.rank(), span.lo == 0 ? 0 : 1));
    } else {
        tighten_bounds(result);
    }
}

}  // namespace

Limits limits_of(const Tensor& x) {
    const Span span = span_of(x);
    Limits limits;
    if (std::abs(span.lo) < useful_bound) limits.least = static_cast<Int>(std::floor(span.lo));
    if (std::abs(span.hi) < useful_bound) limits.greatest = static_cast<Int>(std::ceil(span.hi));
    return limits;
}

std::optional<ElementBounds> bounds_of(const Tensor& x) {
    if (auto bounds = element_bounds_of(x)) return bounds;
    const auto [least, greatest] = limits_of(x);
    return least && greatest ? std::optional(ElementBounds{*least, *greatest}) : std::nullopt;
}

void derive_unary(Tensor& result, Unary kind, const Tensor& x) {
    derive(result, {.step = Step::unary, .unary = kind}, {&x});
}

void derive_binary(Tensor& result, Binary kind, const Tensor& a, const Tensor& b) {
    derive(result, {.step = Step::binary, .binary = kind}, {&a, &b});
}

void derive_where(Tensor& result, const Tensor& condition, const Tensor& then, const Tensor& otherwise) {
    derive(result, {.step = Step::where}, {&condition, &then, &otherwise});
}

void derive_cast(Tensor& result, const Tensor& x) { derive(result, {.step = Step::cast}, {&x}); }

void derive_ends(Tensor& result, std::optional<RealEnds> ends) {
    if (!ends || !step_of(result)) return;
    DerivedStep derivation = *step_of(result);
    derivation.ends = std::move(ends);
    set_step(result, std::move(derivation));
}

const RealEnds* derived_ends(const Tensor& x) {
    const auto step = step_of(x);
    return step && step->ends ? &*step->ends : nullptr;
}

void derive_coordinates(Tensor& result, const Shape& shape) {
    DerivedStep derivation{.step = Step::coordinates, .type = result.type, .span = span_of(result), .space = shape};
    set_step(result, std::move(derivation));
}

Shape coordinate_space(const Tensor& x) {
    const auto step = step_of(x);
    return step ? step->space : Shape();
}

}  // namespace shapeproof::core
