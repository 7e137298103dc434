#pragma once

#include <string>
#include <vector>

#include "shapeproof/shapeproof.h"

namespace shapeproof::testing {

/// What the rules say when every size is a number, so that nothing is left to algebra or to the solver.
struct Run {
    enum class End : std::uint8_t { runs, fails, undecided };

    Sizes sizes;
    End end = End::runs;
    /// Of the top-level node that fails.
    std::size_t position = 0;
};

Run run_at(const Model& model, const Sizes& sizes);

/// At all sizes in range up to `greatest`, least first.
std::vector<Run> run_at_all(const Model& model, const std::vector<Symbol>& symbols, std::int64_t greatest);

/// Where the answer differs from those runs, one line each.
std::vector<std::string> faults_of(const CheckResult& answer, const Model& model, const std::vector<Run>& runs);

}  // namespace shapeproof::testing
