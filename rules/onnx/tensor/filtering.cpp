// Ops that keep some elements, by their values or their places.
#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/gather.h"
#include "rules/tensor/reduce.h"
#include "rules/tensor/reshape.h"
#include "rules/values/contents.h"
#include "rules/values/derivation.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::onnx {
namespace {

/// The row-major positions of the true elements, where all the elements are constants.
std::optional<Shape> true_positions(const Tensor& mask) {
    if (!mask.elements) return std::nullopt;
    Shape positions;
    for (Int i = 0; i < mask.elements->count(); ++i) {
        const Dim element = (*mask.elements)[i];
        if (!element.is_constant()) return std::nullopt;
        if (!element.is(0)) positions.push_back(i);
    }
    return positions;
}

void non_zero(Op& op) {
    op.name_nonzeros(0);
    const Tensor mask = cast(op, op.input(0), ElementType::boolean);
    const Shape& dims = mask.shape();
    op.require_portable(!dims.empty(), "the input must not be a scalar");
    const Dim total = product(dims);
    const Dim count = nonzero_count(op, mask, total);
    Tensor result(ElementType::i64, {std::max<Int>(dims.count(), 1), count});
    if (dims.size() == 1 && mask.elements) result.elements = true_positions(mask);
    if (dims.size() == 1 && count.is(total)) {
        set_bounds(result, affine_bounds(result.dims, 0, {0, 1}));
    } else if (!result.elements) {
        Dim longest = dims.empty() ? 1 : dims[0];
        for (const Dim dim : dims) longest = max(longest, dim);
        result.bounds = ElementBounds{0, longest - 1};
        derive_coordinates(result, dims);
    }
    op.output(0, std::move(result));
}

/// The input, and the axis that the attribute names; without one, the flattened input.
std::pair<Tensor, Int> along_axis(Op& op) {
    const Tensor& x = op.input(0);
    if (op.has("axis")) return {x, op.axis(op.integer("axis"), x.rank())};
    return {flattened(x, 0, x.rank()), 0};
}

Tensor some_of(const Tensor& x, Int axis, Dim count) {
    Tensor result(x.type, x.dims);
    result.dims[axis] = count;
    return with_some_of(x, std::move(result));
}

void compress(Op& op) {
    check_on_loading(op, op.input(0).rank() >= 1 || op.version() < 11, "the input is no scalar");
    const auto [x, axis] = along_axis(op);
    const Dim length = x.dims[axis];
    if (op.proves(product(op.shape(1)) <= length)) op.name_nonzeros(1);
    const Tensor& mask = op.input(1);
    op.require_portable(mask.rank() == 1 && product(mask.dims) <= length, "the condition must be a list of at most {}",
                        length);
    const auto positions = true_positions(mask);
    if (positions && op.proves(length >= mask.elements->count())) {
        return op.output(0, gathered(op, x, integer_tensor(ElementType::i64, *positions), axis, NegativeIndices::fail));
    }
    op.output(0, some_of(x, axis, nonzero_count(op, mask, length)));
}

void unique(Op& op) {
    const auto [x, axis] = along_axis(op);
    const Dim length = x.dims[axis];
    op.require(is_empty(x.dims.slice(0, axis + 1)) || !is_empty(x.dims.from(axis + 1)),
               "the axes after axis {} must not be the only empty ones", axis);
    const Dim count = op.number_from(op.input(0), min(length, 1), length);
    op.output(0, some_of(x, axis, count));
    op.output(1, positions_tensor(ElementType::i64, {count}, length));
    op.output(2, positions_tensor(ElementType::i64, {length}, count));
    op.output(3, {count}, ElementType::i64);
}

void trilu(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() >= 2, "the input must have rank 2 or more, but has rank {}", x.count());
    if (op.has_input(1)) single_input(op, 1);
    Tensor result(op.input(0).type, x);
    if (const auto bounds = element_bounds_of(op.input(0))) set_bounds(result, hull(*bounds, {0, 0}));
    op.output(0, std::move(result));
}

}  // namespace

void register_filtering_ops(Registry& registry) {
    registry.add("ai.onnx", "NonZero", 9, non_zero).pure();
    registry.add("ai.onnx", "Compress", 9, compress).pure();
    registry.add("ai.onnx", "Unique", 11, unique).pure();
    registry.add("ai.onnx", "Trilu", 14, trilu).pure();
}

}  // namespace shapeproof::core::onnx
