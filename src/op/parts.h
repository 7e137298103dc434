#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "op/phrase.h"
#include "op/tensor.h"

// The interfaces behind `Op`, which the engine implements.
namespace shapeproof::core {

/// A node's inputs and outputs. `Op` documents these.
class NodeValues {
public:
    virtual const Tensor& input(Int index) = 0;
    virtual Shape elements(Int index) = 0;
    virtual Shape elements_of(const Tensor& tensor) = 0;
    virtual void name_nonzeros(Int /*index*/) {}
    [[nodiscard]] virtual const DeclaredType* declared_output(Int index) const = 0;
    virtual void output(Int index, Tensor&& tensor) = 0;

protected:
    ~NodeValues() = default;
};

enum class Statement : std::uint8_t { required, portable, on_loading, accident_warning, warning };

/// Takes what a rule says of its node. `Op` documents these.
class Statements {
public:
    virtual void state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) = 0;
    virtual void require_of_contents(const Tensor& tensor, Phrase phrase) = 0;
    virtual void inexact(std::string_view reason, Cond where) = 0;
    virtual void take_for_granted(std::string_view what) = 0;
    virtual void narrow(Dim symbol, Int greatest, std::string_view reason) = 0;

protected:
    ~Statements() = default;
};

/// What is known where the node runs. `Op` documents these.
class Reasoning {
public:
    [[nodiscard]] virtual bool proves(Cond condition) = 0;
    virtual Dim simplify(Dim dim) = 0;
    [[nodiscard]] virtual Interval bounds(Dim dim) = 0;
    [[nodiscard]] virtual bool branch(Cond condition) = 0;

protected:
    ~Reasoning() = default;
};

/// Makes symbols. `int_min` and `int_max` mean no bound, and `lo <= hi` must hold wherever the node runs.
class NewSymbols {
public:
    /// A number that depends on tensor contents.
    virtual Dim data_dependent(Dim lo, Dim hi) = 0;
    /// A number that sizes determine but that we can't work out. Equal keys, if not empty, give the same symbol.
    virtual Dim unknown_number(std::string_view reason, Dim lo, Dim hi, std::string_view key) = 0;
    /// An input size, for an op that declares a graph input.
    virtual Dim input_symbol(std::string_view name) = 0;
    [[nodiscard]] virtual bool is_input_symbol(Dim symbol) const = 0;
    /// Whether the symbol came from `data_dependent`.
    [[nodiscard]] virtual bool is_data_symbol(Dim symbol) const = 0;

protected:
    ~NewSymbols() = default;
};

/// What one analysis of a loop leaves for the next. They are guesses, which that one must prove.
struct LoopNotes {
    /// By carried value.
    List<Shape> steps;
    bool were_wrong = false;
};

/// Runs a node's subgraphs and loops.
class Flow {
public:
    /// For the rare rule that must look beyond its node, as at the names that a subgraph gives its inputs.
    [[nodiscard]] virtual const Graph& graph() const = 0;
    [[nodiscard]] virtual Int block_input_count(BlockId block) const = 0;
    /// The types that the file gives a block's input and output, or null.
    [[nodiscard]] virtual const DeclaredType* declared_argument(BlockId block, Int index) const = 0;
    [[nodiscard]] virtual const DeclaredType* declared_result(BlockId block, Int index) const = 0;
    /// Analyses a block, whose requirements become this node's. If one of its nodes must fail, so does this case.
    virtual List<Tensor> run(BlockId block, const List<Tensor>& arguments) = 0;
    /// The same with nothing recorded, to find a loop's invariant. Empty if the block must fail.
    virtual std::optional<List<Tensor>> try_out(BlockId block, const List<Tensor>& arguments) = 0;
    /// Returns a symbol for the trip, `0 <= trip < trips`. What is required until `end_loop` must hold on every trip
    /// (so nothing, if there is none). No output may mention the symbol: substitute it.
    virtual Dim begin_loop(Dim trips) = 0;
    virtual void end_loop() = 0;
    /// How many calls of `try_out` this node runs within.
    [[nodiscard]] virtual Int open_trials() const { return 0; }
    /// They last as long as the analysis of the top-level node. Null where none are kept.
    virtual LoopNotes* notes_on(BlockId /*body*/) { return nullptr; }

protected:
    ~Flow() = default;
};

struct OpParts {
    NodeValues* values;
    Statements* statements;
    Reasoning* reasoning;
    NewSymbols* symbols;
    Flow* flow;
    /// If set, it gets each integer attribute that the rule asks for and the node lacks, with the default.
    std::map<std::string, Int, std::less<>>* defaults_used = nullptr;
};

}  // namespace shapeproof::core
