#pragma once

#include <cstddef>
#include <cstdint>

namespace shapeproof::report {

/// The terminal that a short answer is made for.
inline constexpr std::size_t page_lines = 25;
inline constexpr std::size_t page_columns = 120;
/// Longer lists are cut short in text, unless it is verbose.
inline constexpr std::size_t listed_at_most = 20;

/// How much a text shows. The numbers are the most items of each list.
struct Detail {
    /// Refusals, unknowns, conflicts, their members and branch limits.
    std::size_t causes = listed_at_most;
    std::size_t data_conditions = listed_at_most;
    std::size_t findings = listed_at_most;
    std::size_t clauses = listed_at_most;
    std::size_t annotations = listed_at_most;
    std::size_t premises = SIZE_MAX;
    /// Where a node comes from, and the causes and examples of findings and data conditions.
    bool evidence = true;
    /// In characters. A longer condition is shown by whole clauses, and a longer line is cut.
    std::size_t condition_length = SIZE_MAX;
    std::size_t line_length = SIZE_MAX;
    /// Nothing is left out, and no two items are shown as one.
    bool is_verbose = false;

    static constexpr Detail verbose() {
        return {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX, true, SIZE_MAX, SIZE_MAX, true};
    }
};

}  // namespace shapeproof::report
