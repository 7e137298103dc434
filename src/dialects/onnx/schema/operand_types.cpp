#include "dialects/onnx/schema/operand_types.h"

#include <fmt/core.h>

#include <algorithm>

namespace shapeproof::core::onnx::schema {
namespace {

bool is_constant(const Graph& graph, ValueId id) {
    const Value& value = graph.values[id];
    return value.constant != nullptr ||
           (value.producer != absent && graph.operators[graph.nodes[value.producer].op].type == "Constant");
}

bool widens_to_int64(ValueType type) {
    return type.container == Container::tensor && is_integer(type.element) && bit_width(type.element) < 64;
}

bool has_type_at(const Schema& schema, std::size_t input, ValueType type) {
    return !schema.inputs.listed.empty() && schema.parameters[schema.inputs.at(input).parameter].types.contains(type);
}

void refuse_type(const TypedNode& node, std::size_t index) {
    const Parameter& parameter = node.schema.parameters[node.schema.inputs.at(index).parameter];
    const ValueType type = node.inputs[index];
    const std::string allowed = words_for(parameter.types.members());
    const std::string message = fmt::format("{} is {}, but {} takes {} there", node.words_for_input(index),
                                            words_for(type), node.op().type, allowed);
    // An operand whose type no result takes can be widened with no further change.
    const bool is_apart = std::ranges::none_of(node.schema.outputs.listed, [&](const Operand& output) {
        return node.schema.parameters[output.parameter].name == parameter.name && !parameter.types.only().is_known();
    });
    if (is_apart && widens_to_int64(type) && parameter.types.contains({ElementType::i64})) {
        return node.refuse(RefusalKind::element_type, message, "cast it to int64",
                           remedy::CastOperand{index, ElementType::i64});
    }
    std::string fix = parameter.types.only().is_known() ? "cast it to " + allowed : "cast it to one of those";
    const auto later = std::ranges::find_if(node.history.schemas, [&](const Schema& other) {
        return other.since > node.opset && has_type_at(other, index, type);
    });
    if (later != node.history.schemas.end()) fix += fmt::format(", or convert the model to opset {}", later->since);
    node.refuse(RefusalKind::element_type, message, fix);
}

void refuse_mixture(const TypedNode& node, std::size_t leader, std::size_t other) {
    const ValueType wanted = node.inputs[leader];
    const bool is_lossless = wanted == ValueType{ElementType::i64} && widens_to_int64(node.inputs[other]);
    node.refuse(
        RefusalKind::element_type,
        fmt::format("{} is {} and {} is {}, but {} needs one type for both", node.words_for_input(leader),
                    words_for(wanted), node.words_for_input(other), words_for(node.inputs[other]), node.op().type),
        fmt::format("cast input {} to {}", other, words_for(wanted)),
        is_lossless ? Remedy(remedy::CastOperand{other, wanted.element}) : Remedy());
}

/// Of the inputs that share a parameter, the one whose type the others should have. A constant is the likelier mistake.
std::optional<std::size_t> leading_input(const TypedNode& node, std::size_t parameter) {
    std::optional<std::size_t> leader;
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        const Operand& operand = node.schema.inputs.at(i);
        if (operand.parameter != parameter || !operand.is_uniform) continue;
        if (!node.schema.parameters[parameter].types.contains(node.inputs[i])) continue;
        if (!is_constant(node.graph, node.node().inputs[i])) return i;
        if (!leader) leader = i;
    }
    return leader;
}

/// A kernel looks only at the first operand of each parameter.
Types kernel_types(const TypedNode& node) {
    Types types(node.schema.parameters.size());
    const auto note = [&](const Operands& operands, const Types& given, std::span<const ValueId> values) {
        for (std::size_t i = 0; i < given.size(); ++i) {
            ValueType& type = types[operands.at(i).parameter];
            if (values[i] != absent && !type.is_known()) type = given[i];
        }
    };
    note(node.schema.inputs, node.inputs, node.node().inputs);
    note(node.schema.outputs, node.outputs, node.node().outputs);
    return types;
}

/// Null if there is none. Kernels come before function bodies.
const Implementation* find_implementation(const TypedNode& node, const Schema& schema, int opset, const Types& types) {
    const auto fits = [&](const auto& bound) {
        return !types[bound.first].is_known() || bound.second.contains(types[bound.first]);
    };
    auto inputs = static_cast<int>(node.inputs.size());
    while (inputs > 0 && !node.has_input(static_cast<std::size_t>(inputs) - 1)) --inputs;
    // A node with too few has been reported.
    inputs = std::max(inputs, static_cast<int>(schema.inputs.least));
    const auto found = std::ranges::find_if(schema.implementations, [&](const Implementation& one) {
        return one.first_opset <= opset && opset <= one.last_opset && one.least_inputs <= inputs &&
               inputs <= one.most_inputs && std::ranges::all_of(one.bounds, fits);
    });
    return found != schema.implementations.end() ? &*found : nullptr;
}

bool has_implementation(const TypedNode& node, const Schema& schema, int opset, const Types& types) {
    return find_implementation(node, schema, opset, types) != nullptr;
}

/// With a float16 input and no kernel, the runtime casts every float16 operand to float32.
bool runs_in_float32(const TypedNode& node, Types types) {
    constexpr ValueType half{ElementType::f16};
    const auto may_be_half = [&](std::size_t i) {
        return node.inputs[i] == half || (node.has_input(i) && !node.inputs[i].is_known());
    };
    bool has_half = false;
    for (std::size_t i = 0; i < node.inputs.size(); ++i) has_half |= may_be_half(i);
    // Before opset 6, Cast names its type in another way than those casts do.
    const bool can_cast = node.op().domain != "ai.onnx" || node.opset >= 6;
    if (!has_half || !can_cast || node.schema.expands) return false;
    for (std::size_t i = 0; i < types.size(); ++i) {
        if (types[i] != half) continue;
        types[i] = {ElementType::f32};
        if (!node.schema.parameters[i].types.contains(types[i])) return false;
    }
    return has_implementation(node, node.schema, node.opset, types);
}

/// A change of one parameter's type that finds a kernel.
std::string other_types_with_kernel(const TypedNode& node, const Types& types) {
    for (std::size_t i = 0; i < types.size(); ++i) {
        if (!types[i].is_known()) continue;
        std::vector<ValueType> others = node.schema.parameters[i].types.members();
        std::erase_if(others, [&](ValueType other) {
            Types changed = types;
            changed[i] = other;
            return other.container != types[i].container || !has_implementation(node, node.schema, node.opset, changed);
        });
        if (!others.empty()) return fmt::format("use {} in place of {}", words_for(others), words_for(types[i]));
    }
    return {};
}

/// The nearest opset at which the op has a kernel for its first input.
std::optional<int> other_opset_with_kernel(const TypedNode& node) {
    const DomainLimit* limit = limit_of(node.op().domain);
    const int newest = limit != nullptr ? limit->newest : 0;
    for (int distance = 1; distance < newest; ++distance) {
        for (const int opset : {node.opset + distance, node.opset - distance}) {
            const Schema* schema = opset <= newest ? node.history.at(opset) : nullptr;
            if (schema == nullptr) continue;
            Types types(schema->parameters.size());
            if (node.input(0).is_known()) {
                if (!has_type_at(*schema, 0, node.inputs[0])) continue;
                types[schema->inputs.at(0).parameter] = node.inputs[0];
            }
            if (has_implementation(node, *schema, opset, types)) return opset;
        }
    }
    return std::nullopt;
}

void refuse_for_kernel(const TypedNode& node, const Types& types) {
    std::string message = fmt::format("ONNX Runtime has no CPU kernel for {} at opset {}", node.op().type, node.opset);
    std::string fix = other_types_with_kernel(node, types);
    if (has_implementation(node, node.schema, node.opset, Types(types.size()))) {
        const char* joint = " with ";
        for (std::size_t i = 0; i < types.size(); ++i) {
            if (!types[i].is_known() || node.schema.parameters[i].types.only().is_known()) continue;
            message += std::exchange(joint, " and ") + words_for(types[i]);
        }
        if (fix.empty()) fix = "cast its operands to types that have a kernel";
    } else if (const std::optional<int> opset = other_opset_with_kernel(node)) {
        fix = fmt::format("convert the model to opset {}", *opset);
    } else {
        fix = "replace the node, or pass --shapes-only if the model is for another device";
    }
    node.refuse(RefusalKind::no_kernel, message, fix);
}

}  // namespace

Binding bind_inputs(const TypedNode& node) {
    Binding binding{Types(node.schema.parameters.size())};
    const std::size_t before = node.report.refusals.size();
    boost::container::small_vector<std::optional<std::size_t>, 8> leaders;
    for (std::size_t parameter = 0; parameter < binding.types.size(); ++parameter) {
        const std::optional<std::size_t> leader = leaders.emplace_back(leading_input(node, parameter));
        if (leader) binding.types[parameter] = node.inputs[*leader];
    }
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        const Operand& operand = node.schema.inputs.at(i);
        if (!node.inputs[i].is_known()) continue;
        const std::optional<std::size_t> leader = leaders[operand.parameter];
        if (!node.schema.parameters[operand.parameter].types.contains(node.inputs[i])) {
            refuse_type(node, i);
        } else if (operand.is_uniform && leader && node.inputs[*leader] != node.inputs[i]) {
            refuse_mixture(node, *leader, i);
        }
    }
    binding.is_sound = node.report.refusals.size() == before;
    return binding;
}

bool bind_outputs(TypedNode& node, const Binding& binding) {
    const auto is_on_input = [&](std::size_t parameter) {
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            const Operand& input = node.schema.inputs.at(i);
            if (input.parameter == parameter && input.is_uniform && node.has_input(i)) return true;
        }
        return false;
    };
    bool is_complete = true;
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
        const Operand& output = node.schema.outputs.at(i);
        node.outputs[i] = output.is_uniform ? binding.types[output.parameter] : ValueType{};
        if (!node.outputs[i].is_known()) node.outputs[i] = node.schema.parameters[output.parameter].types.only();
        is_complete &=
            node.outputs[i].is_known() || !node.has_output(i) || (output.is_uniform && is_on_input(output.parameter));
    }
    return is_complete;
}

Placement check_kernel(const TypedNode& node) {
    const Types types = kernel_types(node);
    if (const Implementation* found = find_implementation(node, node.schema, node.opset, types))
        return found->first_opset == 0 ? Placement::own_kernel : Placement::unknown;
    if (runs_in_float32(node, types)) return Placement::in_float32;
    // The runtime's own schema of this op, for opsets that lack it, has a function body that no registry lists.
    constexpr int has_layer_normalization_since = 17;
    if (node.op().type == "LayerNormalization" && node.opset < has_layer_normalization_since)
        node.doubt("it has no CPU kernel for LayerNormalization with these types");
    else
        refuse_for_kernel(node, types);
    return Placement::unknown;
}

}  // namespace shapeproof::core::onnx::schema
