#include "dialects/aten/overwrites.h"

#include <algorithm>
#include <utility>

#include "rules/aten/arguments.h"

namespace shapeproof::core::aten {
namespace {

constexpr std::size_t most_remembered_writes = 8;

/// The ops whose results may share memory with an operand.
constexpr std::string_view sharing_ops =
    " _conj _reshape_alias _unsafe_view adjoint alias alpha_dropout as_strided atleast_1d atleast_2d atleast_3d "
    "broadcast_tensors broadcast_to chunk conj conj_physical contiguous detach diagonal dropout einsum expand "
    "expand_as "
    "feature_alpha_dropout feature_dropout flatten imag lift_fresh mT matrix_H meshgrid moveaxis movedim narrow "
    "numpy_T permute positive ravel real reshape reshape_as resolve_conj resolve_neg select slice split "
    "split_with_sizes squeeze sum_to_size swapaxes swapdims t tensor_split to transpose type_as unbind unflatten "
    "unfold unsafe_chunk unsafe_split unsafe_split_with_sizes unsqueeze view view_as view_as_complex view_as_real ";

bool is_listed(std::string_view name) { return sharing_ops.find(' ' + std::string(name) + ' ') != std::string::npos; }

bool works_in_place(std::string_view name) {
    return name.ends_with("__") ? name.starts_with("__i") : name.ends_with('_');
}

std::string_view name_in(std::string_view type) { return type.substr(0, type.find('.')); }

bool writes_elements(std::string_view name) {
    return works_in_place(name) && !is_listed(name.substr(0, name.size() - 1));
}

/// The node that made the view, past the ops that only wrote to it. Null if there is none.
const Node* maker_of(const Graph& graph, ValueId& value) {
    while (value != absent && graph.values[value].producer != absent) {
        const Node& node = graph.nodes[graph.values[value].producer];
        if (node.inputs.empty()) return nullptr;
        if (!writes_elements(name_in(graph.operators[node.op].type))) return &node;
        value = node.inputs[0];
    }
    return nullptr;
}

/// The inputs after the first, without the marks of writes.
std::vector<ValueId> other_inputs(const Node& node) {
    const auto labels =
        std::ranges::find(node.attributes, std::string_view(operand_labels), &Attribute::name)->as<std::string_view>();
    std::vector<ValueId> inputs;
    for (std::size_t i = 1; i < node.inputs.size(); ++i) {
        if (!labels[i].starts_with(overwritten_mark)) inputs.push_back(node.inputs[i]);
    }
    return inputs;
}

/// As in `x[:2] += y`, which takes the slice twice.
bool is_same_view(const Graph& graph, ValueId a, ValueId b) {
    const auto agree = [](const Attribute& x, const Attribute& y) {
        if (x.name != y.name || x.kind != y.kind) return false;
        return x.name == operand_labels ||
               (x.kind == Attribute::Kind::integers && std::ranges::equal(x.as<Int>(), y.as<Int>()));
    };
    while (true) {
        const Node* x = maker_of(graph, a);
        const Node* y = maker_of(graph, b);
        if (a == b) return true;
        if (x == nullptr || y == nullptr || x->op != y->op || x->outputs.size() != 1 ||
            !std::ranges::equal(x->attributes, y->attributes, agree) || other_inputs(*x) != other_inputs(*y))
            return false;
        a = x->inputs[0];
        b = y->inputs[0];
    }
}

}  // namespace

ValueId Overwrites::memory_of(ValueId value) const {
    ValueId root = value;
    for (auto next = shared_with_.find(root); next != shared_with_.end(); next = shared_with_.find(root))
        root = next->second;
    while (value != root) value = std::exchange(shared_with_[value], root);
    return root;
}

void Overwrites::join(ValueId a, ValueId b) {
    if (a == absent || b == absent) return;
    const auto [kept, joined] = std::minmax({memory_of(a), memory_of(b)});
    if (kept == joined) return;
    shared_with_[joined] = kept;
    const auto write = writes_.find(joined);
    if (write == writes_.end()) return;
    const Write moved = write->second;
    if (Write& known = writes_[kept]; known.first_fresh < moved.first_fresh) known = moved;
}

void Overwrites::share(const std::vector<ValueId>& values) {
    for (const ValueId value : values) join(values.front(), value);
}

const Overwrites::Write* Overwrites::writes_to(ValueId value) const {
    if (value == absent || writes_.empty()) return nullptr;
    const auto write = writes_.find(memory_of(value));
    return write != writes_.end() && value < write->second.first_fresh ? &write->second : nullptr;
}

bool Overwrites::has_written(const std::vector<ValueId>& values) const {
    return std::ranges::any_of(values, [&](ValueId value) { return is_overwritten(value); });
}

void Overwrites::mark(NodeDraft& draft) const {
    for (std::size_t i = 0, count = draft.operands().size(); i < count; ++i) {
        const Write* write = writes_to(draft.operands()[i]);
        if (write == nullptr || draft.labels()[i].starts_with(number_mark)) continue;
        for (const ValueId source : write->sources) draft.add_operand(overwritten_mark + std::to_string(i), source);
    }
}

bool Overwrites::may_overlap(const Graph& graph, std::string_view type, const NodeDraft& draft) const {
    const std::vector<ValueId>& operands = draft.operands();
    if (!writes_elements(name_in(type)) || operands.empty() || operands[0] == absent) return false;
    // These refuse even the very same view.
    const bool scatters = type.starts_with("index") || type.starts_with("scatter") || type.starts_with("put");
    for (std::size_t i = 1; i < operands.size(); ++i) {
        if (operands[i] == absent || draft.labels()[i].starts_with(number_mark)) continue;
        if (memory_of(operands[i]) != memory_of(operands[0])) continue;
        if (scatters || !is_same_view(graph, operands[0], operands[i])) return true;
    }
    return false;
}

void Overwrites::note(const Graph& graph, const Node& node, const std::vector<std::string_view>& labels,
                      bool runs_writes) {
    const Operator& op = graph.operators[node.op];
    std::string_view name = op.type.substr(0, op.type.find('.'));
    const bool is_in_place = works_in_place(name);
    if (is_in_place) name.remove_suffix(1);
    const bool is_view = is_listed(name) || op.domain != "aten";
    // An in-place view, such as `squeeze_`, changes no element.
    const bool writes_self = is_in_place && (!is_listed(name) || name.ends_with("dropout"));
    const auto made = std::ranges::find_if(node.outputs, [](ValueId result) { return result != absent; });
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        const ValueId operand = node.inputs[i];
        if (operand == absent || labels[i].starts_with(number_mark) || labels[i].starts_with(overwritten_mark))
            continue;
        const bool is_self = i == 0 || labels[i].starts_with("self.");
        const bool is_written = runs_writes || labels[i] == "out" || (writes_self && is_self);
        if (is_written || (is_view && labels[i] != "other") || (is_in_place && is_self)) {
            for (const ValueId result : node.outputs) join(operand, result);
        }
        if (!is_written) continue;
        const bool has_result = made != node.outputs.end();
        Write& write = writes_[memory_of(operand)];
        if (write.sources.size() == most_remembered_writes) write.sources.erase(write.sources.begin());
        write.sources.push_back(has_result ? *made : operand);
        // Several results may be views of each other that were made before the write.
        write.first_fresh = has_result && !runs_writes ? *made : static_cast<ValueId>(graph.values.size());
    }
}

}  // namespace shapeproof::core::aten
