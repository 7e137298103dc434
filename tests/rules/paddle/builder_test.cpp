#include <doctest/doctest.h>

#include "shapeproof/shapeproof.h"

namespace shapeproof {
namespace {

using Integers = std::vector<std::int64_t>;

/// `x.reshape([x.shape[0] * x.shape[1], 8, -1])`, as Paddle exports it.
Model merged_heads() {
    Model model;
    model.add_node("pd_op.data", {}, {"x"}, {{"name", "x"}, {"shape", Integers{-1, -1, -1}}, {"dtype", "float32"}});
    model.add_node("pd_op.shape64", {"x"}, {"dims"});
    for (const std::int64_t i : {0, 1, 2}) {
        model.add_node("pd_op.full_int_array", {}, {"at" + std::to_string(i)}, {{"value", Integers{i}}});
    }
    const Attributes one_element{{"axes", Integers{0}}, {"decrease_axis", Integers{0}}};
    model.add_node("pd_op.slice", {"dims", "at0", "at1"}, {"batch"}, one_element);
    model.add_node("pd_op.slice", {"dims", "at1", "at2"}, {"length"}, one_element);
    model.add_node("pd_op.multiply", {"batch", "length"}, {"tokens"});
    model.add_node("pd_op.full", {}, {"heads"}, {{"shape", Integers{}}, {"value", 8.0}, {"dtype", "int64"}});
    model.add_node("builtin.constant", {}, {"rest"}, {{"shape", Integers{}}, {"value", Integers{-1}}});
    model.add_node("builtin.combine", {"tokens", "heads", "rest"}, {"entries"});
    model.add_node("pd_op.stack", {"entries"}, {"target"}, {{"axis", std::int64_t{0}}});
    model.add_node("pd_op.reshape", {"x", "target"}, {"y"}, {}, "split heads");
    model.add_output("y");
    return model;
}

TEST_CASE("shapes flow as data through Paddle ops from the builder") {
    Analysis analysis(merged_heads());
    CHECK(analysis.prove(Condition::parse(R"(shape("y")[0] == x_0 * x_1)")).proved());
    CHECK(analysis.prove(Condition::parse(R"(shape("y")[1] == 8 and 8 * shape("y")[2] == x_2)")).proved());

    const CheckResult result = analysis.check();
    CHECK(result.verdict == Verdict::conditional);
    CHECK(result.valid_when == "x_2 % 8 == 0");
    CHECK(result.counterexample.value_or(Counterexample()).failure.place.node == "split heads");
}

TEST_CASE("a Paddle parameter from the builder constrains the input") {
    Model model = merged_heads();
    model.add_node("builtin.parameter", {}, {"bias"}, {{"shape", Integers{8, 64}}});
    model.add_node("pd_op.add_", {"y", "bias"}, {"z"});
    CHECK(Analysis(model).prove(Condition::parse("x_2 in (8, 512)")).proved());
}

}  // namespace
}  // namespace shapeproof
