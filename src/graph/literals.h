#pragma once

#include <string>

#include "graph/graph.h"

// Constants for edits. What they point to is kept by the graph. Bad input throws `Error`, for which
// alone the name is used.
namespace shapeproof::core {

Literal integers_literal(Graph& graph, std::string_view name, ElementType type, std::span<const Int> dims,
                         std::span<const Int> elements);
/// The elements are rounded to the type.
Literal reals_literal(Graph& graph, std::string_view name, ElementType type, std::span<const Int> dims,
                      std::span<const double> elements);
/// One whose contents don't matter.
Literal placeholder_literal(Graph& graph, ElementType type, std::span<const Int> dims);

/// The bytes that so many elements take, with those below 8 bits packed.
std::size_t packed_size(ElementType type, Int count);
/// The elements in little-endian order. Throws for reals of fewer than 16 bits.
std::string packed(ElementType type, std::span<const Int> integers, std::span<const double> reals);

}  // namespace shapeproof::core
