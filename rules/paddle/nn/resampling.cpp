#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/nn/image.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/values/real.h"

namespace shapeproof::core::paddle {
namespace {

constexpr Int out_size_operand = 1;
constexpr Int size_list_operand = 2;
constexpr Int scale_operand = 3;

void require_method_suits_rank(Op& op, Int rank) {
    std::string_view type = op.type();
    if (type.starts_with("legacy_")) type.remove_prefix(type.find('_') + 1);
    const std::string_view method = op.text("interp_method", type.substr(0, type.find('_')));
    const bool suits = (rank == 3 && method == "linear") ||
                       (rank == 5 && (method == "trilinear" || method == "nearest")) ||
                       (rank == 4 && (method == "bilinear" || method == "bicubic" || method == "nearest"));
    op.require(suits, "this method of interpolation doesn't take an input of rank {}", rank);
}

/// Paddle multiplies in double precision, also by a float32 scale.
Dim scaled(Op& op, Dim length, const Real& scale) {
    op.require(real_compare(op, RealOrder::greater, scale, Real{}), "a scale must be positive");
    const Dim result = scaled_length(op, length, real_cast(scale, ElementType::f64), ElementType::f64);
    const std::optional<double> factor = constant_of(scale);
    if (!factor || *factor < 0x1p-40) return result;
    // The result may have no closed form, but the least length that leaves one element has.
    auto least = static_cast<Int>(1 / *factor);
    while (static_cast<double>(least) * *factor < 1) ++least;
    op.require(length >= least, "at this scale a length must be {} at least, but one is {}", least, length);
    return op.proves(implies(length >= least, result >= 1)) ? result : max(result, 1);
}

Shape lengths_by_scale_tensor(Op& op, Shape lengths) {
    const Tensor& scales = op.input(scale_operand);
    op.require(scales.rank() <= 1, "the scales must be a scalar or a list, but have rank {}", scales.rank());
    const Dim count = product(scales.dims);
    op.require(count == 1 || count == lengths.count(), "there must be 1 or {} scales, not {}", lengths.count(), count);
    const std::optional<List<Real>> values = reals_of(scales, ElementType::f32);
    if (!values) op.require_of_contents(scales, "the scales must leave a result that is not empty");
    for (Int i = 0; i < lengths.count(); ++i) {
        lengths[i] = values ? scaled(op, lengths[i], (*values)[values->count() == 1 ? 0 : i])
                            : op.number_from(scales, 1, int_max);
    }
    return lengths;
}

Shape lengths_by_attributes(Op& op, Shape lengths) {
    const List<double> scales = op.reals("scale");
    if (scales.empty()) {
        const Shape sizes = {op.integer("out_d", 0), op.integer("out_h", 0), op.integer("out_w", 0)};
        return sizes.from(-lengths.count());
    }
    op.require(scales.count() >= lengths.count(), "there must be {} scales, not {}", lengths.count(), scales.count());
    for (Int i = 0; i < lengths.count(); ++i)
        lengths[i] = scaled(op, lengths[i], real_constant(scales[i], ElementType::f64));
    return lengths;
}

Shape resized_lengths(Op& op, const Shape& lengths) {
    if (op.has_input(size_list_operand)) return int_list(op, size_list_operand, "size_tensor");
    if (op.has_input(out_size_operand)) {
        static_cast<void>(op.shape(out_size_operand, 1));
        const ElementType type = op.input(out_size_operand).type;
        op.require(type == ElementType::i32 || type == ElementType::unknown, "the output size must be int32");
        return op.elements(out_size_operand);
    }
    return op.has_input(scale_operand) ? lengths_by_scale_tensor(op, lengths) : lengths_by_attributes(op, lengths);
}

void interpolate(Op& op) {
    const Shape& x = op.shape(0);
    require_method_suits_rank(op, x.count());
    Image image = Image::of(x, is_nhwc(op));
    op.require(!is_empty(x.from(2)), "the input can't be empty after axis 1");
    const Shape lengths = resized_lengths(op, image.lengths);
    op.require(lengths.count() == image.lengths.count(), "there must be {} output sizes, not {}", image.lengths.count(),
               lengths.count());
    // On an empty input the kernel returns at once, before it reads its operands.
    const Cond idle = is_empty(x);
    const Cond zero_allowed = idle && op.reals("scale").empty();
    if (op.has_input(out_size_operand) || op.has_input(size_list_operand) || op.has_input(scale_operand)) {
        op.require(!idle, "an input that is resized by an operand can't be empty");
    }
    for (const Dim length : lengths) {
        op.require(length >= 1 || (zero_allowed && length == 0), "an output size must be positive, but one is {}",
                   length);
    }
    image.lengths = lengths;
    op.output(0, image.shape());
}

/// The ops of Paddle 1 have one scale, which counts if it is positive.
void legacy_interpolate(Op& op) {
    const Shape& x = op.shape(0, 4);
    require_method_suits_rank(op, x.count());
    if (op.has_input(scale_operand)) op.give_up("the old interpolation by a tensor of scales is not followed");
    Image image = Image::of(x, is_nhwc(op));
    const double scale = op.real("scale", 0);
    if (op.has_input(size_list_operand) || op.has_input(out_size_operand)) {
        image.lengths = resized_lengths(op, image.lengths);
        op.require(image.lengths.count() == 2, "there must be {} output sizes, not {}", 2, image.lengths.count());
    } else if (scale > 0) {
        for (Dim& length : image.lengths) length = scaled(op, length, real_constant(scale, ElementType::f64));
    } else {
        image.lengths = {op.integer("out_h", 0), op.integer("out_w", 0)};
    }
    for (const Dim length : image.lengths)
        op.require(length >= 1, "an output size must be positive, but one is {}", length);
    op.output(0, image.shape());
}

void grid_sample(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() == 4 || x.count() == 5, "the input must have rank 4 or 5, but has rank {}", x.count());
    const Shape& grid = op.shape(1, x.count());
    op.require(grid[0] == x[0], "the input has a batch of {}, but the grid of {}", x[0], grid[0]);
    op.require(grid[-1] == x.count() - 2, "each point of the grid must have {} coordinates, not {}", x.count() - 2,
               grid[-1]);
    op.output(0, joined({x[0], x[1]}, grid.slice(1, -1)));
}

void affine_grid(Op& op) {
    const Shape size = int_list(op, 1, "output_shape");
    op.require(size.count() == 4 || size.count() == 5, "the output shape must have 4 or 5 entries, not {}",
               size.count());
    const Shape& theta = op.shape(0, 3);
    const Int axes = size.count() - 2;
    require_dims(op, theta, {theta[0], axes, axes + 1}, "axis {} of the matrices must be {}, but is {}");
    for (const Dim length : size.from(2))
        op.require(length >= 0, "an output size can't be negative, but one is {}", length);
    op.require(axes == 3 || theta[0] == 0 || size[3] >= 1, "the width can't be 0");
    op.output(0, joined({theta[0]}, size.from(2)).append({axes}));
}

}  // namespace

void register_resampling(Registry& registry) {
    add_ops(registry, {"linear_interp", "bilinear_interp", "bicubic_interp", "trilinear_interp", "nearest_interp"},
            interpolate)
        .pure();
    add_ops(registry, {"legacy_bilinear_interp", "legacy_nearest_interp"}, unless_empty<legacy_interpolate>).pure();
    add_ops(registry, {"grid_sample"}, grid_sample).pure();
    add_ops(registry, {"affine_grid"}, affine_grid).pure();
}

}  // namespace shapeproof::core::paddle
