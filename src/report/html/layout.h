#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace shapeproof::report::html {

/// In pixels, from the top left.
struct Pair {
    double x = 0;
    double y = 0;
};

using Edge = std::pair<std::size_t, std::size_t>;

struct Layout {
    Pair size;
    std::vector<Pair> centres;
    /// Each is a start, and then three points for each cubic segment.
    std::map<Edge, std::vector<Pair>> curves;
};

/// Asks Graphviz's `dot`, which is given only numbers. Absent where it is missing, fails or takes long.
std::optional<Layout> lay_out(const std::vector<Pair>& box_sizes, const std::vector<Edge>& edges);

}  // namespace shapeproof::report::html
