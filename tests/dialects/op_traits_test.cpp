#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "dialects/list.h"
#include "op/registry.h"

namespace shapeproof::core {

TEST_CASE("no op whose name speaks of chance or of uninitialised memory is always pure") {
    constexpr std::array words{"rand",    "uniform",   "gaussian", "bernoulli", "nomial",      "poisson",       "rrelu",
                               "dropout", "dirichlet", "gumbel",   "sampling",  "exponential", "standard_gamma"};
    // It has a Dropout's training mode among its operands, and doesn't say `is_test`.
    const std::array<ValueId, 3> operands{};
    Node training{};
    training.inputs = operands;

    int count = 0;
    for (const Dialect* dialect : builtin_dialects()) {
        for (const RegisteredOp& op : dialect->rules().entries()) {
            std::string name(op.type);
            for (char& c : name) c = static_cast<char>(std::tolower(c));
            const auto is_in_name = [&](const char* word) { return name.find(word) != std::string::npos; };
            if (!name.starts_with("empty") && std::ranges::none_of(words, is_in_name)) continue;
            ++count;
            CAPTURE(name);
            CHECK((op.traits.is_pure == nullptr || !op.traits.is_pure(training)));
        }
    }
    CHECK(count >= 25);
}

}  // namespace shapeproof::core
