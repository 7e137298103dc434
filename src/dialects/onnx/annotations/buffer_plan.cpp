#include "dialects/onnx/annotations/buffer_plan.h"

#include <algorithm>
#include <map>

#include "dialects/onnx/annotations/buffer_kind.h"
#include "rules/onnx/inference/inference.h"

namespace shapeproof::core::onnx {
namespace {

/// What a kernel does with the buffer of its first operand.
enum class Sharing : std::uint8_t {
    none,
    alias,     // it is the first result's too
    in_place,  // the same, if this is its last use
    unknown,   // or the runtime may put other nodes in this one's place
};

Sharing sharing_of(const Operator& op) {
    if (is_standard(op, {"Flatten", "Identity", "Reshape", "Squeeze", "Unsqueeze"})) return Sharing::alias;
    if (is_standard(
            op, {"Cast", "Celu", "Clip", "Elu", "HardSigmoid", "LeakyRelu", "LogSoftmax", "Relu", "ScatterElements",
                 "Selu", "Shrink", "Softmax", "Trilu", "Sigmoid", "Softplus", "Softsign", "Tanh", "ThresholdedRelu"}))
        return Sharing::in_place;
    if (op.domain != inference::standard ||
        is_standard(op, {"CastLike", "DequantizeLinear", "Dropout", "HardSwish", "Mish"}))
        return Sharing::unknown;
    return inference::rules().find(op) != nullptr || inference::follows_kernel(op) ? Sharing::none : Sharing::unknown;
}

/// Without a kernel for a type, the runtime adds casts or takes the op's definition as a function.
bool has_own_kernel(const Operator& op, ElementType type) {
    return type == ElementType::f32 ||
           ((type == ElementType::i64 || type == ElementType::i32 || type == ElementType::boolean) &&
            !is_standard(op, {"Clip", "Relu"}) && !op.type.starts_with("Reduce"));
}

/// Depth first from the last node that has no user, and to the latest of a node's producers first.
std::vector<NodeId> execution_order(const Structure& structure) {
    const Graph& graph = structure.graph();
    struct Visit {
        NodeId node;
        bool is_leaving;
    };
    std::vector<Visit> stack;
    const auto is_unused = [&](ValueId id) { return id == absent || structure.users_of(id).empty(); };
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (!structure.is(id, {"Constant"}) && std::ranges::all_of(graph.nodes[id].outputs, is_unused))
            stack.push_back({id, false});
    }
    std::vector<NodeId> order;
    std::vector<bool> is_visited(graph.nodes.size());
    while (!stack.empty()) {
        const Visit visit = stack.back();
        stack.pop_back();
        if (visit.is_leaving) order.push_back(visit.node);
        if (is_visited[visit.node]) continue;
        is_visited[visit.node] = true;
        stack.push_back({visit.node, true});
        const auto first = static_cast<std::ptrdiff_t>(stack.size());
        for (const ValueId input : graph.nodes[visit.node].inputs) {
            if (input != absent && !structure.is_literal(input) && graph.values[input].producer != absent)
                stack.push_back({graph.values[input].producer, false});
        }
        std::ranges::sort(stack.begin() + first, stack.end(), {}, &Visit::node);
    }
    return order;
}

class Planner {
public:
    Planner(const Structure& structure, Beliefs& loaded, Engine& analysed)
        : structure_(structure), graph_(structure.graph()), loaded_(loaded), analysed_(analysed) {
        for (const Operator& op : graph_.operators) sharing_.push_back(sharing_of(op));
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            owners_.push_back(id);
            // A node's own result counts as a use. What the caller or the model owns is never freed.
            uses_.push_back(structure.users_of(id).size() + 1 + (structure.is_output(id) ? 1 : 0));
        }
    }

    std::vector<BufferReuse> run() {
        const auto is_followed = [&](const Node& node) {
            const auto has_kernel = [&](ValueId id) {
                return id == absent || has_own_kernel(graph_.operators[node.op], analysed_.stored(id).tensor.type);
            };
            return sharing_[node.op] != Sharing::unknown && std::ranges::all_of(node.outputs, has_kernel) &&
                   (node.inputs.empty() || has_kernel(node.inputs[0]));
        };
        if (graph_.blocks.size() > 1 || !std::ranges::all_of(graph_.nodes, is_followed)) return {};
        for (const NodeId id : execution_order(structure_)) {
            const Node& node = graph_.nodes[id];
            for (const ValueId output : node.outputs) {
                if (output == absent || structure_.is_output(output)) continue;
                if (!loaded_.is_certain(output)) return std::move(reuses_);
                place(output, node);
            }
            for (const ValueId input : node.inputs) release(input);
            for (const ValueId output : node.outputs) release(output);
        }
        return std::move(reuses_);
    }

private:
    std::optional<BufferKind> kind_of(ValueId id) {
        return buffer_kind(loaded_.of(id), analysed_.stored(id).tensor.type);
    }

    void place(ValueId id, const Node& node) {
        const ValueId operand = node.inputs.empty() || node.outputs[0] != id ? absent : node.inputs[0];
        const Sharing sharing = operand != absent ? sharing_[node.op] : Sharing::none;
        const std::optional<BufferKind> kind = kind_of(id);
        if (sharing == Sharing::alias ||
            (sharing == Sharing::in_place && uses_[owners_[operand]] == 1 && kind && kind == kind_of(operand)))
            return share(id, owners_[operand]);
        const auto free = kind && !kind->dims.empty() ? free_.find(*kind) : free_.end();
        if (free == free_.end() || free->second.empty()) return;
        share(id, free->second.back());
        reuses_.push_back({id, free->second.back()});
        free->second.pop_back();
    }

    void share(ValueId id, ValueId owner) {
        owners_[id] = owner;
        uses_[owner] += uses_[id];
    }

    void release(ValueId id) {
        if (id == absent || --uses_[owners_[id]] > 0) return;
        if (const std::optional<BufferKind> kind = kind_of(owners_[id])) free_[*kind].push_back(owners_[id]);
    }

    const Structure& structure_;
    const Graph& graph_;
    Beliefs& loaded_;
    Engine& analysed_;
    std::vector<Sharing> sharing_;
    /// By value: the one that its buffer was allocated for.
    std::vector<ValueId> owners_;
    /// By owner: the uses of its buffer that are still to come.
    std::vector<std::size_t> uses_;
    std::map<BufferKind, std::vector<ValueId>> free_;
    std::vector<BufferReuse> reuses_;
};

}  // namespace

std::vector<BufferReuse> planned_reuses(const Structure& structure, Beliefs& loaded, Engine& analysed) {
    return Planner(structure, loaded, analysed).run();
}

}  // namespace shapeproof::core::onnx
