#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "dim/context.h"
#include "dim/logic.h"
#include "dim/syntax/term.h"
#include "engine/input_contents.h"
#include "op/tensor.h"

namespace shapeproof::core {

inline constexpr Interval default_range{1, INT32_MAX};

struct Assumption {
    Cond condition;
    /// As the user wrote it, or why we make it.
    std::string text;
    /// Where a rule narrowed a range: the symbol, and its greatest value from then on.
    const Atom* narrowed = nullptr;
    Int greatest = 0;
    /// What it says of sizes that depend on tensor contents, and the fact as it was written. `condition` has the rest.
    Cond on_data;
    TermPtr fact;
};

/// Names the symbols of one analysis, and gives the graph's inputs their shapes.
class SymbolTable {
public:
    explicit SymbolTable(Context& context) : context_(context) {}

    [[nodiscard]] Context& context() const { return context_; }

    /// These three come before the symbols that they are about are made.
    void set_range(const std::string& name, Interval range);
    void set_shape(const std::string& input, std::vector<TermPtr> dims);
    void set_contents(const std::string& input, GivenContents contents) { contents_[input] = std::move(contents); }
    [[nodiscard]] bool has_given_shape(const std::string& input) const { return shapes_.contains(input); }
    [[nodiscard]] bool has_given_contents(const std::string& input) const { return contents_.contains(input); }

    /// Whether the user gave any range, shape or contents.
    [[nodiscard]] bool has_given_any() const { return !(ranges_.empty() && shapes_.empty() && contents_.empty()); }
    /// The ranges that the file states then only ever widen the default one.
    void widen_declared_ranges() { widens_declared_ranges_ = true; }

    /// Takes in the inputs that the graph has gained.
    void read_inputs(const Graph& graph);
    [[nodiscard]] const List<Tensor>& input_tensors() const { return input_tensors_; }
    /// What the inputs' declarations make us assume.
    [[nodiscard]] const std::vector<Assumption>& assumptions() const { return assumptions_; }

    /// The input symbol of that name, made if it is new. A symbol with one value is that constant.
    Dim input(const std::string& name);
    /// The same for a name that need not be an identifier. Different spellings get different symbols.
    Dim input_spelled(std::string_view spelling);
    /// The same for a name in an input's contents, which is new only if it was given a range. Throws `Error` otherwise.
    Dim input_in_value(const std::string& name);
    const Atom& fresh(SymbolKind kind, Dim lo, Dim hi);
    /// The last one from `fresh`, unless that belongs to an input; else null.
    [[nodiscard]] const Atom* newest() const { return fresh_.size() > fresh_of_inputs_ ? fresh_.back() : nullptr; }
    /// Frees its name and its number. False if it is not `newest()`.
    bool forget_newest(const Atom& symbol);
    /// Whether the inputs that choose a branch are still those that were read so.
    [[nodiscard]] bool has_same_choices(const Graph& graph) const { return inputs_that_choose(graph) == chooses_; }

    [[nodiscard]] std::optional<Dim> find(const std::string& name) const;
    [[nodiscard]] const std::vector<const Atom*>& inputs() const { return inputs_; }
    /// An input that chooses a branch has a data-dependent symbol of its own name for its one element.
    /// Given that symbol, this returns the input's place.
    [[nodiscard]] std::optional<std::size_t> choosing_input(const Atom& symbol) const;
    /// The names that were given a range and that no input symbol has.
    [[nodiscard]] std::vector<std::string> unused_ranges() const;
    [[noreturn]] void throw_unknown_symbol(const std::string& name) const;

private:
    struct Slot;
    class SlotNames;

    void read_declared_ranges(const Graph& graph);
    [[nodiscard]] Interval range_of(const std::string& name) const;
    void collect(const DeclaredType& type, const std::string& input, std::vector<Slot>& slots) const;
    Tensor tensor_for(const DeclaredType& type, const Slot*& next);
    void read_contents(const Graph& graph, std::size_t first);
    void make_symbols(Slot& slot);
    void resolve(Slot& slot);
    std::string unused_name(std::string_view spelling);

    Context& context_;
    std::map<std::string, Interval> ranges_;
    std::map<std::string, Interval> declared_ranges_;
    bool widens_declared_ranges_ = false;
    std::map<std::string, std::vector<TermPtr>> shapes_;
    std::map<std::string, GivenContents> contents_;
    std::unordered_map<const Atom*, std::size_t> choosing_inputs_;
    /// Null for a name that is reserved for an input symbol to come.
    std::unordered_map<std::string, const Atom*> by_name_;
    std::unordered_map<std::string, std::string> name_of_spelling_;
    std::vector<const Atom*> inputs_;
    List<Tensor> input_tensors_;
    std::vector<Assumption> assumptions_;
    std::vector<bool> chooses_;
    std::vector<const Atom*> fresh_;
    std::size_t fresh_of_inputs_ = 0;
};

/// Frees the names of the symbols that are made during its life.
class TemporarySymbols {
public:
    explicit TemporarySymbols(SymbolTable& symbols) : symbols_(symbols), before_(symbols.newest()) {}
    TemporarySymbols(const TemporarySymbols&) = delete;
    TemporarySymbols& operator=(const TemporarySymbols&) = delete;
    ~TemporarySymbols() {
        while (symbols_.newest() != before_) symbols_.forget_newest(*symbols_.newest());
    }

private:
    SymbolTable& symbols_;
    const Atom* before_;
};

}  // namespace shapeproof::core
