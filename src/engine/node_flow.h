#pragma once

#include "engine/node_part.h"

namespace shapeproof::core {

class NodeFlow final : public Flow, private NodePart {
public:
    explicit NodeFlow(const NodePart& part) : NodePart(part) {}

    [[nodiscard]] const Graph& graph() const override;
    [[nodiscard]] Int block_input_count(BlockId block) const override;
    [[nodiscard]] const DeclaredType* declared_argument(BlockId block, Int index) const override;
    [[nodiscard]] const DeclaredType* declared_result(BlockId block, Int index) const override;
    List<Tensor> run(BlockId block, const List<Tensor>& arguments) override;
    std::optional<List<Tensor>> try_out(BlockId block, const List<Tensor>& arguments) override;
    Dim begin_loop(Dim trips) override;
    void end_loop() override;
    [[nodiscard]] Int open_trials() const override { return engine_.subgraph_values().open_trials(); }
    LoopNotes* notes_on(BlockId body) override { return &engine_.notes_on(body); }

    /// Whether each open loop has a trip wherever the rule got this far.
    [[nodiscard]] bool are_loops_entered() const;
    /// Ends the loops that a rule left open.
    void leave_loops(bool failed);

private:
    struct OpenLoop {
        std::size_t depth;
        Dim trip;
        Dim trips;
        bool entered;
    };

    void enter(BlockId block, const List<Tensor>& arguments, bool is_trial);

    std::vector<OpenLoop> loops_;
};

}  // namespace shapeproof::core
