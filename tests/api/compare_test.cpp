#include <doctest/doctest.h>

#include "shapeproof/shapeproof.h"

using namespace shapeproof;  // NOLINT(google-build-using-namespace)

namespace {

struct Step {
    std::string op;
    /// Constant operands after the first.
    std::vector<std::vector<std::int64_t>> operands = {};
};

/// A line of ops from the input `x` to the output `y`.
Model line(const std::vector<const char*>& dims, const std::vector<Step>& steps) {
    Model model;
    Shape shape;
    for (const char* dim : dims) shape.push_back(Dim::parse(dim));
    model.add_input("x", shape);
    std::string last = "x";
    for (const Step& step : steps) {
        const std::string name = step.op + std::to_string(model.node_count());
        std::vector<std::string> inputs{last};
        for (const auto& operand : step.operands) {
            inputs.push_back(name + "_" + std::to_string(inputs.size()));
            model.add_integers(inputs.back(), {static_cast<std::int64_t>(operand.size())}, operand);
        }
        last = &step == &steps.back() ? "y" : name + "_out";
        model.add_node(step.op, inputs, {last}, {}, name);
    }
    model.add_output("y");
    return model;
}

const Step relu{"Relu"};
const Step non_zero{"NonZero"};
const Step flat{"Reshape", {{-1}}};
const Step pairs{"Reshape", {{-1, 2}}};
const Step whole{"Slice", {{0}, {INT64_MAX}, {0}, {1}}};
const Step reversed{"Slice", {{-1}, {INT64_MIN}, {0}, {-1}}};
const Step first_four{"Slice", {{0}, {4}}};

}  // namespace

TEST_CASE("compare finds a size that the second model refuses, and one that it gains") {
    const Model any = line({"n"}, {relu});
    const Model even = line({"length"}, {pairs, flat});
    const Comparison narrower = compare(any, even);
    CHECK(narrower.outcome == Outcome::refuted);
    CHECK(narrower.counterexample.value().sizes == Sizes{{"n", 1}});
    CHECK(narrower.counterexample.value().failure.place.node == "Reshape0");
    CHECK(narrower.widening == Widening::no);

    const Comparison wider = compare(even, any);
    CHECK(wider.outcome == Outcome::proved);
    CHECK(wider.newly_accepted.value().sizes == Sizes{{"length", 1}});
    CHECK(compare(any, even, {.assumptions = {Condition::parse("n % 4 == 0")}}).outcome == Outcome::proved);
}

TEST_CASE("compare finds a size at which an output differs") {
    const Comparison cut = compare(line({"n"}, {relu}), line({"n"}, {first_four}));
    CHECK(cut.counterexample.value().sizes == Sizes{{"n", 5}});
    CHECK(cut.counterexample.value().failure.message == "the output y is [4], but was [5]");

    const Model squeezed = line({"n", "3"}, {{"Squeeze"}});
    CHECK(compare(squeezed, line({"n", "3"}, {relu, {"Squeeze"}})).outcome == Outcome::proved);
    CHECK(compare(squeezed, line({"n", "3"}, {relu})).counterexample.value().sizes == Sizes{{"n", 1}});

    Model two = line({"n"}, {relu, relu});
    two.add_output("Relu0_out");
    CHECK(compare(two, line({"n"}, {relu})).counterexample.value().failure.message ==
          "the output Relu0_out is missing");
}

TEST_CASE("compare holds the inputs to their declarations") {
    const Model dynamic = line({"n"}, {relu});
    Model fixed = line({"1"}, {relu});
    CHECK(compare(dynamic, fixed).counterexample.value().sizes == Sizes{{"n", 2}});
    CHECK(compare(dynamic, line({"n", "1"}, {flat})).outcome == Outcome::refuted);
    const Comparison freed = compare(fixed, dynamic);
    CHECK(freed.outcome == Outcome::proved);
    CHECK(freed.newly_accepted.value().sizes == Sizes{{"n", 2}});
    fixed.add_input("more", {1});
    CHECK_THROWS_AS(static_cast<void>(compare(dynamic, fixed)), Error);
    CHECK(compare(line({"3"}, {pairs}), dynamic).outcome == Outcome::vacuous);
}

TEST_CASE("compare pairs counts only where the same computation makes them") {
    const auto outcome = [](const std::vector<Step>& before, const std::vector<Step>& after) {
        return compare(line({"n"}, before), line({"n"}, after)).outcome;
    };
    CHECK(outcome({relu, non_zero}, {relu, non_zero}) == Outcome::proved);
    CHECK(outcome({whole, flat, relu, non_zero}, {relu, {"Identity"}, non_zero}) == Outcome::proved);
    CHECK(outcome({non_zero, flat}, {non_zero, {"Transpose"}, flat}) == Outcome::proved);
    CHECK(outcome({relu, non_zero}, {non_zero}) == Outcome::unknown);
    CHECK(outcome({reversed, first_four, non_zero}, {first_four, non_zero}) == Outcome::unknown);
    CHECK(outcome({{"Bernoulli"}, non_zero}, {{"Bernoulli"}, non_zero}) == Outcome::proved);  // a copy
    CHECK(outcome({{"Bernoulli"}, non_zero}, {{"Bernoulli"}, {"Identity"}, non_zero}) == Outcome::unknown);
    CHECK(outcome({non_zero, flat}, {non_zero, pairs, flat}) == Outcome::unknown);
    CHECK(outcome({non_zero, pairs, flat}, {non_zero, {"Abs"}, pairs, flat}) == Outcome::proved);
}

TEST_CASE("compare proves nothing past an op without a rule") {
    const Model known = line({"n"}, {relu});
    Model odd = line({"n"}, {relu});
    odd.add_node("my::Mystery", {"x"}, {"unused"}, {}, "mystery");
    CHECK(compare(known, odd).reason.starts_with("mystery: there is no rule"));
    const Comparison removed = compare(odd, known);
    CHECK(removed.outcome == Outcome::proved);
    CHECK(removed.widening == Widening::unknown);
    CHECK(compare(odd, line({"n"}, {first_four})).outcome == Outcome::unknown);
}
