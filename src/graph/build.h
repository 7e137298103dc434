#pragma once

#include <span>
#include <string_view>

#include "graph/graph.h"

// What the readers and the builder share. Bad input throws Error with the cause alone.
namespace shapeproof::core {

/// The `Operator::version` of a call to a model-local function, whose one attribute is the expanded "body".
inline constexpr int function_call = -1;
/// `DeclaredDim::size` of a dim that is sure to be an expression, in which every name is a symbol.
inline constexpr Int built_dim = -2;

template <class Items>
auto keep_all(Graph& graph, const Items& items) {
    return graph.keep(std::span<const typename Items::value_type>(items.data(), items.size()));
}

template <class T>
const T* keep_one(Graph& graph, const T& item) {
    return graph.keep(std::span<const T>(&item, 1)).data();
}

template <class T>
Attribute make_attribute(std::string_view name, Attribute::Kind kind, std::span<const T> kept) {
    return {name, kind, 0, false, static_cast<std::uint32_t>(kept.size()), kept.data()};
}

Attribute block_attribute(Graph& graph, std::string_view name, BlockId block);
BlockId add_block(Graph& graph);

double rounded_to_float(double real);
/// Placeholders such as `?` become unnamed dims.
DeclaredDim named_dim(std::string_view name);

void check_rank(std::size_t rank);
/// Refuses a negative dim, too many dims and a count past int64.
Int element_count(std::span<const Int> dims);
/// Whether a constant is small enough for its contents to be kept.
bool contents_matter(ElementType type, Int count);

}  // namespace shapeproof::core
