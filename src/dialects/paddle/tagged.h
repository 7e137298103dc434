#pragma once

#include <optional>
#include <string_view>

#include "graph/graph.h"
#include "support/json_input.h"

// Types and attributes, which a program writes as {"#": tag, "D": data}.
namespace shapeproof::core::paddle_format {

using namespace support::json_input;

/// Null for the type of an unused result.
const DeclaredType* read_type(Graph& graph, const Json& tagged);
/// Nothing for a kind that has no bearing on shapes, such as a place.
std::optional<Attribute> read_attribute(Graph& graph, std::string_view name, const Json& tagged);

}  // namespace shapeproof::core::paddle_format
