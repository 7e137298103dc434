#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::aten {
namespace {

/// Requires an entry for each channel in each of the usual parameters.
Dim channels_of(Op& op, const Shape& x) {
    op.require(x.count() >= 2, "the input must have a batch and channels, but has rank {}", x.count());
    for (const char* name : {"weight", "bias", "running_mean", "running_var"}) {
        if (!has_argument(op, name)) continue;
        const Shape parameter = shape(op, name);
        const Dim count = product(parameter);
        op.require(count == x[1] || is_empty(x), "there are {} channels, but a parameter has {} entries", x[1], count);
        op.inexact("only some kernels check the parameters of an empty input", count != x[1] && is_empty(x));
        op.inexact("only some kernels take a parameter that is no list", parameter.count() != 1);
    }
    return x[1];
}

void batch_norm(Op& op) {
    const Tensor x = tensor(op, "input");
    if (x.rank() < 2) leave_out_empty(op, x.dims);
    const Dim channels = channels_of(op, x.shape());
    const bool is_instance = base_name(op) == "instance_norm";
    const bool trains = flag(op, is_instance ? "use_input_stats" : "training");
    const Int statistics = (has_argument(op, "running_mean") ? 1 : 0) + (has_argument(op, "running_var") ? 1 : 0);
    op.require(statistics == 2 || (trains && statistics == 0) || is_empty(x.dims),
               "there must be a running mean and variance");
    op.inexact("only some kernels take an empty input",
               (trains || statistics < 2 || x.dims[1] == 0) && is_empty(x.dims));
    give_shape(op, 0, x.dims, is_instance ? nullptr : image_layout(op, x, x.dims));
    for (Int i = 1; i < op.output_count(); ++i) give_shape(op, i, {trains || i > 2 ? channels : 0});
}

/// Requires that the input ends in the normalised shape, and gives the shape of the statistics.
Shape normalised_statistics(Op& op, const Shape& x) {
    const Shape normalised = numbers(op, "normalized_shape");
    op.require(!normalised.empty() && normalised.size() <= x.size(), "{} axes can't be normalised in rank {}",
               normalised.count(), x.count());
    const Int first = x.count() - normalised.count();
    require_dims(op, x, joined(x.slice(0, first), normalised), "axis {} must be {} to be normalised, but is {}");
    for (const char* name : {"weight", "bias"}) {
        if (has_argument(op, name))
            require_dims(op, shape(op, name), normalised, "axis {} of a parameter must be {}, but is {}");
    }
    return joined(x.slice(0, first), Shape(normalised.size(), 1));
}

void layer_norm(Op& op) {
    const Tensor x = tensor(op, "input");
    const Shape statistics = normalised_statistics(op, x.shape());
    give_shape(op, 0, x.dims, base_name(op) == "rms_norm" ? row_major_if_all_are(all_operands(op)) : nullptr);
    for (Int i = 1; i < op.output_count(); ++i) give_shape(op, i, statistics);
}

/// Gives the gradients of the input and of two parameters, as far as they are asked for.
void give_gradients(Op& op, const Shape& x, const Shape& parameter, Dim statistics) {
    leave_out_empty(op, x);
    require_dims(op, shape(op, "grad_out"), x, "axis {} of the gradient must be {}, but is {}");
    for (const char* name : {"mean", "rstd"}) {
        const Dim count = product(shape(op, name));
        op.require(count == statistics, "there must be {} statistics, but there are {}", statistics, count);
    }
    const Ints wanted = fixed_list(op, "output_mask");
    for (Int i = 0; i < wanted.count(); ++i) {
        if (wanted[i] != 0) give_shape(op, i, i == 0 ? x : parameter, row_major_if_all_are(all_operands(op)));
    }
}

void layer_norm_backward(Op& op) {
    const Shape x = shape(op, "input");
    const Ints wanted = fixed_list(op, "output_mask");
    op.inexact("PyTorch may refuse the gradient of a parameter that is absent",
               (wanted[1] != 0 && !has_argument(op, "weight")) || (wanted[2] != 0 && !has_argument(op, "bias")));
    give_gradients(op, x, numbers(op, "normalized_shape"), product(normalised_statistics(op, x)));
}

void group_norm(Op& op) {
    const Tensor x = tensor(op, "input");
    const Dim channels = channels_of(op, x.shape());
    const Dim groups = number(op, has_argument(op, "group") ? "group" : "num_groups");
    op.require(groups >= 1 && divides(groups, channels), "the {} channels must divide into {} groups", channels,
               groups);
    op.require(has_elements(x.dims.from(1)) || x.dims[0] == 0 || has_argument(op, "N"), "only the batch may be empty");
    op.inexact("only some kernels take empty groups", is_empty(x.dims.from(1)));
    if (has_argument(op, "N")) {
        const Shape told{number(op, "N"), number(op, "C"), number(op, "HxW")};
        const Shape actual{x.dims[0], channels, product(x.dims.from(2))};
        if (!op.proves(same_dims(told, actual))) leave_out_empty(op, joined(x.dims, told));
        op.require(same_product(told, actual), "the input has {} elements, but is said to have {}", product(actual),
                   product(told));

        op.inexact("the input is said to have another shape", !same_dims(told, actual));
    }
    if (has_argument(op, "grad_out")) return give_gradients(op, x.dims, {channels}, x.dims[0] * groups);
    give_shape(op, 0, x.dims, image_layout(op, x, x.dims));
    for (Int i = 1; i < op.output_count(); ++i) give_shape(op, i, {number(op, "N"), groups});
}

void weight_norm(Op& op) {
    const Tensor direction = tensor(op, "v");
    const Shape magnitude = shape(op, "g");
    const Int written = fixed(op, "dim", 0);
    Shape expected(direction.shape().size(), 1);
    if (written != -1) {
        const Int axis = op.axis(written, direction.rank());
        expected[axis] = direction.dims[axis];
    }
    if (!op.branch(same_dims(with_leading_ones(magnitude, direction.rank()), expected)))
        op.give_up("the magnitudes have another shape than the norms");
    give_shape(op, 0, direction.dims, row_major_if_all_are({direction}));
}

}  // namespace

void register_normalization(Ops& ops) {
    ops.add(
           "batch_norm instance_norm native_batch_norm _native_batch_norm_legit _native_batch_norm_legit.no_stats "
           "_native_batch_norm_legit_no_training _native_batch_norm_legit_functional",
           batch_norm)
        .pure();
    ops.add("layer_norm native_layer_norm rms_norm ", layer_norm).pure();
    ops.add("native_layer_norm_backward", layer_norm_backward).pure();
    ops.add("group_norm native_group_norm native_group_norm_backward", group_norm).pure();
    ops.add("_weight_norm", weight_norm).pure();
}

}  // namespace shapeproof::core::aten
