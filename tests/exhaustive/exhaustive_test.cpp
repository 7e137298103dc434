#include <doctest/doctest.h>
#include <fmt/core.h>

#include <iostream>
#include <map>

#include "exhaustive/enumeration.h"

namespace shapeproof::testing {
namespace {

constexpr std::int64_t greatest_size = 12;

const char* name_of(Verdict verdict) {
    if (verdict == Verdict::always) return "always";
    if (verdict == Verdict::conditional) return "conditional";
    return verdict == Verdict::never ? "never" : "unknown";
}

/// Runs when `a` is 3 and `b` is even; with `clash`, also only when `a` is 4.
Model example(bool clash) {
    Model model;
    model.add_input("x", {Dim::symbol("a"), Dim::symbol("b")});
    model.add_weight("three", {3, 2});
    model.add_weight("four", {clash ? 4 : 3, 2});
    model.add_integers("target", {3}, {0, -1, 2});
    model.add_node("Concat", {"x", "three"}, {"y"}, {{"axis", 1}});
    model.add_node("Reshape", {"x", "target"}, {"z"});
    model.add_node("Concat", {"x", "four"}, {"w"}, {{"axis", 1}});
    return model;
}

}  // namespace

// `python -m tests.exhaustive` feeds it lines of `LEAST GREATEST PATH`: the range of all symbols, and a model.
TEST_CASE("the answers for the graphs on standard input" * doctest::test_suite("exhaustive") * doctest::skip()) {
    std::map<std::string, std::size_t> counts;
    Symbol range;
    for (std::string path; std::cin >> range.least >> range.greatest >> std::ws && std::getline(std::cin, path);) {
        const Model model = Model::load(path);
        Options options{.shapes_only = true};
        for (const Symbol& symbol : Analysis(model).symbols())
            options.ranges.push_back({symbol.name, range.least, range.greatest});
        const CheckResult answer = Analysis(model, options).check();
        const std::vector<Run> runs = run_at_all(model, answer.symbols, greatest_size);
        for (const std::string& fault : faults_of(answer, model, runs))
            FAIL_CHECK(fmt::format("{}, sizes {}..{}: {}", path, range.least, range.greatest, fault));
        ++counts["graphs"];
        ++counts[fmt::format("graphs of {} symbols", answer.symbols.size())];
        ++counts[fmt::format("verdict {}", name_of(answer.verdict))];
        counts["sizes"] += runs.size();
        for (const Run& run : runs) counts["sizes undecided"] += run.end == Run::End::undecided ? 1 : 0;
    }
    for (const auto& [what, count] : counts) std::cout << fmt::format("{:>9} {}\n", count, what);
    REQUIRE(counts["graphs"] > 0);
    CHECK(counts["verdict unknown"] * 20 <= counts["graphs"]);
    CHECK(counts["sizes undecided"] * 20 <= counts["sizes"]);
}

TEST_CASE("the exhaustive check notices each kind of wrong answer") {
    const Options options{.ranges = {{"a", 1, greatest_size}, {"b", 1, greatest_size}}};
    const auto fault_with = [&](bool clash, auto spoil) {
        const Model model = example(clash);
        CheckResult answer = Analysis(model, options).check();
        spoil(answer);
        std::string text;
        for (const std::string& fault : faults_of(answer, model, run_at_all(model, answer.symbols, greatest_size)))
            text += fault;
        return text;
    };
    using Result = CheckResult;
    CHECK(fault_with(false, [](Result&) {}).empty());
    CHECK(fault_with(true, [](Result&) {}).empty());
    CHECK(fault_with(false, [](Result& r) { r.valid_when = "a == 3"; }).starts_with("valid_when is true"));
    CHECK(fault_with(false, [](Result& r) { r.valid_when += " and b < 12"; }).starts_with("valid_when is false"));
    CHECK(fault_with(false, [](Result& r) { r.witness = {{"a", 3}, {"b", 1}}; }).starts_with("the witness fails"));
    CHECK(fault_with(false, [](Result& r) { r.witness = {{"a", 3}, {"b", 4}}; }).starts_with("the witness is not"));
    CHECK(fault_with(false, [](Result& r) { r.counterexample->sizes = *r.witness; }).starts_with("the counterexample"));
    CHECK_FALSE(fault_with(false, [](Result& r) { r.counterexample->failure.place.index = 2; }).empty());
    CHECK(fault_with(true, [](Result& r) { r.conflicts[0].pop_back(); }).starts_with("a conflict's requirements"));
    CHECK(fault_with(true, [](Result& r) { r.conflicts[0].push_back(r.conflicts[0][0]); }).ends_with("not minimal"));
}

}  // namespace shapeproof::testing
