#include "dialects/onnx/schema/type_pass.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "dialects/onnx/dialect.h"
#include "dialects/onnx/schema/bodies.h"
#include "dialects/onnx/schema/half_casts.h"
#include "dialects/onnx/schema/kernel_limits.h"
#include "dialects/onnx/schema/operand_types.h"
#include "dialects/onnx/schema/result_types.h"
#include "dialects/onnx/schema/signature.h"
#include "dim/arithmetic.h"
#include "graph/build.h"
#include "graph/nesting.h"
#include "support/text.h"

namespace shapeproof::core::onnx::schema {
namespace {

/// A file states a type that has no element type.
bool lacks_element_type(const DeclaredType& declared) {
    if (declared.item != nullptr) return lacks_element_type(*declared.item);
    return declared.kind == ValueKind::tensor && declared.type == ElementType::unknown;
}

/// The reader decodes equal attributes once, so their addresses tell most repeats.
bool is_same_attribute(const Attribute& a, const Attribute& b) {
    return a.data == b.data && a.name.data() == b.name.data() && a.count == b.count;
}

bool is_used_in(const Graph& graph, BlockId block, ValueId value) {
    return std::ranges::any_of(graph.blocks[block].nodes, [&](NodeId id) {
        const Node& node = graph.nodes[id];
        return std::ranges::count(node.inputs, value) > 0 ||
               std::ranges::any_of(blocks_of(node), [&](BlockId inner) { return is_used_in(graph, inner, value); });
    });
}

class TypePass {
public:
    TypePass(const Graph& graph, const FileForm& form, const EngineSettings& settings, LoadReport& report)
        : graph_(graph),
          form_(form),
          settings_(settings),
          report_(report),
          types_(graph.values.size()),
          placements_(graph.nodes.size()) {
        for (const Operator& op : graph.operators) ops_.push_back(describe(op));
    }

    void run() {
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            if (const Literal* constant = graph_.values[id].constant) types_[id] = {constant->type};
        }
        for (const ValueId input : graph_.blocks[0].inputs) check_graph_input(graph_.values[input]);
        check_block(0, {});
        for (const OuterClaim& claim : form_.outer_claims) check_outer_claim(claim);
        if (may_cast_halves_) check_half_casts(graph_, form_, types_, placements_, report_);
    }

private:
    struct OpInfo {
        enum class Role : std::uint8_t { ordinary, constant, call, foreign };

        Role role = Role::ordinary;
        /// The one that the file imports, which also holds for the nodes of its functions.
        int file_opset = 0;
        int own_opset = 0;
        OpHistory history;
    };

    struct SmallNode {
        /// Its op and count of inputs. 0 for no node.
        std::uint64_t head = 0;
        std::uint64_t inputs = 0;
        std::uintptr_t attributes = 0;
        ValueType result;
        Placement placement{};
    };

    [[nodiscard]] OpInfo describe(const Operator& op) const {
        if (op.version == function_call) return {OpInfo::Role::call};
        if (op.dialect != &dialect) return {OpInfo::Role::foreign};
        const DomainLimit* limit = limit_of(op.domain);
        const int newest = limit != nullptr ? limit->newest : INT32_MAX;
        const auto imported = form_.opsets.find(op.domain);
        OpInfo info{.file_opset = std::min(imported != form_.opsets.end() ? imported->second : newest, newest),
                    .own_opset = std::min(op.version, newest),
                    .history = history_of(op.domain, op.type)};
        if (op.domain == dialect.default_domain && op.type == "Constant") {
            info.role = OpInfo::Role::constant;
            for (Schema& schema : info.history.schemas) schema.takes_any_attribute = false;
        }
        return info;
    }

    [[nodiscard]] ValueType type_at(ValueId id) const { return id != absent ? types_[id] : ValueType{}; }

    [[nodiscard]] Types types_at(std::span<const ValueId> values) const {
        Types types;
        for (const ValueId id : values) types.push_back(type_at(id));
        return types;
    }

    void check_graph_input(const Value& input) {
        if (input.declared != nullptr && may_be_graph_input(type_of(*input.declared))) return;
        const std::string name = support::in_quotes(input.name);
        if (input.declared == nullptr || lacks_element_type(*input.declared)) {
            report_.refusals.push_back(
                {RefusalKind::element_type, absent, "the input " + name + " has no element type", "declare one"});
        } else if (const ValueType type = type_of(*input.declared); !type.is_known()) {
            report_.doubts.push_back(doubt_about(absent, "the type of the input " + name + " is not followed"));
        } else {
            report_.refusals.push_back(
                {RefusalKind::element_type, absent,
                 fmt::format("the input {} is {}, which ONNX Runtime doesn't support", name, words_for(type)),
                 "give it another type"});
        }
    }

    Types check_block(BlockId id, const Types& arguments) {
        const Block& block = graph_.blocks[id];
        for (std::size_t i = 0; i < block.inputs.size(); ++i) {
            const DeclaredType* declared = graph_.values[block.inputs[i]].declared;
            const bool is_given = arguments.size() == block.inputs.size() && arguments[i].is_known();
            if (is_given || declared != nullptr) types_[block.inputs[i]] = is_given ? arguments[i] : type_of(*declared);
        }
        int& depth = form_.is_subgraph(id) ? open_subgraphs_ : open_calls_;
        depth += id != 0 ? 1 : 0;
        for (const NodeId node : block.nodes) check_node(node);
        depth -= id != 0 ? 1 : 0;
        return types_at(block.outputs);
    }

    void check_node(NodeId id) {
        const Node& node = graph_.nodes[id];
        switch (ops_[node.op].role) {
            case OpInfo::Role::constant: return check_constant(id);
            case OpInfo::Role::call: check_call(id); break;
            case OpInfo::Role::foreign: check_subgraphs_alone(node); break;
            case OpInfo::Role::ordinary: check_ordinary(id); break;
        }
        for (const ValueId output : node.outputs) {
            if (output != absent && graph_.values[output].declared != nullptr) check_annotation(id, output);
        }
    }

    void check_call(NodeId id) {
        const Node& node = graph_.nodes[id];
        set_results(node, check_block(node.attributes[0].as<BlockId>()[0], {}));
        const auto is_unusual = [&](ValueId value) { return type_at(value).container > Container::sequence; };
        if (open_calls_ > 0 &&
            (std::ranges::any_of(node.inputs, is_unusual) || std::ranges::any_of(node.outputs, is_unusual)))
            report_.doubts.push_back(doubt_about(id, "a call within a function may pass only tensors and sequences"));
    }

    /// The runtime turns the node into an initializer, which overrides any annotation. Only in a subgraph has it held
    /// the node to its schema by then.
    void check_constant(NodeId id) {
        const Node& node = graph_.nodes[id];
        const ValueType type = type_of_constant(node);
        if (!type.is_known() || node.outputs.size() != 1) {
            report_.refusals.push_back(
                {RefusalKind::attribute, id, "a Constant must have a value and one output", "correct the node"});
            return;
        }
        if (node.outputs[0] == absent) return;
        types_[node.outputs[0]] = type;
        placements_[id] = Placement::own_kernel;
        const OpInfo& op = ops_[node.op];
        const Schema* schema = op.history.at(opset_at(id));
        if (schema == nullptr || !form_.is_subgraph(graph_.values[node.outputs[0]].block)) return;
        check_signature({graph_, id, op.history, *schema, opset_at(id), report_});
    }

    /// A node that repeats a faultless one, with the same operand types, gets that one's results.
    void check_ordinary(NodeId id) {
        const Node& node = graph_.nodes[id];
        constexpr std::size_t most_inputs = 4;
        if (node.inputs.size() > most_inputs || node.outputs.size() != 1 || node.outputs[0] == absent ||
            id >= form_.node_count || open_calls_ > 0) {
            check_unless_repeat(id);
            return;
        }
        // Nearly every node is so small that three words tell it.
        std::uint64_t inputs = 0;
        for (const ValueId input : node.inputs)
            inputs = (inputs << 16U) | (input != absent ? std::bit_cast<std::uint16_t>(types_[input]) : UINT16_MAX);
        const std::uint64_t head = (((std::uint64_t{node.op} << 3U) | node.inputs.size()) << 1U) | 1U;
        const auto attributes = std::bit_cast<std::uintptr_t>(node.attributes.data());
        SmallNode& known = small_nodes_[mix(mix(head, attributes << 16U), inputs) % small_memo_size];
        if (known.head == head && known.inputs == inputs && known.attributes == attributes) {
            types_[node.outputs[0]] = known.result;
            placements_[id] = known.placement;
        } else if (check_unless_repeat(id)) {
            known = {head, inputs, attributes, types_[node.outputs[0]], placements_[id]};
        }
    }

    /// Whether it is faultless.
    bool check_unless_repeat(NodeId id) {
        const Node& node = graph_.nodes[id];
        NodeId& known = faultless_.at(open_calls_ > 0 ? 1 : 0).at(hash_of(node) % memo_size);
        if (known != 0 && is_repeat(node, graph_.nodes[known - 1]) && opset_at(id) == opset_at(known - 1)) {
            placements_[id] = placements_[known - 1];
            const std::span<const ValueId> results = graph_.nodes[known - 1].outputs;
            for (std::size_t i = 0; i < results.size(); ++i) {
                if (results[i] != absent) types_[node.outputs[i]] = types_[results[i]];
            }
            return true;
        }
        const std::size_t faults = report_.refusals.size() + report_.doubts.size();
        check_anew(id);
        const auto is_typed = [&](ValueId output) { return output == absent || types_[output].is_known(); };
        if (faults == report_.refusals.size() + report_.doubts.size() && std::ranges::all_of(node.outputs, is_typed))
            known = id + 1;
        return known == id + 1;
    }

    [[nodiscard]] std::uint64_t hash_of(const Node& node) const {
        constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
        std::uint64_t hash = (node.op + (node.outputs.size() << 16U)) * multiplier;
        for (const ValueId input : node.inputs)
            hash = (hash + std::bit_cast<std::uint16_t>(type_at(input))) * multiplier;
        for (const Attribute& one : node.attributes)
            hash = (hash + std::bit_cast<std::uintptr_t>(one.data)) * multiplier;
        return hash >> 32U;
    }

    [[nodiscard]] bool is_repeat(const Node& node, const Node& earlier) const {
        const auto both_there = [](ValueId a, ValueId b) { return (a == absent) == (b == absent); };
        const auto same_type = [&](ValueId a, ValueId b) { return both_there(a, b) && type_at(a) == type_at(b); };
        return node.op == earlier.op && std::ranges::equal(node.inputs, earlier.inputs, same_type) &&
               std::ranges::equal(node.outputs, earlier.outputs, both_there) &&
               node.attributes.size() == earlier.attributes.size() &&
               (node.attributes.data() == earlier.attributes.data() ||
                std::ranges::equal(node.attributes, earlier.attributes, is_same_attribute));
    }

    [[nodiscard]] int opset_at(NodeId id) const {
        const OpInfo& op = ops_[graph_.nodes[id].op];
        return id < form_.node_count ? op.file_opset : op.own_opset;
    }

    void check_anew(NodeId id) {
        const Node& node = graph_.nodes[id];
        const OpInfo& op = ops_[node.op];
        const Schema* schema = op.history.at(opset_at(id));
        if (schema == nullptr) return check_unlisted(id);
        const std::size_t before = report_.refusals.size();
        TypedNode typed{graph_,
                        id,
                        op.history,
                        *schema,
                        opset_at(id),
                        report_,
                        types_at(node.inputs),
                        Types(node.outputs.size()),
                        open_subgraphs_ > 0};
        const bool has_signature = check_signature(typed);
        // Operands beyond the schema's have been reported, and have no place in it.
        if (!schema->inputs.is_endless())
            typed.inputs.resize(std::min(typed.inputs.size(), schema->inputs.listed.size()));
        if (!schema->outputs.is_endless())
            typed.outputs.resize(std::min(typed.outputs.size(), schema->outputs.listed.size()));

        const Binding binding = bind_inputs(typed);
        const std::size_t before_results = report_.refusals.size();
        const auto check_body = [this](BlockId body, const Types& arguments) { return check_block(body, arguments); };
        if (!check_bodies(typed, check_body)) {
            check_subgraphs_alone(node);
            if (!bind_outputs(typed, binding) && !infer_result_types(typed)) take_annotations(typed);
        }
        if (binding.is_sound && (report_.refusals.size() == before_results || !blocks_of(node).empty()))
            placements_[id] = check_kernel(typed);
        may_cast_halves_ |= typed.input(0) == ValueType{ElementType::f16} && placements_[id] != Placement::own_kernel;
        if (has_signature && binding.is_sound) check_kernel_limits(typed);
        if (open_calls_ > 0) check_limits_in_function(typed);
        if (report_.refusals.size() == before && op.own_opset != typed.opset) check_in_own_opset(typed);
        set_results(node, typed.outputs);
    }

    /// The runtime needs them for the results that it can't infer. `check_annotation` copies them.
    void take_annotations(const TypedNode& node) const {
        for (std::size_t i = 0; i < node.outputs.size() && !node.schema.implementations.empty(); ++i) {
            if (!node.has_output(i) || node.outputs[i].is_known()) continue;
            if (graph_.values[node.node().outputs[i]].declared == nullptr)
                node.doubt(fmt::format("the type of output {} is not declared", i));
        }
    }

    /// The runtime infers a function's types by the function's own opset, before it expands it under the model's.
    void check_in_own_opset(const TypedNode& node) {
        const int opset = ops_[node.node().op].own_opset;
        const Schema* schema = node.history.at(opset);
        if (schema == &node.schema) return;
        LoadReport found;
        if (schema != nullptr) {
            TypedNode own{graph_, node.id, node.history, *schema, opset, found, node.inputs, node.outputs};
            if (check_signature(own)) bind_outputs(own, bind_inputs(own));
            const auto agrees = [](ValueType a, ValueType b) { return !a.clashes_with(b); };
            if (found.empty() && std::ranges::equal(own.outputs, node.outputs, agrees)) return;
        }
        node.doubt(fmt::format("the node doesn't fit opset {}, which its function imports", opset));
    }

    /// An op that the runtime has no schema for may come from a library of the user's.
    void check_unlisted(NodeId id) {
        const Node& node = graph_.nodes[id];
        const Operator& op = graph_.operators[node.op];
        const OpHistory& history = ops_[node.op].history;
        const bool is_standard = builtin_rule(op) || (!history.schemas.empty() && !settings_.find_rule(op));
        if (is_standard) report_.refusals.push_back(refusal_of_missing_op(graph_, id, history, opset_at(id)));
        check_subgraphs_alone(node);
    }

    /// They have the types that they declare.
    void check_subgraphs_alone(const Node& node) {
        for (const BlockId block : blocks_of(node)) {
            const auto is_false = [&](const OuterClaim& claim) { return claim.subgraph == block && is_broken(claim); };
            if (std::ranges::none_of(form_.outer_claims, is_false)) check_block(block, {});
        }
    }

    void set_results(const Node& node, const Types& results) {
        for (std::size_t i = 0; i < std::min(results.size(), node.outputs.size()); ++i) {
            if (node.outputs[i] != absent) types_[node.outputs[i]] = results[i];
        }
    }

    void check_annotation(NodeId node, ValueId id) {
        const Value& value = graph_.values[id];
        const ValueType declared = type_of(*value.declared);
        if (declared == types_[id] && declared.is_known()) return;
        if (!types_[id].is_known()) types_[id] = declared;
        const ValueType inferred = types_[id];
        const std::string name = support::in_quotes(value.name);
        if (!declared.is_known() && !lacks_element_type(*value.declared))
            return report_.doubts.push_back(doubt_about(node, "the declared type of " + name + " is not followed"));
        if (declared.is_known() && declared == inferred) return;
        LoadRefusal& refusal = report_.refusals.emplace_back(LoadRefusal{
            RefusalKind::annotation, node, name + " is declared with no element type", "remove the annotation"});
        if (declared.is_known())
            refusal.message = fmt::format("{} is declared as {}, but the node gives {}", name, words_for(declared),
                                          words_for(inferred));
        if (!inferred.is_known()) return;
        refusal.fix += ", or declare it as " + words_for(inferred);
        if (inferred.container == declared.container) refusal.remedy = remedy::RetypeAnnotation{id, inferred.element};
    }

    [[nodiscard]] bool is_broken(const OuterClaim& claim) const {
        return (lacks_element_type(*claim.type) || type_of(*claim.type).clashes_with(types_[claim.value])) &&
               is_used_in(graph_, claim.subgraph, claim.value);
    }

    void check_outer_claim(const OuterClaim& claim) {
        if (!is_broken(claim)) return;
        std::string message = fmt::format(
            "its subgraph declares {} as {}, but it is {}", support::in_quotes(graph_.values[claim.value].name),
            lacks_element_type(*claim.type) ? "having no element type" : words_for(type_of(*claim.type)),
            words_for(types_[claim.value]));
        // The subgraphs of the text generation ops are typed alone, and may then misread the value.
        if (graph_.operators[graph_.nodes[claim.holder].op].domain != dialect.default_domain)
            return report_.doubts.push_back(doubt_about(claim.holder, message));
        report_.refusals.push_back(
            {RefusalKind::annotation, claim.holder, std::move(message), "remove that annotation from the subgraph"});
    }

    const Graph& graph_;
    const FileForm& form_;
    const EngineSettings& settings_;
    LoadReport& report_;
    std::vector<OpInfo> ops_;
    std::vector<ValueType> types_;
    std::vector<Placement> placements_;
    bool may_cast_halves_ = false;
    int open_subgraphs_ = 0;
    int open_calls_ = 0;
    static constexpr std::size_t memo_size = 2048;
    /// Those outside functions and those within, by their hash, each as its id plus 1.
    std::array<std::array<NodeId, memo_size>, 2> faultless_{};
    static constexpr std::size_t small_memo_size = 256;
    std::vector<SmallNode> small_nodes_{small_memo_size};
};

}  // namespace

void check_nodes(const Graph& graph, const FileForm& form, const EngineSettings& settings, LoadReport& report) {
    TypePass(graph, form, settings, report).run();
}

}  // namespace shapeproof::core::onnx::schema
