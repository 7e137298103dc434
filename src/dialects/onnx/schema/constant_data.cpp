#include "dialects/onnx/schema/constant_data.h"

#include <fmt/core.h>

#include <boost/unordered/unordered_flat_set.hpp>

#include "dialects/onnx/schema/typed_node.h"
#include "graph/build.h"
#include "support/text.h"

namespace shapeproof::core::onnx::schema {
namespace {

/// The inputs whose contents an op's shape inference reads, if they are constants.
struct ShapeOperands {
    /// What else it must know before it reads them.
    enum class Needs : std::uint8_t { nothing, rank, all_constant, more };

    std::string_view op;
    std::size_t first = 1;
    std::size_t last = 1;
    Needs needs = Needs::rank;
};

using Needs = ShapeOperands::Needs;

constexpr ShapeOperands shape_operands[]{
    {"Reshape", 1, 1, Needs::nothing},
    {"ConstantOfShape", 0, 0, Needs::nothing},
    {"Range", 0, 2, Needs::all_constant},
    {"Slice", 1, 4, Needs::all_constant},
    {"Expand"},
    {"Tile"},
    {"Squeeze"},
    {"Unsqueeze"},
    {"Split"},
    {"Reduce"},
    {"TopK", 1, 1, Needs::more},
    {"Upsample"},
    {"Pad"},
    {"Pad", 3, 3, Needs::more},
    {"Resize", 1, 3, Needs::more},
    {"OneHot", 1, 1, Needs::more},
    {"SplitToSequence", 1, 1, Needs::more},
    {"CenterCropPad", 1, 1, Needs::more},
    {"AffineGrid", 1, 1, Needs::more},
    {"Col2Im", 1, 2, Needs::more},
    {"DFT", 1, 2, Needs::more},
    {"STFT", 1, 3, Needs::more},
    {"BlackmanWindow", 0, 0, Needs::more},
    {"HammingWindow", 0, 0, Needs::more},
    {"HannWindow", 0, 0, Needs::more},
    {"MelWeightMatrix", 0, 1, Needs::more},
    {"GroupQueryAttention", 6, 6, Needs::more},
    {"ExpandDims", 1, 1, Needs::more},
};

/// The entries of one op are next to each other.
std::span<const ShapeOperands> shape_operands_of(const Operator& op) {
    if (op.version == function_call) return {};
    const std::string_view type = op.type.starts_with("Reduce") ? "Reduce" : op.type;
    const auto count = static_cast<std::size_t>(std::ranges::count(shape_operands, type, &ShapeOperands::op));
    return {std::ranges::find(shape_operands, type, &ShapeOperands::op), count};
}

class ConstantDataCheck {
public:
    ConstantDataCheck(const Graph& graph, const FileForm& form, LoadReport& report)
        : graph_(graph), form_(form), report_(report) {}

    void run() {
        std::vector<std::span<const ShapeOperands>> read;
        for (const Operator& op : graph_.operators) read.push_back(shape_operands_of(op));
        for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
            const Node& node = graph_.nodes[id];
            for (const ShapeOperands& operands : read[node.op]) {
                for (std::size_t i = operands.first; i <= operands.last && i < node.inputs.size(); ++i) {
                    if (is_stored(node.inputs[i], Literal::Storage::external)) check_external(id, i, operands);
                }
            }
            for (const ValueId input : form_.has_empty_constant ? node.inputs : std::span<const ValueId>()) {
                if (is_stored(input, Literal::Storage::nowhere)) refuse_empty(id, input);
            }
        }
        for (const Block& block : graph_.blocks) {
            for (const ValueId output : block.outputs) {
                if (is_stored(output, Literal::Storage::nowhere)) refuse_empty(absent, output);
            }
        }
        // One cure mends them all.
        if (!has_external_refusal_) report_.append({.doubts = std::move(external_doubts_)});
    }

private:
    [[nodiscard]] const Node* constant_node_of(const Value& value) const {
        if (value.producer == absent) return nullptr;
        const Node& node = graph_.nodes[value.producer];
        return node.inputs.empty() && graph_.operators[node.op].type == "Constant" ? &node : nullptr;
    }

    [[nodiscard]] const Literal* literal_of(ValueId id) const {
        if (id == absent) return nullptr;
        const Node* node = constant_node_of(graph_.values[id]);
        if (node == nullptr || node->attributes.empty()) return graph_.values[id].constant;
        return node->attributes[0].kind == Attribute::Kind::literal ? node->attributes[0].as<Literal>().data()
                                                                    : nullptr;
    }

    [[nodiscard]] bool is_stored(ValueId id, Literal::Storage storage) const {
        const Literal* literal = literal_of(id);
        return literal != nullptr && literal->storage == storage;
    }

    [[nodiscard]] bool is_constant(ValueId id) const {
        const Value& value = graph_.values[id];
        return constant_node_of(value) != nullptr || (value.constant != nullptr && !form_.is_overridable(id));
    }

    [[nodiscard]] bool has_stated_rank(ValueId id) const {
        if (id == absent) return false;
        const DeclaredType* declared = graph_.values[id].declared;
        return is_constant(id) || (declared != nullptr && declared->ranked);
    }

    void refuse_empty(NodeId user, ValueId id) {
        if (!refused_.insert(id).second) return;
        report_.refusals.push_back(
            {RefusalKind::constant_data, user,
             "the constant " + support::in_quotes(graph_.values[id].name) + " lacks the data that its shape needs",
             "save the model with its weights, inside it or as external data"});
    }

    void check_external(NodeId id, std::size_t input, const ShapeOperands& read) {
        const Node& node = graph_.nodes[id];
        if (!is_constant(node.inputs[input])) return;
        const auto is_computed = [&](ValueId value) { return value != absent && !is_constant(value); };
        // The optimiser may fold the others into constants.
        const bool waits =
            read.needs == Needs::more ||
            (read.needs == Needs::all_constant && std::ranges::any_of(node.inputs.subspan(read.first), is_computed));

        const std::string message = fmt::format("shape inference needs {}, which is stored as external data",
                                                support::in_quotes(graph_.values[node.inputs[input]].name));
        const bool is_certain = read.needs == Needs::nothing || (!waits && has_stated_rank(node.inputs[0]));
        if (!is_certain) return external_doubts_.push_back(doubt_about(id, message));
        has_external_refusal_ = true;
        report_.refusals.push_back({RefusalKind::constant_data, id, message,
                                    "keep small tensors inside the model, as onnx.save does with size_threshold=1024"});
    }

    const Graph& graph_;
    const FileForm& form_;
    LoadReport& report_;
    boost::unordered_flat_set<ValueId> refused_;
    std::vector<LoadFault> external_doubts_;
    bool has_external_refusal_ = false;
};

}  // namespace

void check_constant_data(const Graph& graph, const FileForm& form, LoadReport& report) {
    if (form.has_empty_constant || form.has_small_external_constant) ConstantDataCheck(graph, form, report).run();
}

}  // namespace shapeproof::core::onnx::schema
