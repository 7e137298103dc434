#pragma once

#include <memory>
#include <string>

#include "dim/syntax/lower.h"
#include "engine/engine.h"

namespace shapeproof::core {

/// As an `Error`.
[[noreturn]] void throw_missing_axis(const MissingAxis& missing);

/// Whether the term has a `shape`, `rank` or `numel` of a value.
bool names_a_value(const Term& term);

/// Looks up the values and symbols that a user names. Every call throws `Error` for a name that means nothing.
class Names {
public:
    Names(const Graph& graph, const SymbolTable& symbols);
    Names(const Names&) = delete;
    Names& operator=(const Names&) = delete;
    ~Names();

    /// Of the top-level graph.
    ValueId value(const std::string& name);
    /// Also throws for a value that is no tensor.
    const Tensor& tensor(const std::string& name, Engine& in);
    /// False if the term names a value, or a symbol that a node may yet make. It never throws.
    [[nodiscard]] bool are_known_in(const Term& term) const;
    /// The same, but also false for a symbol that is not an input size.
    [[nodiscard]] bool are_of_inputs_in(const Term& term) const;

    /// These two throw `Undecided` for an unknown rank or an overflow.
    Lowered<Dim> lower_dim(const Term& term, Engine& in);
    /// False where Python would fail to evaluate it.
    Cond lower_cond(const Term& term, Engine& in);
    /// The same for a fact, with each value as its node gave it, so that no later requirement changes what it says.
    Cond lower_fact(const Term& term, Engine& in);

private:
    class Lookup;
    struct Index;

    ValueId find(const std::string& name);

    const Graph& graph_;
    const SymbolTable& symbols_;
    std::unique_ptr<Index> index_;
};

}  // namespace shapeproof::core
