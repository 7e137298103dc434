#include "dialects/onnx/schema/ml_limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace shapeproof::core::onnx::schema {
namespace {

/// Of a list, or of a tensor that holds one.
Int entries_in(const Attribute* attribute) {
    if (attribute == nullptr) return 0;
    if (attribute->kind != Attribute::Kind::literal) return attribute->count;
    const std::span<const Int> dims = attribute->as<Literal>()[0].dims;
    return std::accumulate(dims.begin(), dims.end(), Int{1}, std::multiplies());
}

Int length_of(const TypedNode& node, const std::string& name) {
    return std::max(entries_in(node.attribute(name)), entries_in(node.attribute(name + "_as_tensor")));
}

void require_one_length(const TypedNode& node, const std::string& prefix, std::initializer_list<const char*> names) {
    const std::string first = prefix + *names.begin();
    for (const char* name : names) {
        const Int length = length_of(node, prefix + name);
        if (length == length_of(node, first)) continue;
        return node.require(false, fmt::format("\"{}{}\" has {} entries, but \"{}\" has {}", prefix, name, length,
                                               first, length_of(node, first)));
    }
}

void require_indices(const TypedNode& node, const std::string& name, Int count) {
    node.require(std::ranges::all_of(node.integers(name), [&](Int index) { return index >= 0 && index < count; }),
                 fmt::format("the entries of \"{}\" must be from 0 to {}", name, count - 1));
}

Int label_count(const TypedNode& node) {
    return std::max({length_of(node, "classlabels_strings"), length_of(node, "classlabels_ints"),
                     length_of(node, "classlabels_int64s")});
}

void limit_old_trees(const TypedNode& node) {
    const bool classifies = node.op().type == "TreeEnsembleClassifier";
    const std::string leaves = classifies ? "class_" : "target_";
    require_one_length(node, "nodes_",
                       {"nodeids", "treeids", "featureids", "modes", "values", "truenodeids", "falsenodeids"});
    require_one_length(node, leaves, {"ids", "nodeids", "treeids", "weights"});
    require_indices(node, leaves + "ids", classifies ? label_count(node) : node.integer("n_targets", 0));
    node.require_choice("nodes_modes",
                        "BRANCH_LEQ BRANCH_LT BRANCH_GTE BRANCH_GT BRANCH_EQ BRANCH_NEQ BRANCH_MEMBER LEAF");
    node.require_choice("aggregate_function", "AVERAGE SUM MIN MAX");
}

void limit_trees(const TypedNode& node) {
    require_one_length(node, "nodes_",
                       {"splits", "featureids", "modes", "truenodeids", "falsenodeids", "trueleafs", "falseleafs"});
    if (node.attribute("nodes_missing_value_tracks_true") != nullptr)
        require_one_length(node, "nodes_", {"splits", "missing_value_tracks_true"});
    require_one_length(node, "leaf_", {"targetids", "weights"});
    require_indices(node, "tree_roots", length_of(node, "nodes_splits"));
    for (const char* name : {"nodes_truenodeids", "nodes_falsenodeids"})
        require_indices(node, name, std::max(length_of(node, "nodes_splits"), length_of(node, "leaf_weights")));
    require_indices(node, "aggregate_function", 4);
    require_indices(node, "post_transform", 5);
    for (const char* name : {"nodes_splits", "leaf_weights"}) {
        const Literal* list = node.literal(name);
        node.require(list == nullptr || !node.input(0).clashes_with({list->type}),
                     fmt::format("\"{}\" must have the input's type", name));
    }
}

void limit_support_vectors(const TypedNode& node) {
    for (const char* name : {"rho", "coefficients", "kernel_params"}) node.require_attribute(name);
    node.require(length_of(node, "kernel_params") == 0 || length_of(node, "kernel_params") == 3,
                 "\"kernel_params\" must have 3 entries");
    node.require_choice("kernel_type", "LINEAR POLY RBF SIGMOID");
    require_one_length(node, "prob_", {"a", "b"});
    require_indices(node, "vectors_per_class", int_max);
    const Int supports = node.integer("n_supports", 0);
    node.require(supports <= 0 || (length_of(node, "coefficients") >= supports &&
                                   length_of(node, "support_vectors") % supports == 0),
                 "there must be a coefficient and a vector for each of \"n_supports\"");
}

void limit_label_encoder(const TypedNode& node) {
    const auto count = [&](std::string_view prefix) {
        return std::ranges::count_if(node.node().attributes,
                                     [&](const Attribute& one) { return one.name.starts_with(prefix); });
    };
    if (node.schema.attribute("keys_strings") == nullptr) return;
    node.require(count("keys_") == 1 && count("values_") == 1, "it must have one list of keys and one of values");
    ValueType keys{node.attribute("keys_strings") != nullptr ? ElementType::string : ElementType::i64};
    if (node.attribute("keys_floats") != nullptr) keys = {ElementType::f32};
    if (const Literal* listed = node.literal("keys_tensor")) keys = {listed->type};
    node.require(!keys.clashes_with(node.input(0)), "the keys must have the input's type");
}

void limit_ngrams(const TypedNode& node) {
    const Int pool = length_of(node, length_of(node, "pool_strings") > 0 ? "pool_strings" : "pool_int64s");
    node.require(pool > 0, "it must have a pool");
    const std::span<const Int> starts = node.integers("ngram_counts");
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const Int end = i + 1 < starts.size() ? starts[i + 1] : pool;
        if (starts[i] >= 0 && starts[i] <= end && end <= pool && (end - starts[i]) % static_cast<Int>(i + 1) == 0)
            continue;
        return node.require(false, "\"ngram_counts\" must split the pool into whole n-grams");
    }
}

}  // namespace

void check_ml_limits(const TypedNode& node) {
    const std::string_view op = node.op().type;
    if (op == "TfIdfVectorizer") limit_ngrams(node);
    if (node.op().domain != "ai.onnx.ml") return;
    node.require_choice("post_transform", "NONE SOFTMAX LOGISTIC SOFTMAX_ZERO PROBIT");
    node.require_choice("norm", "MAX L1 L2");
    node.require_choice("cast_to", "TO_FLOAT TO_STRING TO_INT64");
    node.require_choice("map_form", "DENSE SPARSE");
    if (op.ends_with("Classifier")) node.require(label_count(node) > 0, "it must have class labels");
    if (op.starts_with("TreeEnsemble")) op == "TreeEnsemble" ? limit_trees(node) : limit_old_trees(node);
    if (op.starts_with("SVM")) limit_support_vectors(node);
    if (op == "LabelEncoder") limit_label_encoder(node);
    if (op == "DictVectorizer" && node.input(0).is_known())
        node.require_attribute(node.input(0).container == Container::string_map ? "string_vocabulary"
                                                                                : "int64_vocabulary");
}

}  // namespace shapeproof::core::onnx::schema
