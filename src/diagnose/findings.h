#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "diagnose/culprit.h"
#include "solver/summary/summary.h"

namespace shapeproof::core {

/// A dim that is declared or looks dynamic, and has one size in every run.
struct PinnedDim {
    Dim dim;
    Int size = 0;
    /// The requirement that completes the proof.
    const Constraint* cause = nullptr;
    Culprit culprit;
};

struct EqualSymbols {
    Dim first;
    Dim second;
    const Constraint* cause = nullptr;
};

/// The file declares a shape that the value doesn't have.
struct WrongDeclaration {
    ValueId value = absent;
    /// What users call it.
    std::string_view name;
    /// Absent where the rank is wrong.
    std::optional<Int> axis;
    /// Absent where it is wrong in every run.
    std::optional<Point> example;
};

struct DeadBranch {
    const Constraint* entry = nullptr;
    /// The attribute that holds it.
    std::string_view branch;
};

/// A rule's warning that applies to some sizes that run.
struct Warning {
    const Constraint* constraint = nullptr;
    Point example;
    /// Some other sizes run without it.
    bool is_avoidable = false;
    /// All sizes that avoid it are proved to run, with the condition as `Facts::readable` gives it.
    bool is_enough = false;
    /// Otherwise, and for the first few: exactly the sizes that run and avoid it.
    std::vector<SummaryClause> safe_sizes;
};

/// Likely mistakes that don't change the verdict. Each is proved, or shown at sizes that run.
struct Findings {
    std::vector<PinnedDim> pinned;
    std::vector<EqualSymbols> equal;
    std::vector<WrongDeclaration> declarations;
    std::vector<DeadBranch> dead_branches;
    std::vector<Warning> accidents;
    std::vector<Warning> advice;
};

/// `decided` tells that the requirements are the whole truth. Otherwise no size is known to run, and only what holds at
/// every size is found.
Findings find_mistakes(Oracle& oracle, bool decided);

// The parts of that.

inline constexpr std::size_t most_findings_of_a_kind = 20;

void find_pinned_dims(Oracle& oracle, Quota& quota, Findings& findings);
/// Drops the pins and equalities that only the user's ranges and assumptions bring about. `unrestricted` is an
/// analysis of the same graph without those.
void keep_ties_of_model(Oracle& unrestricted, Findings& findings);
std::vector<WrongDeclaration> wrong_declarations(Oracle& oracle, Quota& quota, bool decided);

}  // namespace shapeproof::core
