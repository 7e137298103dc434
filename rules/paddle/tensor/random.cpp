#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

Tensor drawn(Op& op, ElementType fallback) {
    Shape shape = require_sizes(op, int_list(op, 0, "shape"));
    require_rank_at_most(op, shape.count(), greatest_rank);
    return data_tensor(dtype(op, "dtype", fallback), std::move(shape));
}

void from_shape(Op& op) { op.output(0, drawn(op, ElementType::f32)); }

void like_input(Op& op) { op.output(0, data_tensor(dtype(op, "dtype", op.input(0).type), op.shape(0))); }

void randint(Op& op) {
    const Dim low = op.integer("low");
    const Dim high = op.integer("high");
    op.require(low < high, "low must be below high, but they are {} and {}", low, high);
    Tensor result = drawn(op, ElementType::i64);
    result.bounds = ElementBounds{low, high - 1};
    op.output(0, std::move(result));
}

void randperm(Op& op) {
    const Dim count = op.integer("n");
    Tensor result = data_tensor(dtype(op, "dtype", ElementType::i64), require_sizes(op, {count}));
    result.bounds = ElementBounds{0, count - 1, true};
    op.output(0, std::move(result));
}

void dirichlet(Op& op) {
    require_rank_at_least(op, op.input(0).rank(), 1);
    like_input(op);
}

void binomial(Op& op) {
    require_equal_shapes(op, op.shape(0), op.shape(1));
    op.output(0, data_tensor(ElementType::i64, op.shape(0)));
}

void multinomial(Op& op) {
    Shape shape = op.shape(0);
    op.require(shape.count() == 1 || shape.count() == 2, "the rank must be 1 or 2, but is {}", shape.count());
    const Dim categories = shape[-1];
    const Dim samples = int_scalar(op, 1, "num_samples");
    const Cond samples_any = !is_empty(shape.slice(0, -1));
    const Dim needed = op.flag("replacement") ? 1 : samples;
    op.require(samples > 0, "the number of samples must be positive, but is {}", samples);
    op.require(implies(samples_any, categories >= needed), "there must be {} categories at least, but there are {}",
               needed, categories);
    shape[-1] = samples;
    Tensor result = data_tensor(ElementType::i64, std::move(shape));
    result.bounds = ElementBounds{0, categories - 1};
    op.output(0, std::move(result));
}

}  // namespace

void register_random_ops(Registry& registry) {
    add_ops(registry, {"empty", "uniform", "gaussian", "truncated_gaussian_random"}, from_shape);
    add_ops(registry, {"empty_like", "bernoulli", "poisson", "standard_gamma", "gaussian_inplace_", "uniform_inplace_"},
            like_input);
    registry.add("pd_op", "exponential_", 1, like_input);
    add_ops(registry, {"randint"}, randint);
    add_ops(registry, {"randperm"}, randperm);
    add_ops(registry, {"dirichlet"}, dirichlet);
    add_ops(registry, {"binomial"}, binomial);
    add_ops(registry, {"multinomial"}, multinomial);
}

}  // namespace shapeproof::core::paddle
