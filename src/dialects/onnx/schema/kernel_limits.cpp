#include "dialects/onnx/schema/kernel_limits.h"

#include <fmt/core.h>

#include <algorithm>

#include "dialects/onnx/file_form.h"
#include "dialects/onnx/schema/ml_limits.h"
#include "support/text.h"

namespace shapeproof::core::onnx::schema {
namespace {

constexpr const char* other_device = "export the model without it, or pass --shapes-only if it is for another device";

bool is_float8(ValueType type) { return is_float(type.element) && bit_width(type.element) == 8; }

/// For a type that a kernel is registered for, and then fails on.
void refuse_type_on_running(const TypedNode& node) {
    node.refuse_running(RefusalKind::no_kernel,
                        fmt::format("the CPU kernel of {} fails on {}", node.op().type, words_for(node.input(0))),
                        "cast its operands to another type, such as float32");
}

void require_one_type(const TypedNode& node, ValueType a, ValueType b, std::string_view both) {
    if (!a.clashes_with(b)) return;
    node.refuse_running(
        RefusalKind::no_kernel,
        fmt::format("its CPU kernel needs one type for {}, but they are {} and {}", both, words_for(a), words_for(b)),
        "cast one to the other's type");
}

void limit_scatter(const TypedNode& node) {
    const std::string_view reduction = node.text("reduction", "none");
    const ElementType type = node.input(0).element;
    const bool orders = reduction == "min" || reduction == "max";
    const bool lacks_all =
        type == ElementType::bf16 || (type == ElementType::f16 && (!orders || node.op().type == "ScatterND"));
    if ((reduction != "none" && lacks_all) || (type == ElementType::string && (orders || reduction == "mul")) ||
        (type == ElementType::boolean && orders))
        node.doubt_running(
            fmt::format("with this reduction, the CPU kernel of {} fails on {} unless there are no updates",
                        node.op().type, words_for(node.input(0))));
}

void limit_recurrence(const TypedNode& node) {
    if (node.input(0).element == ElementType::f64) refuse_type_on_running(node);
    if (node.integer("layout", 0) != 0) {
        node.refuse(RefusalKind::no_kernel, "ONNX Runtime has no CPU kernel for layout 1",
                    "transpose the input to [steps, batch, features], and set layout to 0");
    }
    node.require_attribute("hidden_size");
    node.require(node.op().type == "RNN" || node.real("clip", 1) > 0, "\"clip\" must be positive");
    const std::size_t gates = node.op().type == "RNN" ? 1 : (node.op().type == "GRU" ? 2 : 3);
    const std::size_t wanted = gates * (node.text("direction", "") == "bidirectional" ? 2 : 1);
    const std::size_t given = node.texts("activations").size();
    // RNN's default has two, of which one direction takes the first.
    node.require(given == 0 || given == wanted || (gates == 1 && given == 2),
                 fmt::format("\"activations\" must have {} entries, but has {}", wanted, given));
    if (gates > 1) return;
    node.require_choice(
        "activations",
        "Relu Tanh Sigmoid Affine LeakyRelu ThresholdedRelu ScaledTanh HardSigmoid Elu Softsign Softplus");
}

void limit_cast(const TypedNode& node) {
    if (node.integer("saturate", 1) != 0 || !node.outputs[0].is_known()) return;
    node.require(is_float8(node.outputs[0]), "\"saturate\" may be 0 only in a cast to a float8 type");
}

void limit_quantize(const TypedNode& node) {
    const ValueType stated{element_type_numbered(node.integer("output_dtype", 0))};
    node.require(node.integer("output_dtype", 0) == 0 || !node.input(2).is_known() || stated == node.input(2),
                 "\"output_dtype\" must be the type of the zero point");
    require_one_type(node, node.input(0), node.input(1), "the input and the scale");
}

void limit_flags(const TypedNode& node) {
    for (const char* name : {"exclusive", "reverse"})
        node.require(node.integer(name, 0) == 0 || node.integer(name, 0) == 1,
                     fmt::format("\"{}\" must be 0 or 1", name));
}

void limit_batch_norm(const TypedNode& node) {
    if (node.schema.attribute("spatial") == nullptr || node.outputs.size() == 1) return;
    node.require(node.integer("spatial", 1) != 0, "a node with training outputs must have \"spatial\" set");
}

void limit_group_norm(const TypedNode& node) {
    node.require(has_word("float16 float32 float64", name_of(element_type_numbered(node.integer("stash_type", 1)))),
                 "\"stash_type\" must name float16, float32 or float64");
}

void limit_epsilon(const TypedNode& node) {
    node.require(node.real("epsilon", 0) >= 0, "\"epsilon\" must not be negative");
}

void limit_normal(const TypedNode& node) {
    if (node.real("scale", 1) <= 0) node.doubt_running("a \"scale\" that is not positive may abort ONNX Runtime");
}

void limit_uniform(const TypedNode& node) {
    if (node.real("high", 1) < node.real("low", 0))
        node.doubt_running("a \"high\" below \"low\" may abort ONNX Runtime");
}

/// The kernel takes an input with an empty name for one that is there.
void limit_blank_axes(const TypedNode& node) {
    const std::size_t last = node.schema.inputs.listed.size() - 1;
    if (last == 0 || node.inputs.size() <= last || node.has_input(last) ||
        !node.schema.inputs.at(last).name.starts_with("ax"))
        return;
    node.refuse_running(RefusalKind::operand_count, "its last input is listed with an empty name",
                        "drop it from the list");
}

void limit_split(const TypedNode& node) {
    if (std::ranges::count(node.node().outputs, absent) > 0)
        node.doubt_running("an output with an empty name may crash ONNX Runtime");
}

void limit_quantized_activation(const TypedNode& node) {
    if (node.inputs.size() < node.schema.inputs.listed.size())
        node.doubt_running("ONNX Runtime may crash unless the last zero point is listed, if only with an empty name");
}

void limit_pad(const TypedNode& node) {
    if (node.input(3) == ValueType{ElementType::i32})
        node.doubt("its shape inference reads constant axes only as int64");
}

void limit_scan(const TypedNode& node) {
    const Int scanned = node.integer("num_scan_inputs", 0);
    if (scanned < 1 || std::cmp_greater(scanned, node.inputs.size())) return;
    const Int gathered = std::ssize(node.outputs) - (std::ssize(node.inputs) - scanned);
    for (const auto& [name, count] :
         {std::pair{"directions", scanned}, {"scan_input_directions", scanned}, {"scan_output_directions", gathered}}) {
        const std::span<const Int> directions = node.integers(name);
        const auto is_direction = [](Int direction) { return direction == 0 || direction == 1; };
        node.require(
            directions.empty() || (std::ssize(directions) == count && std::ranges::all_of(directions, is_direction)),
            fmt::format("\"{}\" must have {} entries, each 0 or 1", name, count));
    }
}

void limit_sequence_map(const TypedNode& node) {
    const std::optional<BlockId> body = node.block("body");
    const auto is_typed = [&](ValueId id) { return id != absent && node.graph.values[id].declared != nullptr; };
    if (body && !std::ranges::all_of(node.graph.blocks[*body].outputs, is_typed))
        node.refuse(RefusalKind::structure, "an output of its body has no declared type", "declare one for each");
}

void limit_attention(const TypedNode& node) {
    if (node.op().domain != "com.microsoft") {
        node.require(node.real("scale", 1) > 0, "\"scale\" must be positive");
        if (node.input(3).element == ElementType::f16 && node.has_output(3))
            node.doubt_running("its CPU kernel may fail to add a float16 mask to the scores that it returns");
        return;
    }
    if (node.integer("do_rotary", 0) != 0)
        node.refuse_running(RefusalKind::no_kernel, "ONNX Runtime has no CPU kernel for do_rotary", other_device);
    if (!node.has_input(2))
        node.refuse_running(RefusalKind::no_kernel, "ONNX Runtime has no CPU kernel for Attention without a bias",
                            "give it a bias of zeros");
}

void limit_multi_head_attention(const TypedNode& node) {
    if (!node.has_input(2))
        node.refuse_running(RefusalKind::no_kernel, "ONNX Runtime has no CPU kernel for a packed key and value",
                            other_device);
}

void limit_group_query_attention(const TypedNode& node) {
    require_one_type(node, node.input(0), node.input(3), "the query and the cache");
    node.require(node.outputs.size() < 4 || node.integer("qk_output", 0) != 0, "a fourth output needs \"qk_output\"");
}

void limit_experts(const TypedNode& node) {
    node.require_choice("activation_type", "relu gelu silu identity swiglu");
    node.require(node.text("activation_type", "") != "swiglu" || node.integer("swiglu_fusion", 0) == 1,
                 "on the CPU, swiglu needs a \"swiglu_fusion\" of 1");
    node.require(node.integer("use_sparse_mixer", 0) != 1 || node.integer("k", 1) == 2,
                 "the sparse mixer needs a \"k\" of 2");
    const Int block = node.integer("block_size", 0);
    node.require(block == 0 || block >= 16, "\"block_size\" must be at least 16");
    if (node.real("swiglu_limit", 0) < 0) node.doubt_running("a negative \"swiglu_limit\" may abort ONNX Runtime");
}

/// Their type inference reads the zero points that their schemas call optional.
void limit_zero_points(const TypedNode& node) {
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        if (node.has_input(i)) continue;
        node.refuse(RefusalKind::operand_count,
                    fmt::format("input {} ({}) is listed with an empty name", i, node.schema.inputs.at(i).name),
                    "give it a zero point of 0");
    }
}

/// Its kernel crashes on the zero point of a constant table that is left out.
void limit_quantized_embedding(const TypedNode& node) {
    limit_epsilon(node);
    if (node.has_input(1) && (!node.has_input(10) || !node.has_input(15)))
        node.refuse_running(RefusalKind::operand_count, "the segment embedding lacks its scale or its zero point",
                            "add it");
}

void limit_quantized_concat(const TypedNode& node) {
    constexpr std::size_t first = 2;
    for (std::size_t i = first; i < node.inputs.size(); ++i) {
        const ValueType wanted = (i - first) % 3 == 1 ? ValueType{ElementType::f32} : node.input(1);
        if (!node.inputs[i].clashes_with(wanted)) continue;
        node.refuse_running(RefusalKind::element_type,
                            fmt::format("{} is {}, but must be {}", node.words_for_input(i), words_for(node.inputs[i]),
                                        words_for(wanted)),
                            "cast it to " + words_for(wanted));
    }
}

void limit_fused_gemm(const TypedNode& node) {
    node.require_attribute("activation");
    node.require_choice("activation",
                        "Celu Elu HardSigmoid LeakyRelu Softplus Relu Sigmoid Softsign Tanh ThresholdedRelu "
                        "Selu ParametricSoftplus ScaledTanh");
}

void limit_embedding(const TypedNode& node) {
    constexpr std::size_t first_weight = 2;
    constexpr std::size_t last_weight = 6;
    limit_epsilon(node);
    const FileForm& form = form_of(node.graph);
    for (std::size_t i = first_weight; i <= last_weight; ++i) {
        if (!node.has_input(i)) continue;
        const ValueId id = node.node().inputs[i];
        const Value& weight = node.graph.values[id];
        const bool is_shapeless = weight.producer == absent && weight.declared != nullptr && !weight.declared->ranked;
        if (is_shapeless || (form.shapeless_constant != absent && form.is_overridable(id)))
            node.doubt("its shape inference needs the shape of " + node.words_for_input(i));
    }
}

/// A graph output has a buffer of its own, unless a cast to float16 comes before it.
void limit_linear_attention(const TypedNode& node) {
    if (node.integer("q_num_heads", 0) <= node.integer("kv_num_heads", 0) || !node.has_output(0)) return;
    const std::vector<ValueId>& outputs = node.graph.blocks[0].outputs;
    if (node.input(0).element == ElementType::f16 || std::ranges::count(outputs, node.node().outputs[0]) == 0)
        node.doubt_running("with more query heads than key heads, ONNX Runtime may give the result too small a buffer");
}

struct KernelLimit {
    std::string_view ops;
    void (*check)(const TypedNode&);
};

constexpr KernelLimit kernel_limits[]{
    {"RNN GRU LSTM DynamicQuantizeLSTM", limit_recurrence},
    {"Cast CastLike", limit_cast},
    {"QuantizeLinear", limit_quantize},
    {"DequantizeLinear",
     [](const TypedNode& node) { require_one_type(node, node.input(1), node.outputs[0], "the scale and the result"); }},
    {"ScatterElements ScatterND", limit_scatter},
    {"TensorScatter",
     [](const TypedNode& node) {
         if (node.input(0).element == ElementType::string) refuse_type_on_running(node);
     }},
    {"MatMulNBits",
     [](const TypedNode& node) {
         if (node.input(0).element == ElementType::f16 && node.integer("bits", 4) == 2)
             node.doubt_running("its CPU kernel may fail on float16 with 2 bits");
     }},
    {"CumProd", limit_flags},
    {"BatchNormalization", limit_batch_norm},
    {"GroupNormalization", limit_group_norm},
    {"EmbedLayerNormalization", limit_embedding},
    {"LinearAttention", limit_linear_attention},
    {"SkipLayerNormalization SkipSimplifiedLayerNormalization", limit_epsilon},
    {"RandomNormal RandomNormalLike", limit_normal},
    {"RandomUniform RandomUniformLike", limit_uniform},
    {"Squeeze DFT", limit_blank_axes},
    {"Pad", limit_pad},
    {"Split", limit_split},
    {"QLinearSigmoid QLinearLeakyRelu", limit_quantized_activation},
    {"Scan", limit_scan},
    {"SequenceMap", limit_sequence_map},
    {"Attention", limit_attention},
    {"MultiHeadAttention", limit_multi_head_attention},
    {"GroupQueryAttention", limit_group_query_attention},
    {"MoE QMoE", limit_experts},
    {"QLinearAdd QLinearMul QLinearAveragePool", limit_zero_points},
    {"QEmbedLayerNormalization", limit_quantized_embedding},
    {"QLinearConcat", limit_quantized_concat},
    {"FusedGemm", limit_fused_gemm},
    {"FusedConv",
     [](const TypedNode& node) { node.require_choice("activation", "Relu Tanh Sigmoid LeakyRelu Clip HardSigmoid"); }},
    {"CausalConvWithState", [](const TypedNode& node) { node.require_choice("activation", "none silu swish"); }},
    {"RotaryEmbedding",
     [](const TypedNode& node) {
         node.require(node.integer("num_heads", 0) >= 0, "\"num_heads\" must not be negative");
     }},
    {"MatMulBnb4",
     [](const TypedNode& node) {
         node.require(node.integer("quant_type", 0) == 0 || node.integer("quant_type", 0) == 1,
                      "\"quant_type\" must be 0 or 1");
     }},
};

}  // namespace

void check_kernel_limits(const TypedNode& node) {
    for (const KernelLimit& limit : kernel_limits) {
        if (has_word(limit.ops, node.op().type)) limit.check(node);
    }
    check_ml_limits(node);
}

void check_limits_in_function(const TypedNode& node) {
    const bool lacks_axes = node.op().type == "MeanVarianceNormalization" && node.attribute("axes") == nullptr;
    if (lacks_axes || has_word("SimplifiedLayerNormalization QLinearConcat QEmbedLayerNormalization", node.op().type))
        node.doubt("its shape inference fails on this op within a function");
}

}  // namespace shapeproof::core::onnx::schema
