#pragma once

#include <optional>

#include "dim/syntax/term.h"
#include "engine/input_contents.h"
#include "graph/graph.h"
#include "shapeproof/analysis.h"

namespace shapeproof::core {

/// The way from the public classes to what they hide.
struct Access {
    static const TermPtr& term(const shapeproof::Dim& dim) { return dim.term_; }
    static const TermPtr& term(const Condition& condition) { return condition.term_; }
    static shapeproof::Dim dim(TermPtr term) { return shapeproof::Dim(std::move(term)); }
    static Condition condition(TermPtr term) { return Condition(std::move(term)); }

    static const GivenContents& contents(const InputValue& value) { return *value.contents_; }
    static InputValue input_value(GivenContents contents) { return InputValue(std::move(contents)); }

    static const Graph& graph(const Model& model);
    static Model::State& state(const Model& model) { return *model.state_; }
    using AnalysisState = Analysis::State;
    static AnalysisState& state(Analysis& analysis) { return *analysis.state_.operator->(); }
    static AnalysisSession& session(Analysis& analysis) { return *analysis.state_.session; }
};

}  // namespace shapeproof::core
