#include "support/spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

/// Levenshtein's, without regard to case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto folded = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (folded(letter) == folded(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

void throw_unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string_view>& known) {
    constexpr std::size_t longest_compared = 128;
    std::string_view nearest;
    std::size_t least = SIZE_MAX;
    for (const std::string_view candidate : known) {
        const std::size_t gap = std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
        if (gap >= least) continue;
        const std::size_t distance =
            edit_distance(name.substr(0, longest_compared), candidate.substr(0, longest_compared));
        if (distance >= least) continue;
        least = distance;
        nearest = candidate;
    }
    const std::string advice =
        known.empty() ? "; there are none" : "; did you mean " + support::in_quotes(nearest) + "?";
    throw Error("no " + std::string(kind) + " is named " + support::in_quotes(name) + advice);
}

}  // namespace shapeproof::core
