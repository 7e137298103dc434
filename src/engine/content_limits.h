#pragma once

#include <optional>
#include <unordered_map>

#include "dim/symbols.h"
#include "solver/facts/facts.h"

namespace shapeproof::core {

struct Constraint;

/// Ends the message of a requirement that some contents meet, though none meet it and all the others.
inline constexpr const char* fails_elsewhere = "; contents that avoid this fail elsewhere";

/// Finds the input sizes at which no contents meet the requirements on data.
///
/// Invariant: each limit follows from the requirement at hand and those before it, so it blames the node at which the
/// last contents drop out.
/// Example: a TopK of 10 from a count in 0..n gives the limit `n >= 10`.
class ContentLimits {
public:
    /// Takes in a top-level requirement that is not on sizes alone. Returns the one on sizes that it adds, if any.
    std::optional<Constraint> add(const Constraint& requirement, Facts& facts);
    /// Whether some contents meet those requirements wherever the limits hold.
    [[nodiscard]] bool are_exact() const { return are_exact_; }

    struct Mark {
        std::size_t requirements = 0;
        std::size_t joint_questions = 0;
        bool are_exact = true;
    };
    [[nodiscard]] Mark mark() const { return {requirements_.size(), joint_questions_, are_exact_}; }
    void restore(Mark mark);

private:
    /// The newest requirement, with the earlier ones that are linked to it by their symbols.
    Cond linked_to_newest();

    struct OnData {
        Cond condition;
        Symbols symbols;
    };
    std::vector<OnData> requirements_;
    std::unordered_map<const Atom*, std::vector<std::size_t>> by_symbol_;
    std::size_t joint_questions_ = 0;
    bool are_exact_ = true;
};

}  // namespace shapeproof::core
