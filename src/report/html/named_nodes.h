#pragma once

#include <map>

#include "report/html/clash.h"
#include "report/html/excerpt.h"

namespace shapeproof::report::html {

/// What the page says of a top-level node, or of nodes in its subgraphs.
struct NamedNode {
    Excerpt::Role role = Excerpt::Role::named;
    std::string label;
    /// The node that the label is about.
    Place place;
    std::vector<ForwardPass::Operand> operands;
    /// The constants that make it pin a dim.
    std::vector<std::string> blamed_values;
};

/// Without those that a branch limit repeats.
std::vector<DataCondition> listed_data_conditions(const CheckResult& result);
/// By index: all that the page links to, and the first of those that other sizes may fail at.
std::map<std::size_t, NamedNode> named_nodes(const Facts& facts);

}  // namespace shapeproof::report::html
