#include "analyse.h"
#include "text_mutation.h"

namespace shapeproof::fuzzing {
namespace {

/// Has the symbols a, b and c, and the values x and y.
Model example() {
    Model model;
    model.add_input("x", {Dim::symbol("a"), Dim::symbol("b"), Dim::symbol("c")});
    model.add_integers("target", {2}, {-1, 4});
    model.add_node("Reshape", {"x", "target"}, {"y"});
    return model;
}

/// What is printed must parse, and print the same again.
template <class Expression>
void check_round_trip(const Expression& expression) {
    const std::string printed = expression.str();
    try {
        if (Expression::parse(printed).str() == printed) return;
    } catch (const Error&) {
        std::abort();
    }
    std::abort();
}

void use_as_dim(const Dim& dim) {
    check_round_trip(dim);
    allowing_errors([&] { static_cast<void>(dim.evaluate({{"a", 1}, {"b", 7}, {"c", 2147483647}})); });
    Model model = example();
    model.add_input("z", {dim});
    analyse(model);
}

void use_as_condition(const Condition& condition) {
    check_round_trip(condition);
    allowing_errors([&] { static_cast<void>(condition.evaluate({{"a", 1}, {"b", 7}, {"c", 2147483647}})); });
    Analysis analysis(example(), {.timeout_seconds = timeout_seconds});
    static_cast<void>(analysis.prove(condition));
    analysis.assume(condition);
    static_cast<void>(analysis.check());
}

}  // namespace
}  // namespace shapeproof::fuzzing

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shapeproof;
    const std::string text = fuzzing::text_of(data, size);
    fuzzing::allowing_errors([&] { fuzzing::use_as_dim(Dim::parse(text)); });
    fuzzing::allowing_errors([&] { fuzzing::use_as_condition(Condition::parse(text)); });
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    return shapeproof::fuzzing::mutate(data, size, capacity, seed, shapeproof::fuzzing::changed_text);
}
