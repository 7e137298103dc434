#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"

// Ops that read text, and ImageDecoder, which reads bytes.
namespace shapeproof::core::onnx {
namespace {

void string_concat(Op& op) { op.output(0, broadcast(op, op.shape(0), op.shape(1)), ElementType::string); }

void regex_full_match(Op& op) {
    op.text("pattern");
    op.output(0, op.shape(0), ElementType::boolean);
}

void string_split(Op& op) {
    const Shape& x = op.shape(0);
    const Int splits = op.integer("maxsplit", -1);
    const Dim most = splits >= 0 && splits < INT32_MAX ? splits + 1 : int_max;
    op.output(0, joined(x, {select(product(x) == 0, 0, op.symbols().data_dependent(0, most))}), ElementType::string);
    op.output(1, x, ElementType::i64);
}

void tokenizer(Op& op) {
    Shape x = op.shape(0);
    op.require(x.count() == 1 || x.count() == 2, "the input must have rank 1 or 2, but has rank {}", x.count());
    const List<std::string_view> separators = op.texts("separators");
    op.require(op.has("separators") ? !separators.empty() : !op.text("tokenexp", "").empty(),
               "there must be separators or a tokenexp");
    const Int shortest = op.integer("mincharnum");
    const bool by_character = separators.count() == 1 && separators[0].empty();
    op.require(shortest >= 1 && (!by_character || shortest == 1),
               "mincharnum must be positive, and 1 where each character is a token, but is {}", shortest);
    // No strings get no axis of tokens.
    if (op.branch(is_empty(x))) {
        x[-1] = 0;
    } else {
        x.push_back(op.symbols().data_dependent(0, int_max));
    }
    op.output(0, x, ElementType::string);
}

void string_normalizer(Op& op) {
    Shape x = op.shape(0);
    choice(op, "case_change_action", {"NONE", "LOWER", "UPPER"}, "case_change_action must be NONE, LOWER or UPPER");
    op.require(x.count() == 1 || x.count() == 2, "the input must have rank 1 or 2, but has rank {}", x.count());
    if (x.count() == 2) {
        op.require(x[0] == 1, "the input must have one row, but has {}", x[0]);
        check_on_loading(op, x[0].is_constant(), "the row count is a static 1");
    }
    op.require(x[-1] >= 1, "the input must not be empty");
    // Where every word is dropped, one empty string is left.
    if (!op.texts("stopwords").empty()) x[-1] = op.symbols().data_dependent(1, x[-1]);
    op.output(0, x, ElementType::string);
}

void tf_idf_vectorizer(Op& op) {
    Shape x = op.shape(0);
    const std::string_view mode = op.text("mode");
    const Int shortest = op.integer("min_gram_length");
    const Int longest = op.integer("max_gram_length");
    const Int lengths = op.integers("ngram_counts").count();
    const Ints columns = op.integers("ngram_indexes");
    const Int weights = op.reals("weights").count();
    op.require(mode == "TF" || mode == "IDF" || mode == "TFIDF", "mode must be TF, IDF or TFIDF");
    op.require(1 <= shortest && shortest <= longest && longest <= lengths,
               "the n-gram lengths {} to {} must lie within 1 to {}", shortest, longest, lengths);
    op.require(op.integer("max_skip_count") >= 0, "max_skip_count must not be negative");
    op.require(!columns.empty() && *std::min_element(columns.begin(), columns.end()) >= 0,
               "ngram_indexes must not be empty or negative");
    op.require(weights == 0 || weights == columns.count(), "there must be {} weights, but there are {}",
               columns.count(), weights);
    op.require(x.count() == 1 || x.count() == 2, "the input must have rank 1 or 2, but has rank {}", x.count());
    if (x.count() == 2) op.require(x[0] >= 1, "the batch must not be empty");
    x[-1] = Dim(*std::max_element(columns.begin(), columns.end())) + 1;
    op.output(0, x, ElementType::f32);
}

void image_decoder(Op& op) {
    op.shape(0, 1);
    const std::string_view format =
        choice(op, "pixel_format", {"RGB", "BGR", "Grayscale"}, "pixel_format must be RGB, BGR or Grayscale");
    // The spec answers bytes that it can't decode with an empty image.
    const Dim height = op.symbols().data_dependent(0, INT32_MAX);
    const Dim width = op.symbols().data_dependent(0, INT32_MAX);
    op.output(0, {height, width, format == "Grayscale" ? 1 : 3}, ElementType::u8);
}

}  // namespace

void register_string_ops(Registry& registry) {
    registry.add("ai.onnx", "StringConcat", 20, string_concat).pure();
    registry.add("ai.onnx", "RegexFullMatch", 20, regex_full_match).pure();
    registry.add("ai.onnx", "StringSplit", 20, string_split).pure();
    registry.add(microsoft, "Tokenizer", 1, tokenizer).pure();
    registry.add("ai.onnx", "StringNormalizer", 10, string_normalizer).pure();
    registry.add("ai.onnx", "TfIdfVectorizer", 9, tf_idf_vectorizer).pure();
    registry.add("ai.onnx", "ImageDecoder", 20, image_decoder).pure();
}

}  // namespace shapeproof::core::onnx
