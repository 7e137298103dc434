"""The ops of ai.onnx.ml."""

from functools import partial

import numpy as np
from onnx import numpy_helper

from ..catalog import generator

ml = partial(generator, domain="ai.onnx.ml")


def table(c, features, type="f32"):
    return c.input(c.misranked([*c.pick([], [c.size()], [c.size()]), c.like(features)]), type)


def labels(c, count, integers="classlabels_ints"):
    return {integers: list(range(count))} if c.chance(0.5) else {"classlabels_strings": [str(i) for i in range(count)]}


def reals(count):
    return [0.5] * count or None


@ml("ArrayFeatureExtractor")
def array_feature_extractor(c):
    dims = c.dims(0, 1) if c.rarely() else c.dims(1, 3)
    last = int(dims[-1]) if dims else 1
    indices = [c.pick(-1, last) if c.rarely() else c.between(0, max(last - 1, 0)) for _ in range(c.pick(0, 1, 2, 2, 4))]
    c.apply([c.input(dims, c.pick("f32", "i64", "string")), c.data(indices) if c.chance(0.2) else c.ints(indices)])


@ml("Binarizer")
def binarizer(c):
    c.apply([c.input(c.dims(0, 3))], threshold=c.maybe(1.0))


@ml("CastMap")
def cast_map(c):
    form = c.pick(None, "DENSE", "SPARSE")
    c.apply(
        [c.map_input("i64", "f32", {0: 1.0, 2: 3.0})],
        cast_to=c.pick("TO_FLOAT", "TO_STRING", "TO_INT64"),
        map_form=form or "DENSE",
        max_map=c.between(0, 5),
    )


@ml("DictVectorizer")
def dict_vectorizer(c):
    words = [str(i) for i in range(c.between(1, 4))]
    if c.chance(0.5):
        c.apply([c.map_input("string", "f32", {"0": 1.0})], string_vocabulary=words)
    else:
        c.apply([c.map_input("i64", "f32", {0: 1.0})], int64_vocabulary=[int(word) for word in words])


@ml("CategoryMapper")
def category_mapper(c):
    x = c.input(c.dims(0, 3), c.pick("i64", "string"))
    c.apply([x], cats_int64s=[1, 2], cats_strings=["a", "b", "c"][: 2 + c.rarely()])


@ml("FeatureVectorizer")
def feature_vectorizer(c):
    rows = c.size()
    shapes = [[c.size()] if c.chance(0.1) else [c.like(rows), *c.dims(1, 2)] for _ in range(c.between(1, 3))]
    widths = [c.between(1, 4) for _ in range(len(shapes) + c.rarely())]
    c.apply([c.input(dims) for dims in shapes], inputdimensions=widths)
    # The kernel reads and writes out of bounds.
    c.invalid_when(lambda at: len({at(dims[0]) if len(dims) > 1 else 1 for dims in shapes}) > 1)


@ml("Imputer")
def imputer(c):
    type = c.pick("f32", "i64")
    count = c.between(1, 3)
    if (type == "f32") != c.rarely():
        values = {"imputed_value_floats": reals(count), "replaced_value_float": 0.0}
    else:
        values = {"imputed_value_int64s": [1] * count, "replaced_value_int64": 0}
    c.apply([c.input(c.dims(0, 3), type)], **values)


@ml("LabelEncoder")
def label_encoder(c):
    if c.opset == 1:
        c.apply([c.input(c.dims(0, 3), c.pick("i64", "string"))], classes_strings=None if c.rarely() else ["a"])
        return
    lists = {"i64": ("int64s", [1, 2, 3]), "f32": ("floats", [1.0, 2.0, 3.0]), "string": ("strings", ["a", "b", "c"])}
    key, value = c.pick(*lists), c.pick(*lists)
    attributes = {f"keys_{lists[key][0]}": lists[key][1], f"values_{lists[value][0]}": lists[value][1][c.rarely() :]}
    if c.opset >= 4 and key == "string" and c.chance(0.5):
        tensors = {"values_tensor": np.int16([1, 2, 3]), "default_tensor": np.int16([0])}
        attributes = {"keys_strings": lists[key][1], **{k: numpy_helper.from_array(v) for k, v in tensors.items()}}
    c.apply([c.input(c.dims(0, 3), c.pick(*lists) if c.rarely() else key)], **attributes)


@ml("Normalizer")
def normalizer(c):
    dims = c.misranked(c.dims(1, 2))
    c.apply([c.input(dims, c.pick("f32", "i64"))], norm=c.pick("MAX", "L1", "L2"))
    c.invalid_when(lambda at: not dims)


@ml("OneHotEncoder")
def one_hot_encoder(c):
    c.data_may_fail = True
    type = c.pick("i64", "f32", "string")
    categories = {"cats_strings": ["a", "b"]} if type == "string" else {"cats_int64s": list(range(c.between(1, 4)))}
    c.apply([c.input(c.dims(0, 3), type)], zeros=c.pick(None, 1, 0), **({} if c.rarely() else categories))


@ml("Scaler")
def scaler(c):
    count = c.between(1, 4)
    c.apply([table(c, count, c.pick("f32", "f64", "i64"))], scale=reals(count), offset=reals(count + c.rarely()))


@ml("ZipMap")
def zip_map(c):
    count = c.between(1, 4)
    c.apply([table(c, count)], **labels(c, count, "classlabels_int64s"))


@ml("LinearClassifier")
def linear_classifier(c):
    classes, features = c.between(1, 3), c.between(1, 4)
    c.apply(
        [table(c, features, c.pick("f32", "f64", "i64"))],
        2,
        coefficients=reals(classes * features),
        intercepts=None if c.rarely() else reals(classes),
        post_transform=c.pick(None, "LOGISTIC", "SOFTMAX"),
        **labels(c, 2 if classes == 1 and c.chance(0.7) else classes),
    )


@ml("LinearRegressor")
def linear_regressor(c):
    targets, features = c.between(1, 3), c.between(1, 4)
    c.apply([table(c, features)], coefficients=reals(targets * features), intercepts=reals(targets), targets=targets)


@ml("SVMClassifier")
def svm_classifier(c):
    classes, features = c.between(2, 4), c.between(1, 4)
    pairs = classes * (classes - 1) // 2
    attributes = {"coefficients": reals(classes * features), "rho": reals(1)}
    if c.chance(0.7):
        attributes = {
            "coefficients": reals(classes * (classes - 1)),
            "rho": reals(pairs),
            "vectors_per_class": [1] * classes,
            "support_vectors": reals(classes * features),
            **dict.fromkeys(("prob_a", "prob_b"), c.maybe(reals(pairs))),
        }
    c.apply([table(c, features)], 2, kernel_params=[1.0, 0.0, 2.0], **attributes, **labels(c, classes))


@ml("SVMRegressor")
def svm_regressor(c):
    vectors, features = c.between(0, 3), c.between(1, 4)
    c.apply(
        [table(c, features)],
        n_supports=vectors,
        support_vectors=reals(vectors * features),
        coefficients=reals(vectors or features),
        rho=reals(1),
        kernel_params=[1.0, 0.0, 2.0],
    )


@ml("TreeEnsembleClassifier", "TreeEnsembleRegressor")
def forest(c):
    feature, count = c.between(0, 3), c.between(2, 3)
    leaves = {"treeids": [0, 0], "nodeids": [1, 2], "ids": [0, c.pick(0, 1)], "weights": reals(2)}
    classifies = c.op.endswith("Classifier")
    dims = c.misranked([*c.pick([], [c.size()], [c.size()]), c.like(feature + c.between(1, 2))])
    c.apply(
        [c.input(dims, c.pick("f32", "f64"))],
        2 if classifies else 1,
        nodes_treeids=[0, 0, 0],
        nodes_nodeids=[0, 1, 2],
        nodes_featureids=[feature, c.pick(0, 0, 2), 0],
        nodes_modes=["BRANCH_LEQ", "LEAF", "LEAF"],
        nodes_values=reals(3),
        nodes_truenodeids=[1, 0, 0],
        nodes_falsenodeids=[2, 0, 0],
        **{f"{'class' if classifies else 'target'}_{key}": value for key, value in leaves.items()},
        **(labels(c, count, "classlabels_int64s") if classifies else {"n_targets": count}),
    )
    c.invalid_when(lambda at: at(dims) == [0])


@ml("TreeEnsemble")
def tree_ensemble(c):
    feature, type = c.between(0, 3), c.pick("f32", "f64")
    dtype = np.float32 if type == "f32" else np.float64
    c.apply(
        [table(c, feature + c.between(1, 2), type)],
        n_targets=c.between(2, 3),
        tree_roots=[0],
        nodes_featureids=[feature],
        nodes_modes=numpy_helper.from_array(np.uint8([0])),
        nodes_splits=numpy_helper.from_array(np.ones(1, dtype)),
        nodes_truenodeids=[0],
        nodes_falsenodeids=[1],
        nodes_trueleafs=[1],
        nodes_falseleafs=[1],
        leaf_targetids=[0, 1],
        leaf_weights=numpy_helper.from_array(np.ones(2, dtype)),
    )
