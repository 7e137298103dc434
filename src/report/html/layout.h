#pragma once

#include <optional>
#include <utility>
#include <vector>

namespace shapeproof::report::html {

/// In pixels, from the top left.
struct Pair {
    double x = 0;
    double y = 0;
};

struct Layout {
    Pair size;
    std::vector<Pair> centres;
    /// Each is a start, and then three points for each cubic segment.
    std::vector<std::vector<Pair>> curves;
};

using Edge = std::pair<std::size_t, std::size_t>;

/// Asks Graphviz's `dot`, which is given only numbers. Absent where it is missing, fails or takes long.
std::optional<Layout> lay_out(const std::vector<Pair>& box_sizes, const std::vector<Edge>& edges);

}  // namespace shapeproof::report::html
