#include "dialects/onnx/schema/result_types.h"

#include <fmt/core.h>

#include <algorithm>

namespace shapeproof::core::onnx::schema {
namespace {

constexpr ValueType float32{ElementType::f32};
constexpr ValueType int32{ElementType::i32};
constexpr ValueType int64{ElementType::i64};
constexpr ValueType string{ElementType::string};

ValueType named_by(const TypedNode& node, std::string_view attribute, ValueType fallback) {
    if (node.integers(attribute).empty()) return fallback;
    const Int number = node.integer(attribute, 0);
    const ValueType type{element_type_numbered(number)};
    if (!type.is_known()) {
        node.refuse(RefusalKind::attribute, fmt::format("\"{}\" is {}, which names no element type", attribute, number),
                    "set it to the number of a type, such as 1 for float32");
    }
    return type;
}

/// Here 0 stands for the default.
ValueType output_dtype(const TypedNode& node, ValueType fallback) {
    return node.integer("output_dtype", 0) == 0 ? fallback : named_by(node, "output_dtype", fallback);
}

ValueType cast_target(const TypedNode& node) { return named_by(node, "to", {}); }
ValueType dtype_or_input(const TypedNode& node) { return named_by(node, "dtype", node.input(0)); }
ValueType dtype_or_float(const TypedNode& node) { return named_by(node, "dtype", float32); }
ValueType window_type(const TypedNode& node) { return named_by(node, "output_datatype", float32); }
ValueType stash_type(const TypedNode& node) { return named_by(node, "stash_type", float32); }
ValueType first_element(const TypedNode& node) { return {node.input(0).element}; }
ValueType first_in_sequence(const TypedNode& node) { return node.input(0).in(Container::sequence); }
ValueType always_float(const TypedNode& /*node*/) { return float32; }

ValueType filled_type(const TypedNode& node) {
    const Literal* value = node.literal("value");
    return value != nullptr ? ValueType{value->type} : float32;
}

ValueType optional_type(const TypedNode& node) {
    ValueType item = node.input(0);
    if (!node.has_input(0)) {
        const Attribute* stated = node.attribute("type");
        if (stated == nullptr || stated->kind != Attribute::Kind::type) {
            node.refuse(RefusalKind::attribute, "Optional has neither an input nor the attribute \"type\"", "add one");
            return {};
        }
        item = type_of(stated->as<DeclaredType>()[0]);
    }
    return item.in(item.container == Container::tensor ? Container::optional : Container::optional_sequence);
}

ValueType held_type(const TypedNode& node) {
    const ValueType holder = node.input(0);
    const bool is_sequence =
        holder.container == Container::sequence || holder.container == Container::optional_sequence;
    return holder.in(is_sequence ? Container::sequence : Container::tensor);
}

ValueType label_type(const TypedNode& node) { return node.texts("classlabels_strings").empty() ? int64 : string; }

ValueType encoded_type(const TypedNode& node) {
    if (const Literal* values = node.literal("values_tensor")) return {values->type};
    if (node.attribute("values_strings") != nullptr) return string;
    if (node.attribute("values_floats") != nullptr) return float32;
    if (node.attribute("values_int64s") != nullptr) return int64;
    return node.input(0) == string ? int64 : string;
}

ValueType mapped_type(const TypedNode& node) {
    const std::string_view target = node.text("cast_to", "TO_FLOAT");
    if (target == "TO_STRING") return string;
    return target == "TO_INT64" ? int64 : float32;
}

ValueType zipped_type(const TypedNode& node) {
    return float32.in(node.attribute("classlabels_int64s") != nullptr ? Container::integer_maps
                                                                      : Container::string_maps);
}

struct ResultRule {
    std::string_view op;
    ValueType (*type)(const TypedNode&);
};

/// Ops of one name agree on this across the domains.
constexpr ResultRule result_rules[]{
    {"Cast", cast_target},
    {"BitCast", cast_target},
    {"Bernoulli", dtype_or_input},
    {"EyeLike", dtype_or_input},
    {"RandomNormalLike", dtype_or_input},
    {"RandomUniformLike", dtype_or_input},
    {"RandomNormal", dtype_or_float},
    {"RandomUniform", dtype_or_float},
    {"Multinomial", [](const TypedNode& node) { return named_by(node, "dtype", int32); }},
    {"BlackmanWindow", window_type},
    {"HammingWindow", window_type},
    {"HannWindow", window_type},
    {"MelWeightMatrix", window_type},
    {"ConstantOfShape", filled_type},
    {"LayerNormalization", stash_type},
    {"SimplifiedLayerNormalization", stash_type},
    {"QuantizeLinear", [](const TypedNode& node) { return output_dtype(node, {ElementType::u8}); }},
    {"DequantizeLinear", [](const TypedNode& node) { return output_dtype(node, node.input(1)); }},
    {"SequenceEmpty", [](const TypedNode& node) { return dtype_or_float(node).in(Container::sequence); }},
    {"SequenceConstruct", first_in_sequence},
    {"SplitToSequence", first_in_sequence},
    {"SequenceAt", first_element},
    {"ConcatFromSequence", first_element},
    {"Optional", optional_type},
    {"OptionalGetElement", held_type},
    {"CastMap", mapped_type},
    {"CategoryMapper", encoded_type},
    {"LabelEncoder", encoded_type},
    {"DictVectorizer", first_element},
    {"LinearClassifier", label_type},
    {"SVMClassifier", label_type},
    {"TreeEnsembleClassifier", label_type},
    {"ZipMap", zipped_type},
    {"GridSample", first_element},
    {"GroupQueryAttention", first_element},
    {"LinearAttention", first_element},
    {"BeamSearch", always_float},
    {"WhisperBeamSearch", always_float},
    {"MatMulInteger16", [](const TypedNode& /*node*/) { return int32; }},
    {"MurmurHash3",
     [](const TypedNode& node) { return node.integer("positive", 1) == 1 ? ValueType{ElementType::u32} : int32; }},
    {"QGemm", [](const TypedNode& node) { return node.has_input(8) ? node.input(8) : float32; }},
};

}  // namespace

bool infer_result_types(TypedNode& node) {
    const auto* rule = std::ranges::find(result_rules, node.op().type, &ResultRule::op);
    if (rule == std::end(result_rules)) return false;
    const ValueType type = rule->type(node);
    for (ValueType& output : node.outputs) {
        if (!output.is_known()) output = type;
    }
    return true;
}

ValueType type_of_constant(const Node& node) {
    if (node.attributes.empty()) return {};
    const Attribute& value = node.attributes[0];
    switch (value.kind) {
        case Attribute::Kind::integers: return int64;
        case Attribute::Kind::reals: return float32;
        case Attribute::Kind::strings: return string;
        case Attribute::Kind::literal: return {value.as<Literal>()[0].type};
        default: return {};
    }
}

}  // namespace shapeproof::core::onnx::schema
