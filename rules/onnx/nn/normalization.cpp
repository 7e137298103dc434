#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::onnx {
namespace {

constexpr int training_mode_since = 14;
constexpr int group_scales_are_per_channel_since = 21;
constexpr int softmax_has_one_axis_since = 13;
constexpr int softmax_axis_is_checked_since = 11;

void require_per_channel(Op& op, Int index, Dim channels) {
    const Dim count = op.shape(index, 1)[0];
    op.require(count == channels, "input {} has {} values for {} channels", index, count, channels);
}

void batch_normalization(Op& op) {
    const Shape& x = op.shape(0);
    op.require(!x.empty(), "the input must not be a scalar");
    const Shape features = x.count() == 1 ? Shape{1} : x.from(1);
    const bool per_channel = is_one(op, "spatial", true);
    for (Int index = 1; index <= 4; ++index) {
        if (per_channel) {
            require_per_channel(op, index, features[0]);
        } else {
            op.require(same_dims(op.shape(index), features), "input {} must have the shape of one sample", index);
        }
    }
    if (op.version() >= training_mode_since) {
        const Int results = op.flag("training_mode") ? 3 : 1;
        op.require(op.output_count() == results, "this mode has {} results, not {}", results, op.output_count());
    }
    op.output(0, x);
    for (Int index = 1; index < op.output_count(); ++index) op.output(index, op.shape(3), op.input(3).type);
}

void instance_normalization(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() >= 3, "the input must have rank 3 or more, but has rank {}", x.count());
    require_per_channel(op, 1, x[1]);
    require_per_channel(op, 2, x[1]);
    op.output(0, x);
}

// The runtime runs the spec's function body, which flattens the scale and the bias and lets them broadcast.
void group_normalization(Op& op) {
    const Shape& x = op.shape(0);
    const Dim groups = op.integer("num_groups");
    op.require(x.count() >= 2, "the input needs a batch axis and a channel axis");
    const Cond accident = x.count() >= 4 ? x[2] == 0 && x[1] < groups : Cond(false);
    if (op.branch(accident))
        op.give_up("the runtime's reshapes may take an empty input with fewer channels than groups");
    op.require(has_elements(x), "the input must not be empty");
    op.require(groups >= 1 && floor_mod(x[1], groups) == 0, "the {} channels must divide into {} groups", x[1], groups);
    const Dim needed = op.version() >= group_scales_are_per_channel_since ? x[1] : groups;
    for (const Int index : {1, 2}) {
        const Dim count = product(op.shape(index));
        op.require(count == needed || count == 1, "input {} has {} values, but needs {}", index, count, needed);
        op.require_portable(same_dims(op.shape(index), {needed}), "input {} must be a list of {}", index, needed);
    }
    op.output(0, x);
}

void lp_normalization(Op& op) {
    const Shape& x = op.shape(0);
    const Int order = op.integer("p", 2);
    op.require(order == 1 || order == 2, "p must be 1 or 2, but is {}", order);
    const Int axis = op.axis(op.integer("axis", -1), x.count());
    op.require(x[axis] >= 1, "axis {} must not be empty", axis);
    op.output(0, x);
}

void local_response_normalization(Op& op) {
    const Int size = op.integer("size");
    op.require(size > 0 && size % 2 == 1, "the size must be positive and odd, but is {}", size);
    op.require(op.real("alpha", 1) > 0 && op.real("beta", 1) > 0, "alpha and beta must be positive");
    op.output(0, op.shape(0, 4));
}

void mean_variance_normalization(Op& op) {
    const Shape& x = op.shape(0);
    bool any_in_range = false;
    for (const Int axis : op.integers("axes", {0, 2, 3})) {
        any_in_range = any_in_range || (axis >= -x.count() && axis < x.count());
        op.require_portable(axis >= -x.count() && axis < x.count(), "axis {} is out of range for rank {}", axis,
                            x.count());
    }
    op.require(any_in_range || op.integers("axes", {0}).empty(), "none of the axes is in range for rank {}", x.count());
    op.output(0, x);
}

void softmax(Op& op) {
    const Shape& x = op.shape(0);
    const Int axis = op.integer("axis", op.version() >= softmax_has_one_axis_since ? -1 : 1);
    const bool in_range = axis >= -x.count() && axis < x.count();
    if (!in_range) op.require(!has_elements(x), "axis {} is out of range for rank {}", axis, x.count());
    check_on_loading(op, in_range || op.version() < softmax_axis_is_checked_since, "axis {} is in range for rank {}",
                     axis, x.count());
    op.output(0, x);
}

}  // namespace

void layer_normalization(Op& op) {
    const Shape& x = op.shape(0);
    const Int first = op.axis(op.integer("axis", -1), x.count());
    for (Int axis = first; axis < x.count(); ++axis) {
        op.require(x[axis] >= 1, "axis {} is normalised, so it must not be empty", axis);
    }
    require_broadcasts_to(op, op.shape(1), x);
    if (op.has_input(2)) require_broadcasts_to(op, op.shape(2), x);
    op.output(0, x, op.input(op.type() == "LayerNormalization" ? 0 : 1).type);
    if (op.output_count() == 1) return;
    Shape statistics = x.slice(0, first);
    statistics.resize(x.size(), 1);
    for (const Int index : {1, 2}) op.output(index, statistics, element_type_numbered(op.integer("stash_type", 1)));
}

void register_normalizations(Registry& registry) {
    registry.add("ai.onnx", "BatchNormalization", 1, batch_normalization).pure();
    registry.add("ai.onnx", "InstanceNormalization", 1, instance_normalization).pure();
    // The runtime takes this one in opsets from before the standard had it.
    registry.add("ai.onnx", "LayerNormalization", 1, layer_normalization).pure();
    registry.add("ai.onnx", "RMSNormalization", 23, layer_normalization).pure();
    registry.add("ai.onnx", "GroupNormalization", 18, group_normalization).pure();
    registry.add("ai.onnx", "LpNormalization", 1, lp_normalization).pure();
    registry.add("ai.onnx", "LRN", 1, local_response_normalization).pure();
    registry.add("ai.onnx", "MeanVarianceNormalization", 9, mean_variance_normalization).pure();
    registry.add("ai.onnx", {"Softmax", "LogSoftmax", "Hardmax"}, 1, softmax).pure();
}

}  // namespace shapeproof::core::onnx
