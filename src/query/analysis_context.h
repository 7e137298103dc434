#pragma once

#include <memory>

#include "query/names.h"
#include "query/oracle.h"

namespace shapeproof::core {

/// Owns the parts of one analysis of one graph. It shares nothing that changes with any other.
///
/// No accessor runs a rule: after the graph or the assumptions change, call `update` before asking the oracle.
class AnalysisContext {
public:
    AnalysisContext(const Graph& graph, EngineSettings settings, Budget budget, bool z3_alone = false);
    AnalysisContext(const AnalysisContext&) = delete;
    AnalysisContext& operator=(const AnalysisContext&) = delete;

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] Budget& budget() { return budget_; }
    /// Changes take effect for the ops that no rule has run for yet.
    [[nodiscard]] EngineSettings& settings() { return settings_; }
    [[nodiscard]] SymbolTable& symbols() { return symbols_; }
    /// Each requirement in it is simplified by those before it, and so is each dim.
    [[nodiscard]] Engine& engine() { return engine_; }
    [[nodiscard]] Assumptions& assumptions() { return assumptions_; }
    [[nodiscard]] Names& names() { return names_; }
    [[nodiscard]] Oracle& oracle() { return oracle_; }

    /// Comes first after the graph is edited, unless it has only grown. False if only a new context will do.
    bool take_edits();
    /// Makes the symbols of the inputs that the graph has gained.
    void read_inputs();
    /// That, and runs the rules of the nodes that it has gained. It may throw `Undecided`.
    void run_rules();
    /// That, and throws `Error` if the assumptions contradict each other outside a scope that may be dead.
    void update();
    /// `run_rules` for a second analysis, in which no requirement or dim relies on another requirement. It tells which
    /// requirements a conflict or a proof needs. Its symbols other than the inputs' are its own.
    Engine& update_unsimplified();

    /// Throws `Error` for a fact about a size that is not known. It runs the rules only if the fact needs them.
    Assumption assumption_from(const TermPtr& fact);
    /// All that the assumption says, in the symbols of one of the two engines. It may throw `Undecided`.
    Cond stated_in(Engine& engine, const Assumption& assumption);

private:
    void note_assumptions();

    const Graph& graph_;
    EngineSettings settings_;
    Budget budget_;
    Context expressions_;
    SymbolTable symbols_{expressions_};
    Solver solver_;
    Engine engine_;
    std::unique_ptr<Engine> unsimplified_;
    Assumptions assumptions_{engine_.facts()};
    Names names_{graph_, symbols_};
    Oracle oracle_{engine_, assumptions_, solver_};
    std::size_t declared_taken_ = 0;
    std::size_t granted_taken_ = 0;
    std::size_t assumptions_noted_ = 0;
    /// A fact has named a value or a node's symbol, and an edit may change what it says.
    bool has_fact_on_nodes_ = false;
};

}  // namespace shapeproof::core
