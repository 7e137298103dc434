#include "rules/values/real/root.h"

#include <cmath>

#include "dim/polynomial.h"

namespace shapeproof::core {
namespace {

Int root_of_constant(Int square) { return static_cast<Int>(std::sqrt(static_cast<double>(square))); }

/// For a product in which each factor comes twice.
std::optional<Dim> exact_root(Dim square) {
    auto [constant, factors] = factorise(square);
    if (constant < 0 || root_of_constant(constant) * root_of_constant(constant) != constant) return std::nullopt;
    Dim root = root_of_constant(constant);
    while (!factors.empty()) {
        Shape factor{factors.back()};
        factors.pop_back();
        const Shape twin = cancel_common(factor, factors);
        if (twin.empty()) return std::nullopt;
        root *= twin[0];
    }
    return abs(root);
}

}  // namespace

const Real* radicand_of(const Real& value) {
    if (!value.expression || precision_of(value.expression->type) < precision_of(ElementType::f32)) return nullptr;
    const RealExpression& step = *value.expression;
    if (step.kind == RealExpression::Kind::cast) return radicand_of(step.a);
    return step.kind == RealExpression::Kind::unary && step.unary == RealUnary::sqrt ? &step.a : nullptr;
}

// Newton's method never falls below the root. The tangents at the powers of 4 are at most a quarter above it, and three
// steps then leave it less than 1 above.
Dim integer_root(Dim radicand, Int greatest) {
    if (const auto root = exact_root(radicand)) return *root;
    constexpr int newton_steps = 3;
    const Dim square = max(radicand, 1);
    Dim root = floor_div(square + 1, 2);
    for (Int at = 4; at * at < 4 * greatest; at *= 4) root = min(root, floor_div(square + at * at, 2 * at));
    for (int step = 0; step < newton_steps; ++step) root = max(floor_div(root + floor_div(square, root), 2), 1);
    root = select(root * root <= square, root, root - 1);
    return clamp(root, 1, root_of_constant(greatest)) * min(radicand, 1);
}

}  // namespace shapeproof::core
