#pragma once

#include <vector>

#include "dialects/onnx/annotations/propagation.h"
#include "graph/name_map.h"

namespace shapeproof::core::onnx {

enum class Stage : std::uint8_t {
    loaded,     // after the first inference, which is all there is without optimisation
    optimised,  // after constants are folded and the inference is repeated: the most that the runtime comes to know
};

/// Something for which the runtime's inference stops the loading.
struct InferenceFault {
    NodeId node = absent;
    std::string message;
    bool is_certain = false;
};

/// The shapes that ONNX Runtime believes the values to have before it runs a model: what it infers
/// (rules/onnx/inference), merged with what the file declares.
///
/// Invariant: a certain belief is the runtime's own. Of any other, the runtime may know less.
/// Example: Relu of [n, 4] that is declared as [1, k] is believed to be [1, 4].
class Beliefs {
public:
    /// It may throw `Undecided`.
    Beliefs(const Structure& structure, EngineSettings settings, const Budget& budget, Stage stage);
    Beliefs(const Beliefs&) = delete;
    Beliefs& operator=(const Beliefs&) = delete;

    /// Each dim is a constant, a name or unknown.
    const Tensor& of(ValueId id) { return engine_.stored(id).tensor; }
    [[nodiscard]] bool is_certain(ValueId id) const { return !is_uncertain_[id]; }
    [[nodiscard]] const std::vector<InferenceFault>& faults() const { return faults_; }

    /// Empty unless the believed dim is a name.
    static std::string_view name_in(Dim dim);
    /// Whether the belief has a rank, and no dim that is unknown.
    static bool is_complete(const Tensor& belief);
    static bool is_static(const Tensor& belief);
    static std::string text_of(const Tensor& belief);

private:
    AnyRule rule_for(const Operator& op, AnyRule usual);
    std::optional<Tensor> settle(ValueId id, const Tensor& inferred);
    [[nodiscard]] bool has_certain_operands(NodeId id) const;
    [[nodiscard]] const DeclaredType* heeded_declaration(ValueId id) const;
    Tensor as_declared(const DeclaredType& declared);
    Tensor merged(ValueId id, Tensor inferred, const Tensor& declared);
    const ValueInfo* believed_shape(ValueId id, const Tensor& inferred);
    std::optional<Tensor> with_contents(ValueId id, const Tensor& inferred, const Tensor& shape);
    bool keeps_folded_contents(ValueId id, const Tensor& inferred);
    Dim unknown_at(Int axis);
    void find_faults();
    void check_top_k(NodeId id);
    void check_merged_reshapes(NodeId id);
    void report_clash(ValueId id, BlockId block, const Tensor& inferred, const Tensor& declared);

    const Structure& structure_;
    const Graph& graph_;
    Stage stage_;
    Context context_;
    SymbolTable symbols_{context_};
    EngineSettings settings_;
    Engine engine_;
    Propagation propagation_{structure_};

    NameMap<Dim> names_;
    Shape unknown_;
    std::vector<bool> is_uncertain_;
    std::vector<bool> is_superseded_;
    /// It is computed from a shape that is not static, so the optimiser can't fold it.
    std::vector<bool> is_unfolded_;
    /// By op: its rule, if it gets to its end, gives just what the runtime infers.
    std::vector<bool> is_exact_;
    /// By what is inferred, what is declared and whether that is uncertain: the belief, and whether it is.
    boost::unordered_flat_map<std::tuple<const Tensor*, const DeclaredType*, bool>, std::pair<const ValueInfo*, bool>>
        shapes_;
    std::vector<InferenceFault> faults_;
};

}  // namespace shapeproof::core::onnx
