#pragma once

#include "engine/engine.h"

namespace shapeproof::core {

/// Applies a rule to one node: once, or once for each case that it splits into.
class NodeRun final : public Op {
public:
    NodeRun(Engine& engine, NodeId id);
    NodeRun(const NodeRun&) = delete;
    NodeRun& operator=(const NodeRun&) = delete;
    ~NodeRun() = default;

    /// Sets the node's results. False if it must fail.
    bool apply(const AnyRule& rule);

private:
    struct Fresh {
        SymbolKind kind;
        Dim lo;
        Dim hi;
        Dim symbol;
    };
    /// A way through the rule.
    struct Path {
        /// What its branches assume.
        Conds decisions;
        /// The symbols that were made before it forked off. It gets the same ones again, since its guard may be about
        /// them.
        std::vector<Fresh> symbols;
        /// Likewise the results of blocks without arguments, whose nodes make other symbols on each run.
        std::map<BlockId, std::vector<const Known*>> results;
    };
    struct Outcome {
        Cond guard;
        bool failed = false;
        std::vector<const Known*> results;
        std::vector<Obligation> obligations;
    };
    struct OpenLoop {
        std::size_t depth;
        Dim trip;
        Dim trips;
        /// There is a trip wherever the rule got this far.
        bool entered;
    };

    // node_run.cpp: paths and their merging
    bool attempt(const AnyRule& rule);
    void leave_loops(bool failed);
    Outcome close_path(bool failed);
    bool merge(std::vector<Outcome>& outcomes);
    bool branch(Cond condition) override;
    List<Tensor> run(BlockId block, const List<Tensor>& arguments) override;
    std::optional<List<Tensor>> try_out(BlockId block, const List<Tensor>& arguments) override;
    Dim begin_loop(Dim trips) override;
    void end_loop() override;
    void enter(BlockId block, const List<Tensor>& arguments);
    const Tensor& resolved(const Known& stored);

    // node_access.cpp: the rest of the rule API
    const Tensor& input(Int index) override;
    Shape elements(Int index) override;
    Shape elements_of(const Tensor& tensor) override;
    void state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) override;
    void require_of_contents(const Tensor& tensor, Phrase phrase) override;
    void inexact(std::string_view reason, Cond where) override;
    void take_for_granted(std::string_view what) override;
    void narrow(Dim symbol, Int greatest, std::string_view reason) override;
    bool proves(Cond condition) override { return facts_.simplify(condition).is_true(); }
    Dim simplify(Dim dim) override { return facts_.simplify(dim); }
    Interval bounds(Dim dim) override { return facts_.range(dim); }
    Dim data_dependent(Dim lo, Dim hi) override { return fresh(SymbolKind::data, lo, hi, {}); }
    Dim unknown_number(std::string_view reason, Dim lo, Dim hi, std::string_view key) override;
    Dim input_symbol(std::string_view name) override { return engine_.symbols_.input_spelled(name); }
    [[nodiscard]] bool is_input_symbol(Dim symbol) const override;
    [[nodiscard]] bool is_data_symbol(Dim symbol) const override;
    [[nodiscard]] Int block_input_count(BlockId block) const override;
    [[nodiscard]] const DeclaredType* declared_argument(BlockId block, Int index) const override;
    [[nodiscard]] const DeclaredType* declared_result(BlockId block, Int index) const override;
    [[nodiscard]] const DeclaredType* declared_output(Int index) const override;
    void output(Int index, Tensor tensor) override;

    [[nodiscard]] const DeclaredType* declared(std::span<const ValueId> values, Int index) const;
    Int element_count(const Tensor& tensor);
    Dim fresh(SymbolKind kind, Dim lo, Dim hi, std::string_view reason);
    Obligation obligation(Obligation::Kind kind, Cond condition, std::string_view text);
    void settle_origin(Tensor& tensor);

    Engine& engine_;
    Ledger& ledger_;
    Facts& facts_;
    NodeId id_;
    const Node& node_;
    std::size_t base_depth_;

    Path path_;
    std::size_t symbols_used_ = 0;
    std::vector<Path> pending_;
    Int paths_ = 1;
    std::vector<OpenLoop> loops_;
};

}  // namespace shapeproof::core
