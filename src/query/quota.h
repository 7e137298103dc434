#pragma once

#include <cstddef>

#include "solver/status.h"

namespace shapeproof::core {

/// What a series of questions to the oracle may still spend. docs/limits.md lists these.
struct Quota {
    Effort effort = Effort::full;
    /// Examples must also meet the requirements on data, and proofs may use them.
    bool heeds_data = true;
    /// Examples are first looked for by evaluation, at small sizes and then at scattered ones.
    bool samples = false;
    /// Those that go to the solver.
    std::size_t questions = SIZE_MAX;
    std::size_t z3_calls = SIZE_MAX;
    /// In the steps of `Solver::work`.
    std::size_t work = SIZE_MAX;
    /// The solver simplifies every requirement anew, so it isn't asked where one is deeper than this.
    int deepest_requirement = INT32_MAX;
    /// An example only guides guesses, so it need not be the least.
    bool any_example = false;
};

namespace quotas {

/// For a user's claim.
inline constexpr Quota proof{};
/// For bounds, and for telling equal dims.
inline constexpr Quota query{.effort = Effort::quick};
/// For the guesses of one `simplify`.
inline constexpr Quota smallest_form{
    .effort = Effort::quick, .questions = 64, .z3_calls = 4, .deepest_requirement = 48, .any_example = true};
/// For all the findings of one model.
inline constexpr Quota findings{
    .effort = Effort::quick, .heeds_data = false, .samples = true, .questions = 32, .z3_calls = 4, .work = 400'000};
/// For each kind of finding on a file's guards.
inline constexpr Quota guards{.effort = Effort::quick, .questions = 128, .z3_calls = 8};
/// For all the declared shapes of one model, and what they may do to a run.
inline constexpr Quota annotations{.effort = Effort::quick, .samples = true, .questions = 512, .z3_calls = 64};
/// For the branches of all the dims of one answer.
inline constexpr Quota simplification{.effort = Effort::quick,
                                      .heeds_data = false,
                                      .questions = 2000,
                                      .z3_calls = 49,
                                      .work = 2'000'000,
                                      .deepest_requirement = 48};

}  // namespace quotas

}  // namespace shapeproof::core
