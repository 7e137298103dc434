#include "rules/onnx/families.h"
#include "rules/onnx/layers/quantized.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/operands.h"

// Normalisations fused with what comes before them.
namespace shapeproof::core::onnx {
namespace {

/// The runtime converts a constant float16 operand when it loads the model, and then never looks at its shape.
void require_scale_or_bias(Op& op, Int index, Dim hidden) {
    if (!op.has_input(index)) return;
    const Shape& dims = op.shape(index);
    if (op.input(index).type != ElementType::f16 || !product(dims).is_constant()) {
        return require_shape(op, index, {hidden}, "a scale or bias");
    }
    op.require_portable(has_dims(dims, {hidden}), "a scale or bias must be a list of {}", hidden);
    op.inexact(
        "a float16 scale or bias doesn't match the input's last axis, which the runtime misses if it is constant",
        !has_dims(dims, {hidden}));
}

void skip_layer_normalization(Op& op) {
    require_inputs(op, 3);
    const Shape& x = op.shape(0);
    const Shape& skip = op.shape(1);
    op.require(x.count() == 2 || x.count() == 3, "the input must have rank 2 or 3, but has rank {}", x.count());
    op.require(product(skip) >= 1 || product(x.slice(0, -1)) == 0, "the runtime crashes on an empty skip");
    if (op.input(1).type == ElementType::f16 && is_fixed(op.input(1))) {
        op.inexact("the runtime never looks at the shape of a constant float16 skip",
                   !has_dims(skip, {x[-2], x[-1]}) && !has_dims(skip, {1, x[-2], x[-1]}) && !same_dims(skip, x));
    } else if (x.count() == 3 && skip.count() == 3) {
        // The kernel cycles through a skip of any batch.
        require_shape(op, 1, {skip[0], x[1], x[2]}, "the skip");

        op.require_portable(skip[0] == 1 || skip[0] == x[0], "the skip's batch must be 1 or {}, but is {}", x[0],
                            skip[0]);
    } else {
        require_shape(op, 1, {x[-2], x[-1]}, "the skip");
    }
    for (const Int index : {2, 3, 4}) require_scale_or_bias(op, index, x[-1]);
    op.output(0, x);
    if (op.has_output(3)) op.output(3, x);
    for (const Int index : {1, 2}) {
        if (op.has_output(index)) op.output(index, joined(x.slice(0, -1), Shape{1}), ElementType::f32);
    }
}

void require_in_table(Op& op, Int ids, Int table) {
    op.require_within(op.input(ids), 0, op.shape(table)[0] - 1, "ids must lie in {}..{}, but one is {}");
}

void embed_and_normalize(Op& op, bool has_positions, ElementType type) {
    const Shape& ids = op.shape(0, 2);
    const Dim hidden = op.shape(2, 2)[1];
    op.require(hidden >= 1, "the hidden size must not be 0");
    op.require(!op.has_input(1) || op.has_input(4), "segment_ids need a segment_embedding");
    op.require(op.output_count() >= 2 || op.integer("mask_index_type", 1) <= 0,
               "the mask_index output is needed unless mask_index_type is 0");
    for (const Int index : {1, 7}) require_shape(op, index, {ids[0], ids[1]}, "segment_ids or the mask");
    for (const Int table : {3, 4}) {
        if (table == 4 && !op.has_input(table)) continue;
        require_shape(op, table, {op.shape(table, 2)[0], hidden}, "an embedding table");
    }
    for (const Int index : {5, 6}) require_shape(op, index, {hidden}, "gamma or beta");

    require_in_table(op, 0, 2);
    if (op.has_input(1)) require_in_table(op, 1, 4);
    if (has_positions) {
        const Shape& positions = op.shape(8, 2);
        op.require((positions[0] == 1 || positions[0] == ids[0]) && positions[1] == ids[1],
                   "position_ids must have shape [{} or 1, {}], but has [{}, {}]", ids[0], ids[1], positions[0],
                   positions[1]);
        op.require_within(op.input(8), 0, op.shape(3)[0] - 1, "positions must lie in {}..{}, but one is {}",
                          ids[0] >= 1);
    } else {
        op.require(ids[1] <= op.shape(3)[0] || ids[0] == 0,
                   "the sequence has {} positions, but the position table only {}", ids[1], op.shape(3)[0]);
    }
    for (const Int index : {0, 2}) op.output(index, Shape{ids[0], ids[1], hidden}, type);
    op.output(1, Shape{ids[0]}, ElementType::i32);
}

void embed_layer_normalization(Op& op) { embed_and_normalize(op, op.has_input(8), op.input(2).type); }

void quantized_embed_layer_normalization(Op& op) {
    embed_and_normalize(op, false, ElementType::f32);
    require_per_tensor(op, {8, 9, 11, 12, 13, 14, 16, 17});
    if (op.has_input(1)) require_per_tensor(op, {10, 15});
}

/// Returns the channels.
Dim normalize_groups(Op& op) {
    require_inputs(op, 3);
    const Shape& x = op.shape(0, 4);
    const Dim channels = x[op.flag("channels_last", true) ? 3 : 1];
    const Int groups = positive_attribute(op, "groups");
    op.require(divides(groups, channels), "{} channels do not split into {} groups", channels, groups);
    for (const Int index : {1, 2, 4}) require_shape(op, index, {channels}, "gamma, beta or the bias");
    op.output(0, x);
    return channels;
}

void group_norm(Op& op) { static_cast<void>(normalize_groups(op)); }

void skip_group_norm(Op& op) {
    const Dim channels = normalize_groups(op);
    const Shape& x = op.shape(0);
    const Shape& skip = op.shape(3);
    op.require(same_dims(skip, x) || has_dims(skip, {x[0], 1, 1, channels}) || has_dims(skip, {x[0], channels}),
               "the skip must have the input's shape, or one number for each of {} images and {} channels", x[0],
               channels);
    op.output(1, x);
}

}  // namespace

void register_fused_norms(Registry& registry) {
    registry.add("ai.onnx", "SimplifiedLayerNormalization", 1, layer_normalization).pure();
    registry.add(microsoft, {"SkipLayerNormalization", "SkipSimplifiedLayerNormalization"}, 1, skip_layer_normalization)
        .pure();
    registry.add(microsoft, "EmbedLayerNormalization", 1, embed_layer_normalization).pure();
    registry.add(microsoft, "QEmbedLayerNormalization", 1, quantized_embed_layer_normalization).pure();
    registry.add(microsoft, "GroupNorm", 1, group_norm).pure();
    registry.add(microsoft, "SkipGroupNorm", 1, skip_group_norm).pure();
}

}  // namespace shapeproof::core::onnx
