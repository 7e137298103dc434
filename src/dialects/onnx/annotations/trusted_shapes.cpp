// Where the optimiser may act on a false rank or size.
#include <fmt/core.h>

#include <algorithm>

#include "dialects/onnx/annotations/hazards.h"
#include "dim/identity.h"
#include "dim/symbols.h"
#include "rules/onnx/operands.h"

namespace shapeproof::core::onnx {
namespace {

/// The optimiser is taken to rely on every believed size, except at the ops that are listed here.
class Reliance {
public:
    explicit Reliance(const Evidence& evidence)
        : evidence_(evidence),
          structure_(evidence.structure),
          graph_(structure_.graph()),
          has_transpose_(structure_.has_any({"Transpose"})) {}

    /// Where the believed rank, or the believed constant on an axis, is true. It calls `visit(axis, condition)` for
    /// those that aren't so in every run, with no axis for the rank.
    template <class Visit>
    void for_false_beliefs(ValueId id, Beliefs& beliefs, const Visit& visit) const {
        ActualShapes& actual = evidence_.actual;
        const Tensor& belief = beliefs.of(id);
        if (!belief.ranked || structure_.is_literal(id) || !actual.is_comparable(id)) return;
        if (const Cond holds = actual.has_rank(id, belief.rank()); !actual.always(holds)) visit(std::nullopt, holds);
        for (Int axis = 0; axis < belief.rank(); ++axis) {
            if (!belief.dims[axis].is_constant()) continue;
            const Cond holds = actual.has_size(id, belief.rank(), axis, belief.dims[axis]);
            if (!actual.always(holds)) visit(axis, holds);
        }
    }

    /// A node that may act on the belief, or `absent`. `overlooks` tells the users that don't count.
    template <class Overlooks>
    NodeId relying_node(ValueId id, const Tensor& belief, std::optional<Int> axis, const Overlooks& overlooks) const {
        const Value& value = graph_.values[id];
        const NodeId holder = structure_.holder_of(value.block);
        if (structure_.is_output(id) && holder != absent && !is_carried_on(id)) return holder;
        const NodeId maker = structure_.producer_past_copies(id);
        if (structure_.is_reshaping(maker) &&
            structure_.is_reshaping(structure_.producer_past_copies(graph_.nodes[maker].inputs[0])))
            return maker;
        if (!axis && structure_.may_be_transposed(id)) return value.producer;
        const bool may_be_overlooked = axis && !belief.dims[*axis].is(0) && !is_corrected_later(id);
        for (const NodeId user : structure_.users_of(id)) {
            if (!may_be_overlooked || !(overlooks(user) || overlooks_size(user, id, belief, *axis))) return user;
        }
        return absent;
    }

    /// A Reshape, Squeeze or Unsqueeze that the optimiser can't merge with another, or with a Transpose.
    [[nodiscard]] bool is_lone_reshaping(NodeId id) const {
        if (!structure_.is_reshaping(id) || has_transpose_ ||
            structure_.is_reshaping(structure_.producer_past_copies(graph_.nodes[id].inputs[0])))
            return false;
        const auto may_merge = [&](NodeId user) {
            return structure_.is_reshaping(user) || structure_.may_be_copy(user);
        };
        const ValueId result = graph_.nodes[id].outputs[0];
        return result != absent && std::ranges::none_of(structure_.users_of(result), may_merge);
    }

private:
    /// Loop allocates by what the body gives, and not by what it declares, unless there is no trip.
    [[nodiscard]] bool is_carried_on(ValueId id) const {
        const BlockId block = graph_.values[id].block;
        const NodeId holder = structure_.holder_of(block);
        if (!structure_.is(holder, {"Loop"})) return false;
        const std::vector<ValueId>& results = graph_.blocks[block].outputs;
        const std::size_t carried =
            std::min(results.size(), std::max<std::size_t>(graph_.nodes[holder].inputs.size(), 1) - 1);
        return std::ranges::count(std::span(results).subspan(carried), id) == 0 ||
               evidence_.actual.always(!evidence_.actual.skipped(block));
    }

    /// Each round of the optimiser corrects a few more such values, so that a node may see old and new sizes at once.
    [[nodiscard]] bool is_corrected_later(ValueId id) const {
        const Tensor& first = evidence_.loaded.of(id);
        const Tensor& last = evidence_.optimised.of(id);
        const auto may_agree = [](Dim a, Dim b) { return !a.is_constant() || !b.is_constant() || a.is(b); };
        return first.ranked && last.ranked && !std::ranges::equal(first.dims, last.dims, may_agree);
    }

    [[nodiscard]] bool overlooks_size(NodeId user, ValueId id, const Tensor& belief, Int axis) const {
        const Node& node = graph_.nodes[user];
        const auto is_literal = [&](ValueId input) { return input == absent || structure_.is_literal(input); };
        if (structure_.is(user,
                          {"Abs",     "Add",       "ArgMax",     "ArgMin",      "Cast",      "Clip",      "Concat",
                           "Cos",     "Div",       "Dropout",    "Elu",         "Equal",     "Erf",       "Exp",
                           "Flatten", "Gelu",      "Greater",    "HardSigmoid", "HardSwish", "Identity",  "LeakyRelu",
                           "Less",    "Log",       "LogSoftmax", "Max",         "Min",       "Mish",      "Mul",
                           "Neg",     "Pow",       "ReduceMax",  "ReduceMean",  "ReduceMin", "ReduceSum", "Relu",
                           "Sigmoid", "Sin",       "Softmax",    "Softplus",    "Sqrt",      "Sub",       "Sum",
                           "Tanh",    "Transpose", "Where"}))
            return true;
        constexpr Int image_rank = 4;
        const bool is_batch_or_side = belief.rank() > 1 && (axis == 0 || (axis > 1 && belief.rank() == image_rank));
        if (node.inputs[0] != id || !is_batch_or_side) return false;
        if (structure_.is(user,
                          {"AveragePool", "BatchNormalization", "Conv", "ConvTranspose", "Gemm", "GlobalAveragePool",
                           "GlobalMaxPool", "InstanceNormalization", "LRN", "MaxPool", "PRelu"}))
            return true;
        // A product of a static batch of matrices is reshaped, to be fused with its bias.
        if (structure_.is(user, {"MatMul"})) return belief.rank() == 2 || !Beliefs::is_static(belief);
        if (structure_.is(user, {"Resize"})) return node.inputs.size() < 4;
        return is_lone_reshaping(user) && std::ranges::all_of(node.inputs.subspan(1), is_literal);
    }

    const Evidence& evidence_;
    const Structure& structure_;
    const Graph& graph_;
    bool has_transpose_;
};

void find_trusted_constants(const Evidence& evidence, Beliefs& beliefs, HazardList& hazards) {
    const Graph& graph = evidence.structure.graph();
    const Reliance reliance(evidence);
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        reliance.for_false_beliefs(id, beliefs, [&](std::optional<Int> axis, Cond holds) {
            if (!hazards.is_news(id, holds)) return;
            const NodeId node = reliance.relying_node(id, beliefs.of(id), axis, [](NodeId) { return false; });
            if (node == absent) return;
            hazards.add(id, holds,
                        fmt::format("ONNX Runtime takes {} for {}, and may rely on {} at {}", graph.values[id].name,
                                    Beliefs::text_of(beliefs.of(id)),
                                    axis ? fmt::format("the size of axis {}", *axis) : "that rank", graph.label(node)));
        });
    }
}

/// A sum or a product that seems not to broadcast may be fused into a kernel that can't.
void find_hidden_broadcast(const Evidence& evidence, Beliefs& beliefs, const Node& node, HazardList& hazards) {
    const Graph& graph = evidence.structure.graph();
    ActualShapes& actual = evidence.actual;
    const ValueId result = node.outputs[0];
    if (!actual.is_comparable(result)) return;
    const Shape& full = actual.of(result).tensor.dims;
    for (const ValueId id : node.inputs) {
        const ValueId other = node.inputs[id == node.inputs[0] ? 1 : 0];
        const Shape& believed = beliefs.of(id).dims;
        const Shape& beside = beliefs.of(other).dims;
        const Shape& own = actual.of(id).tensor.dims;
        if (own.size() != believed.size() || own.size() > full.size()) continue;
        const bool seem_alike = identical(believed, beside) && !evidence.structure.is_literal(id);
        for (Int axis = -own.count(); axis < 0; ++axis) {
            const Dim dim = believed[axis];
            const Dim joint = -axis <= beside.count() ? beside[axis] : Dim(1);
            const bool is_claimed = dim.is_constant() || !Beliefs::name_in(dim).empty();
            // A seeming 1 must not be what the other operand broadcasts to.
            const bool is_stretched = dim.is(1) && !seem_alike;
            if (!is_claimed || !(dim.is(joint) || dim.is(1)) || (is_stretched && own[axis].is(1))) continue;
            const Shape& others = actual.of(other).tensor.dims;
            const Dim wanted = is_stretched && -axis <= others.count() ? others[axis] : full[axis];
            const Cond holds = is_stretched ? own[axis] == 1 || wanted == full[axis] : own[axis] == wanted;
            if (!hazards.is_news(result, holds)) continue;
            hazards.add(result, holds,
                        fmt::format("ONNX Runtime takes {} for {} and {} for {}, and may fuse the node into one that "
                                    "can't broadcast them",
                                    graph.values[id].name, Beliefs::text_of(beliefs.of(id)), graph.values[other].name,
                                    Beliefs::text_of(beliefs.of(other))));
        }
    }
}

/// The Shape nodes that are folded to something false. Nothing if the optimiser may do more with a false belief.
std::optional<std::vector<bool>> falsely_folded(const Evidence& evidence) {
    const Structure& structure = evidence.structure;
    const Graph& graph = structure.graph();
    const Reliance reliance(evidence);
    std::vector<bool> is_folded(graph.nodes.size());
    bool is_all = true;
    for (ValueId id = 0; id < graph.values.size() && is_all; ++id) {
        const Tensor& belief = evidence.optimised.of(id);
        const auto folds = [&](NodeId user) {
            if (!structure.is(user, {"Shape"})) return reliance.is_lone_reshaping(user);
            is_folded[user] = true;
            return evidence.loaded.is_certain(id) && Beliefs::is_static(belief) &&
                   identical(belief.dims, evidence.loaded.of(id).dims);
        };
        reliance.for_false_beliefs(id, evidence.optimised, [&](std::optional<Int> axis, Cond /*holds*/) {
            is_all = is_all && reliance.relying_node(id, belief, axis, folds) == absent;
        });
    }
    if (!is_all || std::ranges::none_of(is_folded, std::identity())) return std::nullopt;
    return is_folded;
}

/// Folding removes the nodes whose results are read only for their shapes.
std::vector<bool> nodes_that_outputs_need(const Structure& structure) {
    const Graph& graph = structure.graph();
    std::vector<bool> is_needed(graph.nodes.size());
    const auto needs = [&](NodeId user) { return is_needed[user] && !structure.is(user, {"Shape", "Size"}); };
    const auto is_read = [&](ValueId id) {
        return id != absent && (structure.is_output(id) || std::ranges::any_of(structure.users_of(id), needs));
    };
    for (auto id = graph.blocks[0].nodes.rbegin(); id != graph.blocks[0].nodes.rend(); ++id)
        is_needed[*id] = std::ranges::any_of(graph.nodes[*id].outputs, is_read);
    return is_needed;
}

}  // namespace

void find_trusted_shapes(const Evidence& evidence, HazardList& hazards) {
    const Graph& graph = evidence.structure.graph();
    const bool may_fuse =
        evidence.structure.has_any({"Conv", "Erf", "Gelu", "LayerNormalization", "MatMul", "ReduceMean", "Tanh"}) ||
        std::ranges::any_of(graph.operators, [](const Operator& op) { return op.domain == "com.microsoft"; });
    for (Beliefs* beliefs : {&evidence.loaded, &evidence.optimised}) {
        find_trusted_constants(evidence, *beliefs, hazards);
        for (NodeId id = 0; may_fuse && id < graph.nodes.size(); ++id) {
            const Node& node = graph.nodes[id];
            const bool is_whole = node.inputs.size() == 2 && node.inputs[0] != absent && node.inputs[1] != absent &&
                                  node.outputs.size() == 1 && node.outputs[0] != absent;
            if (is_whole && evidence.structure.is(id, {"Add", "Mul", "Sum"}))
                find_hidden_broadcast(evidence, *beliefs, node, hazards);
        }
    }
}

std::vector<Constraint> requirements_after_folding(const Evidence& evidence) {
    const Graph& graph = evidence.structure.graph();
    const std::optional<std::vector<bool>> is_folded =
        graph.blocks.size() == 1 ? falsely_folded(evidence) : std::nullopt;
    if (!is_folded) return {};
    Engine& analysed = evidence.actual.engine();
    EngineSettings settings = analysed.settings();
    settings.portable = false;
    settings.filter = [&](ValueId id, const Tensor& /*computed*/) -> std::optional<Tensor> {
        const Tensor& folded = evidence.optimised.of(id);
        if (!(*is_folded)[graph.values[id].producer] || !is_fixed(folded)) return std::nullopt;
        return folded;
    };
    Engine engine(graph, analysed.symbols(), settings, analysed.budget(), Simplification::by_earlier_requirements);
    List<Tensor> inputs;
    for (const ValueId id : graph.blocks[0].inputs) inputs.push_back(analysed.stored(id).tensor);
    engine.bind_inputs(inputs);
    engine.advance();
    std::vector<Constraint> requirements;
    if (engine.granted().size() > analysed.granted().size()) return requirements;
    const std::vector<bool> is_kept = nodes_that_outputs_need(evidence.structure);
    for (const Constraint* said : engine.log().on_sizes()) {
        if (evidence.actual.always(said->condition)) continue;
        // The later requirements were simplified by this one.
        if (!is_kept[said->node]) break;
        Constraint& kept = requirements.emplace_back(*said);
        kept.text.insert(0, "with default options ONNX Runtime folds Shape to the declared sizes, and then ");
        kept.inputs.clear();
    }
    return requirements;
}

}  // namespace shapeproof::core::onnx
