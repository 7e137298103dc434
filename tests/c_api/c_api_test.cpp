#include "shapeproof/c_api.h"

#include <doctest/doctest.h>

#include <fstream>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "support/folder.h"
#include "support/onnx_bytes.h"

namespace shapeproof {
namespace {

/// Frees what a call stores through `out()`.
template <class Object, void (*release)(Object*)>
class Held {
public:
    Held() = default;
    Held(Held&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    ~Held() { release(object_); }

    Object** out() {
        release(std::exchange(object_, nullptr));
        return &object_;
    }
    operator Object*() const { return object_; }  // NOLINT(google-explicit-constructor)
    Object* operator->() const { return object_; }

private:
    Object* object_ = nullptr;
};

using HeldExpr = Held<shapeproof_expr, shapeproof_expr_free>;
using HeldAnalysis = Held<shapeproof_analysis, shapeproof_analysis_free>;
using HeldAnswer = Held<shapeproof_answer, shapeproof_answer_free>;
using HeldOptions = Held<shapeproof_options, shapeproof_options_free>;
using HeldCheck = Held<shapeproof_check_result, shapeproof_check_result_free>;
using Texts = std::vector<std::string>;

void ok(shapeproof_status status) { REQUIRE_MESSAGE(status == SHAPEPROOF_OK, std::string(shapeproof_last_error())); }

bool fails(shapeproof_status status, shapeproof_status expected, const std::string& cause) {
    return status == expected && std::string(shapeproof_last_error()).find(cause) != std::string::npos;
}

HeldExpr expr(const char* text) {
    HeldExpr parsed;
    ok(shapeproof_expr_parse(text, parsed.out()));
    return parsed;
}

std::string text_of(const shapeproof_expr* expression) {
    Held<char, shapeproof_string_free> text;
    ok(shapeproof_expr_text(expression, text.out()));
    return static_cast<char*>(text);
}

HeldExpr rebuilt(const shapeproof_expr* tree) {
    std::vector<HeldExpr> operands;
    for (std::size_t i = 0; i < shapeproof_expr_operand_count(tree); ++i) {
        HeldExpr operand;
        ok(shapeproof_expr_operand(tree, i, operand.out()));
        operands.push_back(rebuilt(operand));
    }
    const std::vector<shapeproof_expr*> pointers(operands.begin(), operands.end());
    const shapeproof_kind kind = shapeproof_expr_kind(tree);
    HeldExpr copy;
    ok(operands.empty()
           ? shapeproof_expr_leaf(kind, shapeproof_expr_name(tree), shapeproof_expr_number(tree), copy.out())
           : shapeproof_expr_apply(kind, pointers.data(), pointers.size(), copy.out()));
    return copy;
}

HeldAnalysis of_n_and_i() {
    HeldAnalysis analysis;
    ok(shapeproof_analysis_new(nullptr, nullptr, analysis.out()));
    ok(shapeproof_add_symbol(analysis, "n", 1, 1000, nullptr));
    ok(shapeproof_add_symbol(analysis, "i", INT64_MIN, INT64_MAX, nullptr));
    return analysis;
}

HeldAnswer answer_to(shapeproof_analysis* analysis, const char* claim) {
    HeldAnswer answer;
    ok(shapeproof_prove(analysis, expr(claim), answer.out()));
    return answer;
}

Texts notes_of(shapeproof_notes notes, shapeproof_note_kind kind, const char* shapeproof_note::* part) {
    Texts texts;
    for (std::size_t i = 0; i < notes.count; ++i) {
        if (notes.items[i].kind == kind) texts.emplace_back(notes.items[i].*part);
    }
    return texts;
}

/// `y = OP(x)` in a node named `only`, where `x` is `[1, c, 2, 2]`.
std::string one_node_model(const std::string& op, const std::string& more) {
    using namespace core::onnx_bytes;
    const auto dim = [](core::Int size) { return field(1, field(1, size)); };
    const std::string shape = dim(1) + field(1, field(2, "c")) + dim(2) + dim(2);
    const std::string input = field(1, "x") + field(2, field(1, field(1, 1) + field(2, shape)));
    return model_of(field(1, node(op, "x", "y", field(3, "only") + more)) + field(11, input) +
                    field(12, field(1, "y")));
}

std::string depth_to_space() {
    using core::onnx_bytes::field;
    return one_node_model("DepthToSpace", field(5, field(1, "blocksize") + field(3, 2) + field(20, 2)));
}

HeldAnalysis analysis_of(const std::string& bytes, const shapeproof_options* options = nullptr) {
    Held<shapeproof_model, shapeproof_model_free> model;
    ok(shapeproof_model_from_bytes(bytes.data(), bytes.size(), model.out()));
    HeldAnalysis analysis;
    ok(shapeproof_analysis_new(model, options, analysis.out()));
    return analysis;
}

HeldCheck checked(shapeproof_analysis* analysis) {
    HeldCheck result;
    ok(shapeproof_check(analysis, result.out()));
    return result;
}

}  // namespace

TEST_CASE("C: every kind of expression can be taken apart and built again") {
    for (const char* text :
         {R"(-a + b * 2 - a // 3 % 4 + symbol("%i") ** 2)", "trunc_div(a, b) + trunc_mod(a, 3) + (a << 2 >> b)",
          "min(a, b, 3) if a < b or not a <= 2 or False else max(a, b)", "(a > b) == (a >= b) and a != b",
          R"(shape("x") == (rank("y"), numel("y"), shape("y")[-1]))"}) {
        const HeldExpr tree = expr(text);
        CHECK(text_of(rebuilt(tree)) == text_of(tree));
    }
    CHECK(shapeproof_expr_kind(expr("a % b")) == SHAPEPROOF_FLOOR_MOD);
    CHECK(shapeproof_expr_kind(expr("a >= b")) == SHAPEPROOF_GREATER_EQUAL);

    const shapeproof_size size{"a", -7};
    std::int64_t value = 0;
    ok(shapeproof_expr_evaluate(expr("a // 2"), {&size, 1}, &value));
    CHECK(value == -4);
    ok(shapeproof_expr_evaluate(expr("a < 0"), {&size, 1}, &value));
    CHECK(value == 1);
    CHECK(fails(shapeproof_expr_evaluate(expr("1 // (a + 7)"), {&size, 1}, &value), SHAPEPROOF_BAD_INPUT, "zero"));
    CHECK(value == 0);
}

TEST_CASE("C: a bad call gets a status and a cause, and clears its result") {
    const HeldExpr dim = expr("n"), condition = expr("n > 1");
    shapeproof_expr* const mixed[] = {dim, condition};
    shapeproof_expr* const dims[] = {dim, dim};
    shapeproof_expr* out = dim;
    CHECK(fails(shapeproof_expr_parse("n +", &out), SHAPEPROOF_BAD_INPUT, "column 4"));
    CHECK(out == nullptr);
    CHECK(fails(shapeproof_expr_parse(nullptr, &out), SHAPEPROOF_BAD_CALL, "text is NULL"));
    CHECK(fails(shapeproof_expr_parse("n", nullptr), SHAPEPROOF_BAD_CALL, "out is NULL"));
    CHECK(fails(shapeproof_expr_operand(condition, 2, &out), SHAPEPROOF_BAD_CALL, "index"));
    CHECK(fails(shapeproof_expr_leaf(SHAPEPROOF_ADD, "", 0, &out), SHAPEPROOF_BAD_CALL, "no operands"));
    CHECK(fails(shapeproof_expr_apply(SHAPEPROOF_POWER, dims, 2, &out), SHAPEPROOF_BAD_CALL, "0 to 1024"));
    for (int kind = 0; kind <= SHAPEPROOF_NOT; ++kind) {
        CHECK(shapeproof_expr_apply(static_cast<shapeproof_kind>(kind), mixed, 2, &out) == SHAPEPROOF_BAD_CALL);
        if (kind != SHAPEPROOF_TUPLE)
            CHECK(shapeproof_expr_apply(static_cast<shapeproof_kind>(kind), nullptr, 0, &out) == SHAPEPROOF_BAD_CALL);
    }

    const HeldAnalysis analysis = of_n_and_i();
    HeldAnswer answer;
    CHECK(fails(shapeproof_prove(analysis, dim, answer.out()), SHAPEPROOF_BAD_CALL, "claim must be a condition"));
    CHECK(fails(shapeproof_prove(nullptr, condition, answer.out()), SHAPEPROOF_BAD_CALL, "analysis is NULL"));
    CHECK(fails(shapeproof_prove(analysis, expr("other > 0"), answer.out()), SHAPEPROOF_BAD_INPUT, "other"));
    CHECK(fails(shapeproof_add_symbol(analysis, "n", 0, 1, nullptr), SHAPEPROOF_BAD_INPUT, "already"));
    CHECK(fails(shapeproof_pop_scope(analysis), SHAPEPROOF_BAD_CALL, "no scope"));
    std::thread([] { shapeproof_pop_scope(nullptr); }).join();
    CHECK(std::string(shapeproof_last_error()) == "no scope is open");
    CHECK(answer_to(analysis, "n >= 1")->outcome == SHAPEPROOF_PROVED);
}

TEST_CASE("C: an expression can't grow past the limits") {
    std::vector<HeldExpr> sums;
    sums.push_back(expr("n"));
    shapeproof_status status = SHAPEPROOF_OK;
    while (status == SHAPEPROOF_OK && sums.size() < 64) {
        shapeproof_expr* const twice[] = {sums.back(), sums.back()};
        status = shapeproof_expr_apply(SHAPEPROOF_ADD, twice, 2, sums.emplace_back().out());
    }
    CHECK(fails(status, SHAPEPROOF_BAD_INPUT, "too large"));
}

TEST_CASE("C: facts, scopes and answers") {
    const HeldAnalysis analysis = of_n_and_i();
    ok(shapeproof_assume(analysis, expr("n % 8 == 0")));
    ok(shapeproof_push_scope(analysis, expr("0 <= i < n"), false));
    CHECK(answer_to(analysis, "i < 1000")->outcome == SHAPEPROOF_PROVED);

    HeldAnswer grounds;
    ok(shapeproof_grounds(analysis, expr("n >= 8"), grounds.out()));
    CHECK(notes_of(grounds->notes, SHAPEPROOF_NOTE_ASSUMPTION, &shapeproof_note::text) == Texts{"n % 8 == 0"});
    shapeproof_range range{};
    ok(shapeproof_bounds(analysis, expr("i + 1"), &range));
    CHECK((range.has_least && range.has_greatest && range.least == 1 && range.greatest == 1000));
    HeldExpr simple;
    ok(shapeproof_simplify(analysis, expr("(n + 7) // 8 * 8"), simple.out()));
    CHECK(text_of(simple) == "n");

    ok(shapeproof_push_scope(analysis, expr("n < 8"), true));
    CHECK(answer_to(analysis, "i == 5")->outcome == SHAPEPROOF_VACUOUS);
    ok(shapeproof_pop_scope(analysis));
    ok(shapeproof_pop_scope(analysis));

    const HeldAnswer refuted = answer_to(analysis, "i < 1000");
    REQUIRE(refuted->outcome == SHAPEPROOF_REFUTED);
    std::int64_t holds = 1;
    ok(shapeproof_expr_evaluate(expr("i < 1000 or n % 8 != 0"), refuted->counterexample, &holds));
    CHECK(holds == 0);

    // It is still open when the analysis is freed.
    ok(shapeproof_push_scope(analysis, expr("n < 8"), false));
    CHECK(fails(shapeproof_prove(analysis, expr("i == 5"), grounds.out()), SHAPEPROOF_BAD_INPUT, "contradict"));
}

TEST_CASE("C: a question can be cancelled or run out of time") {
    const HeldAnalysis analysis = of_n_and_i();
    const char* const hard = "i * i * i - 7 * i != n * n + 123456";
    ok(shapeproof_set_cancelled(analysis, true));
    CHECK(answer_to(analysis, hard)->limit == SHAPEPROOF_LIMIT_CANCELLED);
    ok(shapeproof_set_cancelled(analysis, false));
    ok(shapeproof_limit_queries(analysis, 0));
    CHECK(answer_to(analysis, hard)->limit == SHAPEPROOF_LIMIT_TIME);
    ok(shapeproof_limit_queries(analysis, -1));
    CHECK(answer_to(analysis, "i + n != 7")->outcome == SHAPEPROOF_REFUTED);
}

TEST_CASE("C: a model's verdict and shapes") {
    const HeldAnalysis analysis = analysis_of(depth_to_space());
    const HeldCheck result = checked(analysis);
    REQUIRE(result->verdict == SHAPEPROOF_VERDICT_CONDITIONAL);
    CHECK(std::string(result->valid_when) == "c % 4 == 0");
    CHECK(result->witness->items[0].value == 4);
    CHECK(result->counterexample->items[0].value % 4 != 0);
    CHECK(std::string(result->symbols.items[0].name) == "c");
    CHECK(notes_of(result->notes, SHAPEPROOF_NOTE_FAILURE, &shapeproof_note::subject) == Texts{"only"});

    HeldExpr dims;
    ok(shapeproof_shape(analysis, "y", dims.out()));
    CHECK(text_of(dims) == "(1, c // 4, 4, 4)");
    ok(shapeproof_elements(analysis, "y", dims.out()));
    CHECK(static_cast<shapeproof_expr*>(dims) == nullptr);
    CHECK(fails(shapeproof_shape(analysis, "z", dims.out()), SHAPEPROOF_BAD_INPUT, "z"));

    Held<shapeproof_inference, shapeproof_inference_free> inference;
    ok(shapeproof_infer(analysis, inference.out()));
    REQUIRE(inference->value_count == 2);
    const shapeproof_value& y = inference->values[1];
    CHECK(Texts{y.name, y.element_type, y.dims[1]} == Texts{"y", "float32", "c // 4"});
    CHECK(y.rank == 4);

    ok(shapeproof_elements(analysis_of(one_node_model("Shape", "")), "y", dims.out()));
    CHECK(text_of(dims) == "(1, c, 2, 2)");
}

TEST_CASE("C: options") {
    HeldOptions options;
    ok(shapeproof_options_new(options.out()));
    ok(shapeproof_options_dim(options, "c", 5, 7));
    const HeldCheck never = checked(analysis_of(depth_to_space(), options));
    CHECK(never->verdict == SHAPEPROOF_VERDICT_NEVER);
    CHECK(never->witness == nullptr);
    CHECK(!notes_of(never->notes, SHAPEPROOF_NOTE_CONFLICT, &shapeproof_note::text).empty());

    const HeldExpr eight = expr("8");
    shapeproof_expr* const eights[] = {eight, eight, eight, eight};
    HeldExpr shape;
    ok(shapeproof_expr_apply(SHAPEPROOF_TUPLE, eights, 4, shape.out()));
    ok(shapeproof_options_new(options.out()));
    ok(shapeproof_options_shape(options, "x", shape));
    CHECK(checked(analysis_of(depth_to_space(), options))->verdict == SHAPEPROOF_VERDICT_ALWAYS);

    const std::string too_new = one_node_model("Rellu", "") + core::onnx_bytes::field(1, 99);
    CHECK(notes_of(checked(analysis_of(too_new))->notes, SHAPEPROOF_NOTE_REFUSAL, &shapeproof_note::text).size() == 1);
    ok(shapeproof_options_shapes_only(options, true));
    const HeldCheck unknown = checked(analysis_of(too_new, options));
    CHECK(unknown->verdict == SHAPEPROOF_VERDICT_UNKNOWN);
    CHECK(notes_of(unknown->notes, SHAPEPROOF_NOTE_UNKNOWN, &shapeproof_note::subject) == Texts{"only"});
    CHECK(fails(shapeproof_options_rules(options, "absent.rules"), SHAPEPROOF_BAD_INPUT, "absent.rules"));
    CHECK(shapeproof_options_value(options, "x", "1..") == SHAPEPROOF_BAD_INPUT);
    CHECK(shapeproof_options_timeout(options, -1) == SHAPEPROOF_BAD_CALL);
}

TEST_CASE("C: a model is loaded from a file") {
    const Folder folder;
    const std::string path = folder / "model.onnx";
    Held<shapeproof_model, shapeproof_model_free> model;
    CHECK(fails(shapeproof_model_load(path.c_str(), model.out()), SHAPEPROOF_BAD_INPUT, path));
    std::ofstream(path, std::ios::binary) << depth_to_space();
    ok(shapeproof_model_load(path.c_str(), model.out()));
    CHECK(Texts{shapeproof_model_input(model, 0), shapeproof_model_output(model, 0)} == Texts{"x", "y"});
    CHECK(shapeproof_model_input(model, 1) == nullptr);
}

}  // namespace shapeproof
