#pragma once

#include "engine/engine.h"
#include "repair/trial_sizes.h"

namespace shapeproof::core::repair {

/// Runs the rule of one node on given operands, and keeps the trials that meet its requirements. Unlike the engine, it
/// learns nothing from them, so the search can go back at no cost. A rule that asks for cases gets that of the export.
class RuleRunner final : private NodeValues, private Statements, private Reasoning, private NewSymbols, private Flow {
public:
    RuleRunner(const Graph& graph, const EngineSettings& settings, Context& context, TrialSizes& trials);
    RuleRunner(const RuleRunner&) = delete;
    RuleRunner& operator=(const RuleRunner&) = delete;
    ~RuleRunner() = default;

    /// `equal` has further pairs of dims that must be equal. `left` loses the trials that fail.
    std::optional<Obstacle> run(NodeId node, const std::vector<const Tensor*>& operands,
                                const std::vector<std::pair<Dim, Dim>>& equal, TrialSizes::Set& left);
    [[nodiscard]] List<Tensor>& results() { return results_; }

private:
    const Tensor& input(Int index) override;
    Shape elements(Int index) override { return elements_of(input(index)); }
    Shape elements_of(const Tensor& tensor) override;
    [[nodiscard]] const DeclaredType* declared_output(Int /*index*/) const override { return nullptr; }
    void output(Int index, Tensor&& tensor) override;

    void state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) override;
    void require_of_contents(const Tensor& /*tensor*/, Phrase /*phrase*/) override {}
    void inexact(std::string_view reason, Cond /*where*/) override { doubt_ = reason; }
    void take_for_granted(std::string_view /*what*/) override {}
    void narrow(Dim /*symbol*/, Int /*greatest*/, std::string_view /*reason*/) override {}

    bool proves(Cond condition) override { return facts_.simplify(condition).is_true(); }
    Dim simplify(Dim dim) override { return facts_.simplify(dim); }
    Interval bounds(Dim dim) override { return facts_.range(dim); }
    bool branch(Cond condition) override;

    Dim data_dependent(Dim lo, Dim hi) override;
    Dim unknown_number(std::string_view reason, Dim lo, Dim hi, std::string_view key) override;
    Dim input_symbol(std::string_view /*name*/) override { throw_undecided("the node declares an input"); }
    [[nodiscard]] bool is_input_symbol(Dim symbol) const override;
    [[nodiscard]] bool is_data_symbol(Dim symbol) const override;

    [[noreturn]] static void refuse_subgraph() { throw_undecided("sizes are not followed through subgraphs"); }
    [[nodiscard]] const Graph& graph() const override { return graph_; }
    [[nodiscard]] Int block_input_count(BlockId /*block*/) const override { refuse_subgraph(); }
    [[nodiscard]] const DeclaredType* declared_argument(BlockId /*block*/, Int /*index*/) const override { return {}; }
    [[nodiscard]] const DeclaredType* declared_result(BlockId /*block*/, Int /*index*/) const override { return {}; }
    List<Tensor> run(BlockId /*block*/, const List<Tensor>& /*arguments*/) override { refuse_subgraph(); }
    std::optional<List<Tensor>> try_out(BlockId /*block*/, const List<Tensor>& /*arguments*/) override {
        refuse_subgraph();
    }
    Dim begin_loop(Dim /*trips*/) override { refuse_subgraph(); }
    void end_loop() override {}

    const Graph& graph_;
    Context& context_;
    TrialSizes& trials_;
    std::vector<AnyRule> rules_;
    /// Empty, for the reasoning that needs only the ranges of the symbols.
    Facts facts_{Facts::Use::intermediate};

    const std::vector<const Tensor*>* operands_ = nullptr;
    TrialSizes::Set* left_ = nullptr;
    List<Tensor> results_;
    std::string doubt_;
};

}  // namespace shapeproof::core::repair
