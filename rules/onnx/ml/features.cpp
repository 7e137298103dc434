#include "rules/onnx/families.h"
#include "rules/onnx/ml/table.h"

// The ops of ai.onnx.ml that prepare features or package results.
namespace shapeproof::core::onnx {
namespace {

const Shape& non_scalar(Op& op, Int index) {
    op.require(!op.shape(index).empty(), "input {} must not be a scalar", index);
    return op.shape(index);
}

ElementType other_of_string_and_integer(ElementType type) {
    if (type == ElementType::unknown) return type;
    return type == ElementType::string ? ElementType::i64 : ElementType::string;
}

void array_feature_extractor(Op& op) {
    Shape x = non_scalar(op, 0);
    const Dim count = product(op.shape(1));
    op.require(count >= 1, "there must be an index at least");
    op.require_within(op.input(1), 0, x[-1] - 1, "an index must be from {} to {}, but is {}");
    x[-1] = count;
    op.output(0, x.count() == 1 ? Shape{1, count} : x);
}

void binarizer(Op& op) { op.output(0, op.shape(0)); }

void category_mapper(Op& op) {
    const Int integers = entry_count(op, "cats_int64s");
    const Int strings = entry_count(op, "cats_strings");
    op.require(integers == strings && op.has("cats_int64s"),
               "the categories must come in pairs, but there are {} integers and {} strings", integers, strings);
    op.output(0, op.shape(0), other_of_string_and_integer(op.input(0).type));
}

void feature_vectorizer(Op& op) {
    const Ints widths = op.integers("inputdimensions");
    op.require(widths.count() == op.input_count(), "inputdimensions must have {} entries, but has {}", op.input_count(),
               widths.count());
    const auto rows_of = [&](Int index) { return non_scalar(op, index).count() == 1 ? 1 : op.shape(index)[0]; };
    const Dim rows = rows_of(0);
    op.require(rows >= 1 || widths.count() == 1, "the runtime crashes on an empty batch of several inputs");
    Dim total = 0;
    for (Int i = 0; i < widths.count(); ++i) {
        op.require(widths[i] >= 0, "inputdimensions must not be negative");
        op.require(rows_of(i) == rows, "the inputs must have one batch size, but have {} and {}", rows, rows_of(i));
        total += widths[i];
    }
    op.output(0, {rows, total}, ElementType::f32);
}

void imputer(Op& op) {
    const bool reals = entry_count(op, "imputed_value_floats") > 0;
    const bool integers = entry_count(op, "imputed_value_int64s") > 0;
    const ElementType type = op.input(0).type;
    op.require(reals != integers && (type == ElementType::unknown || reals == is_float(type)),
               "there must be imputed values, and only of the input's type");
    op.output(0, non_scalar(op, 0));
}

void first_label_encoder(Op& op) {
    op.require(op.has("classes_strings"), "the attribute classes_strings is missing");
    op.output(0, op.shape(0), other_of_string_and_integer(op.input(0).type));
}

/// The keys or the values of a LabelEncoder.
struct Labels {
    ElementType type = ElementType::unknown;
    Dim count;
};

Labels labels_of(Op& op, std::string_view tensor, std::string_view strings, std::string_view integers,
                 std::string_view reals) {
    if (op.has(tensor)) {
        const Literal& literal = op.literal(tensor);
        return {literal.type, product(Shape(literal.dims.begin(), literal.dims.end()))};
    }
    if (op.has(strings)) return {ElementType::string, entry_count(op, strings)};
    if (op.has(integers)) return {ElementType::i64, entry_count(op, integers)};
    op.require(op.has(reals), "there must be keys and values");
    return {ElementType::f32, entry_count(op, reals)};
}

void label_encoder(Op& op) {
    const Labels keys = labels_of(op, "keys_tensor", "keys_strings", "keys_int64s", "keys_floats");
    const Labels values = labels_of(op, "values_tensor", "values_strings", "values_int64s", "values_floats");
    const ElementType type = op.input(0).type;
    op.require(type == ElementType::unknown || type == keys.type, "the keys must have the input's type");
    op.require(keys.count == values.count, "there are {} keys but {} values", keys.count, values.count);
    op.output(0, op.shape(0), values.type);
}

void normalizer(Op& op) {
    static_cast<void>(Table(op));
    op.output(0, op.shape(0), ElementType::f32);
}

void one_hot_encoder(Op& op) {
    const Int integers = entry_count(op, "cats_int64s");
    const Int strings = entry_count(op, "cats_strings");
    op.require((integers > 0) != (strings > 0), "there must be integer or string categories, and not both");
    if (!op.flag("zeros", true) && !op.proves(product(op.shape(0)) == 0)) {
        op.require_of_contents(op.input(0), "each element must be one of the categories");
    }
    op.output(0, joined(op.shape(0), {integers + strings}), ElementType::f32);
}

void scaler(Op& op) {
    const Shape& x = non_scalar(op, 0);
    const Int scales = entry_count(op, "scale");
    const Int offsets = entry_count(op, "offset");
    const Dim features = x[x.count() == 1 ? 0 : 1];
    op.require(scales >= 1 && scales == offsets,
               "there must be as many scales as offsets, and some, but there are {} and {}", scales, offsets);
    op.require(scales == 1 || features == scales, "there are {} scales for {} features", scales, features);
    op.output(0, x, ElementType::f32);
}

void dict_vectorizer(Op& op) {
    const Int strings = entry_count(op, "string_vocabulary");
    op.output(0, {1, strings > 0 ? strings : entry_count(op, "int64_vocabulary")});
}

void cast_map(Op& op) {
    const std::string_view target = op.text("cast_to", "TO_FLOAT");
    const bool sparse = op.text("map_form", "DENSE") == "SPARSE";
    const Int width = op.integer("max_map", 1);
    op.require(!sparse || width >= 1, "max_map must be positive, but is {}", width);
    const ElementType number = target == "TO_INT64" ? ElementType::i64 : ElementType::f32;
    op.output(0, {1, sparse ? Dim(width) : op.symbols().data_dependent(0, int_max)},
              target == "TO_STRING" ? ElementType::string : number);
}

void zip_map(Op& op) {
    const Table table(op);
    const Int labels = entry_count(op, "classlabels_strings") + entry_count(op, "classlabels_int64s");
    op.require(table.features == labels, "there are {} labels for {} columns", labels, table.features);
    Tensor maps;
    maps.kind = ValueKind::sequence;
    maps.length = table.rows;
    maps.uniform = true;
    maps.items.emplace_back().kind = ValueKind::map;
    op.output(0, std::move(maps));
}

}  // namespace

void register_ml_feature_ops(Registry& registry) {
    registry.add("ai.onnx.ml", "ArrayFeatureExtractor", 1, array_feature_extractor).pure();
    registry.add("ai.onnx.ml", "Binarizer", 1, binarizer).pure();
    registry.add("ai.onnx.ml", "CastMap", 1, cast_map).pure();
    registry.add("ai.onnx.ml", "CategoryMapper", 1, category_mapper).pure();
    registry.add("ai.onnx.ml", "DictVectorizer", 1, dict_vectorizer).pure();
    registry.add("ai.onnx.ml", "FeatureVectorizer", 1, feature_vectorizer).pure();
    registry.add("ai.onnx.ml", "Imputer", 1, imputer).pure();
    registry.add("ai.onnx.ml", "LabelEncoder", 1, first_label_encoder).pure();
    registry.add("ai.onnx.ml", "LabelEncoder", 2, label_encoder).pure();
    registry.add("ai.onnx.ml", "Normalizer", 1, normalizer).pure();
    registry.add("ai.onnx.ml", "OneHotEncoder", 1, one_hot_encoder).pure();
    registry.add("ai.onnx.ml", "Scaler", 1, scaler).pure();
    registry.add("ai.onnx.ml", "ZipMap", 1, zip_map).pure();
}

}  // namespace shapeproof::core::onnx
