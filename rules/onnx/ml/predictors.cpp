#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/ml/table.h"
#include "rules/shape/checks.h"

// The classifiers and regressors of ai.onnx.ml.
namespace shapeproof::core::onnx {
namespace {

Int label_count(Op& op) {
    const Int strings = entry_count(op, "classlabels_strings");
    return strings > 0 ? strings : entry_count(op, "classlabels_ints") + entry_count(op, "classlabels_int64s");
}

void output_classes(Op& op, Dim rows, Dim scores) {
    op.output(0, {rows}, entry_count(op, "classlabels_strings") > 0 ? ElementType::string : ElementType::i64);
    op.output(1, {rows, scores}, ElementType::f32);
}

/// Requires a coefficient for each feature and result, and gives the number of rows.
Dim linear_rows(Op& op, Int results) {
    const Table table(op);
    const Int coefficients = entry_count(op, "coefficients");
    op.require(results >= 1, "there must be a target or an intercept at least");
    op.require(table.features * results <= coefficients, "{} coefficients are too few for {} results of {} features",
               coefficients, results, table.features);
    op.require_portable(table.features * results == coefficients,
                        "the runtime uses only some of the {} coefficients for {} results of {} features", coefficients,
                        results, table.features);
    op.warn_if_accidental(table.features * results == coefficients, "{} features use only some of the {} coefficients",
                          table.features, coefficients);
    return table.rows;
}

void linear_classifier(Op& op) {
    const Int classes = entry_count(op, "intercepts");
    // One score between two labels is given for both.
    output_classes(op, linear_rows(op, classes), classes == 1 && label_count(op) == 2 ? 2 : classes);
}

void linear_regressor(Op& op) {
    const Int targets = op.integer("targets", 1);
    op.output(0, {linear_rows(op, targets), targets}, ElementType::f32);
}

/// With no support vectors the machine is linear, with a row of coefficients for each of `results`.
Dim machine_rows(Op& op, Dim vectors, Int results) {
    const Table table(op);
    const Dim features = select(vectors > 0, floor_div(entry_count(op, "support_vectors"), vectors),
                                floor_div(entry_count(op, "coefficients"), results));
    op.require(table.features == features, "the input must have {} features, but has {}", features, table.features);
    return table.rows;
}

void svm_classifier(Op& op) {
    const Dim vectors = sum(as_dims(op.integers("vectors_per_class", {})));
    const Int classes = label_count(op);
    op.require(classes >= 1, "there must be class labels");
    // Without probabilities, support vectors give a score for each pair of classes.
    const Cond by_pairs = vectors > 0 && entry_count(op, "prob_a") == 0 && classes > 2;
    output_classes(op, machine_rows(op, vectors, classes),
                   select(by_pairs, floor_div(Dim(classes) * (classes - 1), 2), classes));
}

void svm_regressor(Op& op) { op.output(0, {machine_rows(op, op.integer("n_supports", 0), 1), 1}, ElementType::f32); }

/// Requires every feature that a node reads, and gives the number of rows.
Dim forest_rows(Op& op) {
    const Table table(op);
    const bool is_list = op.shape(0).count() == 1;
    op.require(!is_list || op.version() < 3, "the input must have rank 2 from opset 3");
    const Ints read = op.integers("nodes_featureids");
    const Int last = read.empty() ? 0 : *std::max_element(read.begin(), read.end());
    // The runtime takes a list as one row of one feature.
    const Dim features = is_list ? min(table.features, 1) : table.features;
    op.require(last < features, "a tree reads feature {}, but there are only {}", last, features);
    return table.rows;
}

void require_not_withdrawn(Op& op) { op.require(op.version() < 5, "TreeEnsemble replaces this op from opset 5"); }

Int target_count(Op& op) {
    const Int targets = op.integer("n_targets");
    op.require(targets >= 1, "n_targets must be positive, but is {}", targets);
    return targets;
}

void tree_classifier(Op& op) {
    require_not_withdrawn(op);
    output_classes(op, forest_rows(op), label_count(op));
}

void tree_regressor(Op& op) {
    require_not_withdrawn(op);
    const Dim rows = forest_rows(op);
    op.output(0, {rows, target_count(op)}, ElementType::f32);
}

void tree_ensemble(Op& op) {
    const Dim rows = forest_rows(op);
    op.output(0, {rows, target_count(op)});
}

}  // namespace

void register_ml_predictor_ops(Registry& registry) {
    registry.add("ai.onnx.ml", "LinearClassifier", 1, linear_classifier).pure();
    registry.add("ai.onnx.ml", "LinearRegressor", 1, linear_regressor).pure();
    registry.add("ai.onnx.ml", "SVMClassifier", 1, svm_classifier).pure();
    registry.add("ai.onnx.ml", "SVMRegressor", 1, svm_regressor).pure();
    registry.add("ai.onnx.ml", "TreeEnsembleClassifier", 1, tree_classifier).pure();
    registry.add("ai.onnx.ml", "TreeEnsembleRegressor", 1, tree_regressor).pure();
    registry.add("ai.onnx.ml", "TreeEnsemble", 5, tree_ensemble).pure();
}

}  // namespace shapeproof::core::onnx
