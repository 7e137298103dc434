#include <doctest/doctest.h>

#include "api/access.h"
#include "dialects/onnx/schema/check.h"
#include "support/onnx_bytes.h"

namespace shapeproof {
namespace {

/// A double-precision Conv, which has no kernel.
Model built_convolution() {
    Model model;
    model.add_input("x", {1, 1, Dim::symbol("n")}, "float64");
    model.add_weight("w", {1, 1, 3}, "float64");
    model.add_node("Conv", {"x", "w"}, {"y"});
    return model;
}

template <class Remedy>
Remedy only_remedy(const Model& model) {
    const core::LoadReport report = core::onnx::schema::check_form(core::Access::graph(model), {});
    REQUIRE(report.refusals.size() == 1);
    REQUIRE(std::holds_alternative<Remedy>(report.refusals[0].remedy));
    return std::get<Remedy>(report.refusals[0].remedy);
}

TEST_CASE("a built graph's loading is checked only when that is asked for") {
    CHECK(Analysis(built_convolution()).check().verdict == Verdict::conditional);
    const CheckResult result = Analysis(built_convolution(), {.shapes_only = false}).check();
    CHECK(result.verdict == Verdict::never);
    REQUIRE(result.refusals.size() == 1);
    CHECK(result.refusals[0].kind == RefusalKind::no_kernel);
    CHECK(result.refusals[0].place.index == 0);
    CHECK(result.conflicts[0][0].message == result.refusals[0].message);
    CHECK(result.once_loaded->valid_when == "n >= 3");
}

TEST_CASE("a loaded model is checked until it grows") {
    using namespace core::onnx_bytes;
    const std::string input = field(11, field(1, "x") + field(2, field(1, field(1, 1))));
    const std::string graph = field(1, node("Relu", "x", "y")) + input + field(12, field(1, "y"));
    Model model = Model::from_bytes(model_of(graph, field(1, 14)));
    CHECK(Analysis(model).check().refusals.size() == 1);
    CHECK(Analysis(model, {.shapes_only = true}).check().refusals.empty());
    CHECK(only_remedy<core::remedy::SetFormatVersion>(model).version == 13);
    model.add_node("Relu", {"y"}, {"z"});
    CHECK(Analysis(model).check().refusals.empty());
    CHECK(Analysis(model, {.shapes_only = false}).check().refusals.size() == 1);
}

TEST_CASE("a mechanical refusal carries the edit that mends it") {
    Model model;
    model.add_input("x", {Dim::symbol("n")});
    SUBCASE("an attribute that became an input") {
        model.add_node("Unsqueeze", {"x"}, {"y"}, {{"axes", std::vector<std::int64_t>{0}}});
        const auto remedy = only_remedy<core::remedy::AttributeToOperand>(model);
        CHECK(remedy.attribute == "axes");
        CHECK(remedy.operand == 1);
        CHECK(remedy.type == core::ElementType::i64);
        CHECK(!remedy.is_scalar);
    }
    SUBCASE("a shape of a narrower type") {
        model.add_integers("s", {1}, {-1}, "int32");
        model.add_node("Reshape", {"x", "s"}, {"y"});
        const auto remedy = only_remedy<core::remedy::CastOperand>(model);
        CHECK(remedy.operand == 1);
        CHECK(remedy.type == core::ElementType::i64);
    }
    SUBCASE("a repeated node name") {
        model.add_node("Relu", {"x"}, {"a"}, {}, "same");
        model.add_node("Relu", {"a"}, {"y"}, {}, "same");
        only_remedy<core::remedy::RenameNode>(model);
    }
    SUBCASE("an opset that is only stamped too new") {
        model.use_opset("", 28);
        model.add_node("Relu", {"x"}, {"y"});
        CHECK(only_remedy<core::remedy::SetOpset>(model).version == 26);
    }
    SUBCASE("but not one in which an op has changed") {
        model.use_opset("", 28);
        model.add_node("Celu", {"x"}, {"y"});
        only_remedy<std::monostate>(model);
    }
}

}  // namespace
}  // namespace shapeproof
