#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/matmul.h"

// Mixtures of experts: each token goes through a few of many feed-forward networks.
namespace shapeproof::core::onnx {
namespace {

/// One linear layer of every expert.
struct Layer {
    Dim experts;
    Dim inputs;
    Dim outputs;
};

struct Experts {
    Layer up;
    Layer down;
    Layer gate;
    Dim tokens;
    /// Older models give each weight's last two sizes in the other order.
    Cond swapped;
};

struct WeightInputs {
    Int up;
    Int down;
    Int gate;
};

/// `packing` weights share an element.
Experts route(Op& op, WeightInputs at, Int packing) {
    const Shape& x = op.shape(0);
    op.require(x.count() == 2 || x.count() == 3, "the input must have rank 2 or 3, but has rank {}", x.count());
    const Dim hidden = x[-1];
    op.require(hidden >= 1, "the hidden size must not be 0");
    const Dim tokens = product(x.slice(0, -1));
    const Dim experts = op.shape(1, 2)[1];
    require_shape(op, 1, {tokens, experts}, "router_probs");
    const Int chosen = op.integer("k", 1);
    op.require((chosen >= 0 && experts >= chosen) || tokens == 0, "{} experts can't be chosen from {}", chosen,
               experts);

    const Shape& up = op.shape(at.up, 3);
    const Shape& down = op.shape(at.down, 3);
    warn_of_missing_kernel(op, op.has_input(at.gate), "a third expert layer");
    const bool fused = op.text("activation_type", "relu") == "swiglu" && !op.has_input(at.gate);
    op.require(!fused || is_one(op, "swiglu_fusion"), "the runtime runs SwiGLU only with swiglu_fusion 1");
    op.require(down[1] == hidden || down[1] == 0 || divides(packing, hidden),
               "a hidden size of {} does not fill whole bytes of {} weights", hidden, packing);
    const Dim inner = select(down[1] == hidden, down[2] * packing, down[1]);
    const Cond swapped = (hidden != inner && down[1] == inner) || (fused && hidden == inner && up[1] == hidden);
    op.output(0, x);
    return {{experts, hidden, fused ? 2 * inner : inner},
            {experts, inner, hidden},
            {experts, hidden, inner},
            tokens,
            swapped};
}

void require_layer(Op& op, Int weight, Int bias, const Layer& layer, Cond swapped, Int packing) {
    const Dim rows = select(swapped, layer.inputs, layer.outputs);
    const Dim columns = select(swapped, layer.outputs, layer.inputs);
    require_shape(op, weight, {layer.experts, rows, floor_div(columns, packing)}, "an experts' weight");
    require_shape(op, bias, {layer.experts, layer.outputs}, "an experts' bias");
}

void mixture_of_experts(Op& op) {
    const Experts e = route(op, {.up = 2, .down = 4, .gate = 6}, 1);
    require_layer(op, 2, 3, e.up, e.swapped, 1);
    require_layer(op, 4, 5, e.down, e.swapped, 1);
    require_layer(op, 6, 7, e.gate, e.swapped, 1);
}

/// The scale follows its weight, and the bias follows the scale. The first layer's scale says whether there are blocks.
void require_quantized_layer(Op& op, Int weight, Int zero_point, const Layer& layer, Cond swapped, Int packing) {
    if (!op.has_input(weight)) return;
    require_layer(op, weight, weight + 2, layer, swapped, packing);
    const Int block = op.integer("block_size", 0);
    const Shape& scale = op.shape(weight + 1);
    const Shape& first_scale = op.shape(3);
    if (block > 0 && first_scale.count() == 3 && op.branch(first_scale[2] > 1)) {
        const Dim blocks = ceil_div(layer.inputs, block);
        require_shape(op, weight + 1, {layer.experts, layer.outputs, blocks}, "a scale for blocks");
        require_shape(op, zero_point, {layer.experts, layer.outputs, ceil_div(blocks, packing)},
                      "a zero point for blocks");
        return;
    }
    op.require(has_dims(scale, {layer.experts, layer.outputs}) || has_dims(scale, {layer.experts, layer.outputs, 1}),
               "a scale must have one number for each of {} experts and {} rows", layer.experts, layer.outputs);
    require_shape(op, zero_point, {layer.experts, ceil_div(layer.outputs, packing)}, "a zero point");
}

void quantized_mixture_of_experts(Op& op) {
    const Int bits = op.integer("expert_weight_bits", 4);
    op.require(bits == 2 || bits == 4 || bits == 8, "expert_weight_bits must be 2, 4 or 8, but is {}", bits);
    const Int packing = 8 / bits;
    const Experts e = route(op, {.up = 2, .down = 5, .gate = 8}, packing);
    require_quantized_layer(op, 2, 11, e.up, e.swapped, packing);
    require_quantized_layer(op, 5, 12, e.down, e.swapped, packing);
    require_quantized_layer(op, 8, 13, e.gate, e.swapped, packing);
    require_shape(op, 14, {e.tokens, e.up.experts}, "router_weights");
}

void grouped_matmul(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Shape weights = transposed_matrix(op.shape(1, 3), op.flag("transB"));
    const Dim choices = op.shape(2, 2)[1];
    op.require(weights[1] == x[1], "the weights take {} features, but the input has {}", weights[1], x[1]);
    require_shape(op, 2, {x[0], choices}, "group_indices");
    require_shape(op, 3, {weights[0], weights[2]}, "the bias");
    op.require_within(op.input(2), 0, weights[0] - 1, "group indices must lie in {}..{}, but one is {}");
    op.output(0, Shape{x[0], choices, weights[2]});
}

}  // namespace

void register_experts(Registry& registry) {
    registry.add(microsoft, "MoE", 1, mixture_of_experts).pure();
    registry.add(microsoft, "QMoE", 1, quantized_mixture_of_experts).pure();
    registry.add("ai.onnx", "GroupedMatMul", 29, grouped_matmul).pure();
}

}  // namespace shapeproof::core::onnx
