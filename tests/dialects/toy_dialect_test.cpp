// A whole format in one file: a reader, two ops and the Dialect that holds them. The core knows nothing of it.
#include <doctest/doctest.h>

#include <array>
#include <fstream>
#include <sstream>

#include "api/model_state.h"
#include "dialects/list.h"
#include "graph/build.h"
#include "op/op.h"
#include "shapeproof/shapeproof.h"
#include "support/folder.h"
#include "support/model_file.h"

namespace shapeproof::core::toy {
namespace {

void halve(Op& op) {
    const Dim length = op.shape(0, 1)[0];
    op.require(floor_mod(length, 2) == 0, "the length must be even, but is {}", length);
    op.output(0, {floor_div(length, 2)});
}

/// Keeps some of the elements, at random.
void sample(Op& op) { op.output(0, {op.symbols().data_dependent(0, op.shape(0, 1)[0])}); }

const Registry& rules() {
    static const Registry registry = [] {
        Registry ops;
        ops.add("toy", "halve", 1, halve).pure();
        ops.add("toy", "sample", 1, sample);
        return ops;
    }();
    return registry;
}

Recognition recognises(std::string_view opening) {
    return opening.starts_with("toy\n") ? Recognition::surely : Recognition::no;
}

/// After `toy`, the name of the input's one dim, and then a chain of ops. The values are v0, v1 and so on.
std::unique_ptr<Source> read(ModelFile& file, const std::string& /*path*/, Graph& graph) {
    file.load(file.bytes());
    std::istringstream words{std::string(file.bytes())};
    std::string word;
    if (!(words >> word >> word)) throw Error("the input has no length");

    const auto add_value = [&](Value value) {
        value.name = graph.keep("v" + std::to_string(graph.values.size()));
        graph.values.push_back(value);
        return std::array{static_cast<ValueId>(graph.values.size() - 1)};
    };
    const DeclaredType vector{
        .type = ElementType::f32, .ranked = true, .dims = keep_all(graph, std::array{named_dim(graph.keep(word))})};
    std::array last = add_value({.declared = keep_one(graph, vector)});
    graph.blocks[0].inputs = {last[0]};
    while (words >> word) {
        const auto node = static_cast<NodeId>(graph.nodes.size());
        const std::array result = add_value({.producer = node});
        graph.nodes.push_back({.op = graph.operator_index({"toy", graph.keep(word), 1, graph.dialect}),
                               .inputs = keep_all(graph, last),
                               .outputs = keep_all(graph, result)});
        graph.blocks[0].nodes.push_back(node);
        last = result;
    }
    graph.blocks[0].outputs = {last[0]};
    return nullptr;
}

constexpr std::array<std::string_view, 1> domains{"toy"};
const Dialect dialect{.name = "Toy", .domains = domains, .recognises = recognises, .read = read, .rules = rules};

Model loaded(const std::string& text) {
    const Folder folder;
    std::ofstream(folder / "model.toy") << "toy\n" << text;
    std::vector<const Dialect*> dialects(builtin_dialects().begin(), builtin_dialects().end());
    dialects.push_back(&dialect);
    return load_model(folder / "model.toy", dialects);
}

}  // namespace

TEST_CASE("a new dialect's models are checked") {
    const CheckResult result = Analysis(loaded("n halve halve")).check();
    CHECK(result.verdict == Verdict::conditional);
    CHECK(result.valid_when == "n % 4 == 0");
    CHECK(result.witness == Sizes{{"n", 4}});
    REQUIRE(result.counterexample);
    CHECK(result.counterexample->failure.place.op == "toy.halve");
    CHECK(result.counterexample->failure.message.starts_with("the length must be even"));

    const CheckResult without_rule = Analysis(loaded("n triple")).check();
    REQUIRE(without_rule.verdict == Verdict::unknown);
    CHECK(without_rule.unknown.at(0).place.op == "toy.triple");
}

TEST_CASE("a new dialect's shapes are inferred") {
    Analysis analysis(loaded("n halve halve sample"));
    const Inference inference = analysis.infer();
    const auto value = std::ranges::find(inference.values, "v2", &Inference::Value::name);
    REQUIRE(value != inference.values.end());
    CHECK(inference.types[value->type].element == "float32");
    CHECK(inference.types[value->type].shape == std::vector<std::string>{"n // 4"});
    CHECK(analysis.prove(Condition::parse(R"(4 * numel("v3") <= n)")).proved());
}

TEST_CASE("comparing a new dialect's models takes only its pure ops as repeatable") {
    CHECK(compare(loaded("n halve halve"), loaded("m halve halve")).outcome == Outcome::proved);
    CHECK(compare(loaded("n halve"), loaded("n halve halve")).outcome == Outcome::refuted);
    CHECK_FALSE(compare(loaded("n sample"), loaded("m sample")).outcome == Outcome::proved);
    CHECK(compare(loaded("n sample"), loaded("n sample")).outcome == Outcome::proved);  // a copy
}

TEST_CASE("a new dialect's errors name the file") {
    CHECK_THROWS_WITH_AS(loaded(""), doctest::Contains("model.toy: the input has no length"), Error);
}

}  // namespace shapeproof::core::toy
