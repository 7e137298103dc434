#pragma once

#include <map>

#include "report/html/layout.h"
#include "report/html/markup.h"
#include "report/html/page.h"

namespace shapeproof::report::html {

/// The part of the graph that is drawn: the nodes that the answer names, and those that lead to them.
struct Excerpt {
    enum class Role : std::uint8_t { plain, outside, named, blamed, failing };
    struct Box {
        Role role = Role::plain;
        /// Why it is marked, in words. Empty for a plain box.
        std::string label;
        std::string name;
        std::vector<Spans> lines;
    };

    /// Each comes after those that have an edge to it.
    std::vector<Box> boxes;
    std::vector<Edge> edges;
    /// Those that stand for nodes that are left out.
    std::vector<Edge> shortcuts;
    /// By the index of a top-level node.
    std::map<std::size_t, std::size_t> box_of_node;
    std::map<std::string, std::size_t> box_of_value;
    std::size_t graph_size = 0;

    /// The id of the element that holds the node. Empty if it is not drawn.
    [[nodiscard]] std::string anchor_of(const Place& place) const;
    /// The node's name, as a link where it is drawn.
    [[nodiscard]] std::string link_to(const Place& place) const;
    [[nodiscard]] std::string link_to_value(const std::string& value, std::string_view text) const;
};

std::string anchor_of_box(std::size_t box);
Excerpt excerpt_of(const Facts& facts);

/// Of the nodes that need one clause, so many are named.
inline constexpr std::size_t most_named_for_a_clause = 3;

}  // namespace shapeproof::report::html
