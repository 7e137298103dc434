#pragma once

#include "query/session.h"
#include "dim/syntax/print.h"
#include "shapeproof/results.h"

// From the analysis's terms to those of the public results.
namespace shapeproof::core {

Place place_of(const Graph& graph, NodeId node, std::size_t position);
inline Place place_of(const Graph& graph, const Obligation& obligation) {
    return place_of(graph, obligation.node, obligation.position);
}

/// The obligation over the symbols.
Requirement in_words(const Graph& graph, const Obligation& obligation, Printer& printer);
/// The same with numbers for all that the input sizes determine.
Requirement in_words_at(const Graph& graph, const Obligation& obligation, const Point& point, Printer& printer);

Sizes sizes_at(const Symbols& symbols, const Point& point);
std::vector<Symbol> ranges_of(Session& session);
/// What every answer takes for granted besides the ranges.
std::vector<std::string> assumptions_of(Session& session);

}  // namespace shapeproof::core
