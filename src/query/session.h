#pragma once

#include "engine/engine.h"
#include "dim/syntax/lower.h"
#include "solver/solver.h"

namespace shapeproof::core {

/// As an `Error`.
[[noreturn]] void throw_missing_axis(const MissingAxis& missing);

/// All that one analysis of one graph holds. It shares nothing that changes with any other.
class Session {
public:
    Session(const Graph& graph, EngineSettings settings, Budget budget);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] Context& context() { return context_; }
    [[nodiscard]] Budget& budget() { return budget_; }
    [[nodiscard]] Solver& solver() { return solver_; }
    /// Changes take effect for the nodes that are not yet analysed.
    [[nodiscard]] EngineSettings& settings() { return settings_; }
    /// For ranges and shapes, before any input is read.
    [[nodiscard]] SymbolTable& unread_symbols() { return symbols_; }
    /// With all the graph's inputs read.
    SymbolTable& symbols();

    /// With all the graph analysed. Each requirement is simplified by those before it, and so is each dim.
    Engine& engine();
    [[nodiscard]] bool has_analysed_all() const { return engine_.is_current(); }
    /// A second analysis, made on first use, in which no requirement or dim relies on another requirement. It tells
    /// which requirements a conflict or a proof needs. Its symbols other than the inputs' are its own.
    Engine& raw_engine();

    /// Throws `Error` for a fact that is not about the input symbols.
    void assume(const Term& fact);
    /// Takes on what the rules of another engine took for granted.
    void grant(const Assumption& granted);
    /// `assume` until `close_scope`, in any order. No node is ever analysed under such a fact.
    std::size_t open_scope(const Term& fact);
    void close_scope(std::size_t id);
    [[nodiscard]] std::size_t scope_depth() const { return scopes_.size(); }
    /// The user's, the inputs' declarations' and the rules'. Throws `Error` if they contradict each other.
    const std::vector<Assumption>& assumptions();
    Conds assumed();
    /// The top of an input symbol's range, as the rules that have run so far narrowed it.
    [[nodiscard]] Int greatest_of(const Atom& symbol) const;
    /// The assumptions, and then the requirements on the input sizes in graph order.
    const Conds& size_conditions();
    /// The least sizes that meet those.
    const Solution& witness();
    /// Changes whenever an answer might, and returns to its value when a scope closes on an unchanged analysis.
    std::size_t revision();

    /// Throws `Error` for a name that no top-level value has.
    ValueId value_named(const std::string& name);
    /// Also throws for a value that is no tensor.
    const Tensor& tensor_named(const std::string& name, Engine& in);

    /// These throw `Error` for an unknown name, and `Undecided` for an unknown rank or an overflow.
    Lowered<Dim> lower_dim(const Term& term, Engine& in);
    /// False where Python would fail to evaluate it.
    Cond lower_cond(const Term& term, Engine& in);

private:
    class Lookup;
    struct ValueNames;

    struct Scope {
        std::size_t id;
        Assumption assumption;
    };

    Assumption assumption_from(const Term& fact);
    void add_assumption(Assumption assumption);
    /// The scopes' facts come after all others, so they are lifted before anything lasting is learnt.
    void lift_scopes();
    void apply_scopes();

    const Graph& graph_;
    EngineSettings settings_;
    Budget budget_;
    Context context_;
    SymbolTable symbols_{context_};
    Solver solver_{budget_};
    Engine engine_;
    std::unique_ptr<Engine> raw_engine_;
    std::unique_ptr<ValueNames> value_names_;

    std::vector<Assumption> assumptions_;
    std::vector<Scope> scopes_;
    /// Where the scopes are applied: the facts without them.
    std::optional<Facts::Mark> before_scopes_;
    std::size_t scopes_opened_ = 0;
    /// Tells one set of scopes from any other of the same depth; by depth.
    std::vector<std::size_t> scope_serials_;
    std::size_t declared_taken_ = 0;
    std::size_t granted_taken_ = 0;
    std::size_t assumptions_checked_ = 0;
    Conds size_conditions_;
    std::size_t conditions_revision_ = SIZE_MAX;
    std::optional<Solution> witness_;
    /// Then it may not be the least.
    bool witness_interrupted_ = false;
};

}  // namespace shapeproof::core
