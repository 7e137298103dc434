#pragma once

#include <string>
#include <vector>

#include "dim/syntax/print.h"
#include "engine/load_check.h"
#include "query/prover.h"
#include "shapeproof/results.h"

// From the analysis's ids and dims to the words of the public results.
namespace shapeproof::core {

struct AttributeFault;

/// `a, b and c`. Of a list that is more than one longer than `most`, the rest are only counted.
std::string in_a_sentence(const std::vector<std::string>& items, std::size_t most);

Place place_of(const Graph& graph, NodeId node, std::size_t position);
inline Place place_of(const Graph& graph, const Constraint& constraint) {
    return place_of(graph, constraint.node, constraint.position);
}

/// The constraint over the symbols or, given a point, with numbers for all that the input sizes determine.
Requirement in_words(const Graph& graph, const Constraint& constraint, Printer& printer, const Point* point = nullptr);
Unknown in_words(Engine& engine, const Gap& gap);
std::vector<Unknown> in_words(Engine& engine, const std::vector<Gap>& gaps);
Unknown in_words(const Graph& graph, const LoadFault& fault);
std::string in_words(const AttributeFault& fault);
Answer in_words(Engine& engine, const Proof& proof);

Sizes sizes_at(const Symbols& symbols, const Point& point);
std::vector<Symbol> ranges_of(AnalysisContext& context);
/// What every answer takes for granted besides the ranges.
std::vector<std::string> assumptions_of(AnalysisContext& context);

}  // namespace shapeproof::core
