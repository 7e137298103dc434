#include <doctest/doctest.h>

#include "shapeproof/audit.h"
#include "shapeproof/shapeproof.h"
#include "support/folder.h"

// tests/package/test_random_edits.py holds the answers to those of a fresh analysis. These tests count the work.
namespace shapeproof {
namespace {

/// 200 layers, each of a node that counts its runs and a Reshape that needs an even `n`.
struct CountedLayers {
    CountedLayers() {
        model.add_input("x0", {Dim::symbol("n")});
        model.add_integers("pairs", {2}, {-1, 2});
        for (int layer = 0; layer < 200; ++layer) {
            const std::string next = "x" + std::to_string(layer + 1);
            model.add_node("test::Counted", {"x" + std::to_string(layer)}, {next});
            model.add_node("Reshape", {next, "pairs"}, {"paired" + std::to_string(layer + 1)});
        }
        Options options;
        options.rules.add("test::Counted", [this](CustomOp& op) {
            ++runs;
            op.output(0, op.shape(0));
        });
        analysis = Analysis(model, options);
        CHECK(analysis.check().valid_when == "n % 2 == 0");
        runs = 0;
    }

    [[nodiscard]] std::size_t at(const std::string& value) { return model.producer(value).value(); }

    Model model;
    Analysis analysis;
    int runs = 0;
};

TEST_CASE_FIXTURE(CountedLayers, "an edit that keeps its shapes runs only the nodes that it touches") {
    model.replace_node(at("x1"), "Relu", {"x0"});
    model.insert_node(at("x100"), "Neg", {"x99"}, {"negated"});
    model.set_node_input(at("x100"), 0, "negated");
    CHECK(analysis.prove(same_shape("x0", "x200")).proved());
    CHECK(runs == 1);
}

TEST_CASE_FIXTURE(CountedLayers, "a requirement passes to the next node that states it") {
    const Model::Checkpoint start = model.checkpoint();
    model.remove_node(at("paired1"));
    CHECK(analysis.check().clauses.at(0).needed_by.at(0).index == at("paired2"));
    model.roll_back(start);
    CHECK(analysis.check().clauses.at(0).needed_by.at(0).index == at("paired1"));
    CHECK(runs < 10);
}

TEST_CASE_FIXTURE(CountedLayers, "a new requirement runs only the later nodes again, and goes with a rollback") {
    const Model::Checkpoint start = model.checkpoint();
    model.add_integers("triples", {2}, {-1, 3});
    model.set_node_input(at("paired190"), 1, "triples");
    CHECK(analysis.prove(Dim::symbol("n") % 6 == 0).proved());
    CHECK(runs == 10);
    model.roll_back(start);
    CHECK(analysis.prove(Dim::symbol("n") % 6 == 0).outcome == Outcome::refuted);
    CHECK(runs == 20);
}

TEST_CASE_FIXTURE(CountedLayers, "symbols, facts and scopes outlast an edit that starts the analysis again") {
    const Dim k = analysis.add_symbol({"k", 3, 9});
    analysis.assume(Dim::symbol("n") <= 100);
    Audit audit(analysis);
    {
        const AssumptionScope scope(analysis, k == 4);
        model.set_input_shape("x0", {Dim::symbol("n") * k});
        CHECK(analysis.bounds(Dim::of("x200", 0)).greatest == 400);
    }
    CHECK(analysis.bounds(Dim::of("x200", 0)).greatest == 900);
    CHECK_THROWS_AS(static_cast<void>(audit.run()), Error);

    const Model::Checkpoint with_n = model.checkpoint();
    model.set_input_shape("x0", {8});
    CHECK_THROWS_AS(static_cast<void>(analysis.check()), Error);
    model.roll_back(with_n);
    CHECK(analysis.bounds(Dim::of("x200", 0)).greatest == 900);
}

TEST_CASE("a clone and its checkpoints are its own") {
    Model model;
    const Model::Checkpoint empty = model.checkpoint();
    model.add_input("x", {2});
    model.add_node("Relu", {"x"}, {"y"});
    const Model::Checkpoint later = model.checkpoint();
    Model clone = model.clone();
    CHECK_THROWS_WITH_AS(clone.roll_back(empty), "the checkpoint is one of another model", Error);
    model.roll_back(empty);
    CHECK_THROWS_AS(model.roll_back(later), Error);
    model = Model();
    clone.rename_value("y", "z");
    CHECK(clone.node(0).outputs == std::vector<std::string>{"z"});
}

TEST_CASE("a model that can't be saved writes nothing, and its loading is in doubt") {
    Model model;
    model.add_input("x", {2, 1});
    model.use_opset("", 11);
    model.add_node("Squeeze", {"x"}, {"y"});
    model.use_opset("", 18);
    model.add_node("Relu", {"y"}, {"z"});
    model.set_attribute(0, "axes", 1);
    const Folder folder;
    CHECK_THROWS_WITH_AS(
        model.save(folder / "m.onnx"),
        R"x(model: node "Squeeze(y)": its op is that of opset 11, but the file has opset 18 for all nodes of ai.onnx)x",
        Error);
    CHECK(folder.entries() == 0);
    CHECK(Analysis(model, {.shapes_only = false}).check().verdict == Verdict::unknown);
}

}  // namespace
}  // namespace shapeproof
