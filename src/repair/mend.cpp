#include "repair/mend.h"

#include <algorithm>
#include <set>

#include "dim/syntax/print.h"
#include "graph/build.h"
#include "graph/literals.h"
#include "graph/nesting.h"
#include "op/dialect.h"
#include "repair/builder.h"
#include "repair/counterparts.h"

namespace shapeproof::core::repair {
namespace {

/// Two dims get one name only if they are equal.
DeclaredDim declared_dim(Graph& graph, Dim dim) {
    if (dim.is_constant()) return {dim.offset()};
    const std::optional<std::string> text = summary_of(dim).inputs_only() ? short_text(dim) : std::nullopt;
    return text ? DeclaredDim{.name = graph.keep(std::string_view(*text))} : DeclaredDim{};
}

DeclaredType declared_like(Graph& graph, const Tensor& tensor, const DeclaredType* old) {
    std::vector<DeclaredDim> dims;
    for (const Dim dim : tensor.dims) dims.push_back(declared_dim(graph, dim));
    const bool keeps_type = old != nullptr && old->type != ElementType::unknown;
    return {.type = keeps_type ? old->type : tensor.type, .ranked = tensor.ranked, .dims = keep_all(graph, dims)};
}

class Mender {
public:
    Mender(Graph& graph, Engine& analysed)
        : graph_(graph), editor_(graph.edit()), analysed_(analysed), read_(analysed.graph()), own_(read_, graph) {}

    std::vector<Mending> run(const LoadReport& report) {
        for (const LoadRefusal& refusal : report.refusals) mend_refusal(refusal);
        for (const FalseAnnotation& annotation : report.annotations) correct(annotation);
        for (const Constraint& requirement : report.requirements) declare_ranks(requirement.node);
        for (const LoadFault& doubt : report.doubts) declare_ranks(doubt.node);
        for (const Constraint* requirement : analysed_.log().on_sizes()) {
            if (requirement->condition.is_false()) declare_ranks(requirement->node);
        }
        remove_unused(editor_, std::move(replaced_));
        return std::move(done_);
    }

private:
    void mend_refusal(const LoadRefusal& refusal) {
        node_ = refusal.node != absent ? own_.nodes[refusal.node] : absent;
        if (node_ != absent && editor_.block_of(node_) == absent) return;
        if (std::holds_alternative<std::monostate>(refusal.remedy)) {
            if (refusal.kind == RefusalKind::constant_data || refusal.kind == RefusalKind::shape)
                store_inside(refusal.node);
            return declare_ranks(refusal.node);
        }
        if (node_ != absent && editor_.is_in_function(node_)) return inline_call(editor_.ancestor_in(0, node_));
        std::visit([&](const auto& remedy) { apply(remedy); }, refusal.remedy);
        const auto* retyped = std::get_if<remedy::RetypeAnnotation>(&refusal.remedy);
        done_.push_back({.node = node_,
                         .value = retyped != nullptr ? own_.values[retyped->value] : absent,
                         .remedy = refusal.remedy});
    }

    void apply(std::monostate /*none*/) {}
    void apply(const remedy::SetFormatVersion& remedy) { editor_.set_format_version(remedy.version); }
    void apply(const remedy::SetOpset& remedy) { editor_.set_opset(remedy.domain, remedy.version); }

    void apply(const remedy::AttributeToOperand& remedy) {
        const Attribute attribute =
            *std::ranges::find(graph_.nodes[node_].attributes, remedy.attribute, &Attribute::name);
        const std::string name = editor_.unused_name("fix/" + remedy.attribute);
        const Ints dims = remedy.is_scalar ? Ints() : Ints{attribute.count};
        const Literal literal = attribute.kind == Attribute::Kind::reals
                                    ? reals_literal(graph_, name, remedy.type, dims, attribute.as<double>())
                                    : integers_literal(graph_, name, remedy.type, dims, attribute.as<Int>());
        editor_.set_operand(node_, remedy.operand, editor_.add_constant(name, literal));
        editor_.remove_attribute(node_, remedy.attribute);
        const Node node = graph_.nodes[node_];
        editor_.replace_node(node_, at_stated_opset(graph_.operators[node.op]), node.inputs, node.attributes);
    }

    void apply(const remedy::CastOperand& remedy) {
        const ValueId operand = graph_.nodes[node_].inputs[remedy.operand];
        editor_.set_operand(node_, remedy.operand,
                            added(Primitive::cast, operand, static_cast<Int>(remedy.type), node_));
    }

    void apply(const remedy::RenameNode& /*remedy*/) {
        if (node_names_.empty()) {
            for (const Node& node : graph_.nodes) node_names_.emplace(node.name);
        }
        const std::string stem = std::string(graph_.nodes[node_].name) + '_';
        std::size_t& number = last_numbers_.try_emplace(stem, 1).first->second;
        while (!node_names_.insert(stem + std::to_string(++number)).second) continue;
        editor_.rename_node(node_, stem + std::to_string(number));
    }

    void apply(const remedy::RetypeAnnotation& remedy) {
        const ValueId value = own_.values[remedy.value];
        DeclaredType type = graph_.values[value].declared != nullptr ? *graph_.values[value].declared : DeclaredType{};
        if (type.item != nullptr) {
            DeclaredType item = *type.item;
            item.type = remedy.type;
            type.item = keep_one(graph_, item);
        } else {
            type.type = remedy.type;
        }
        editor_.set_declared(value, &type);
    }

    void apply(const remedy::CopyOutput& remedy) {
        const BlockId block = own_.blocks[remedy.block];
        const ValueId returned = graph_.blocks[block].outputs[remedy.output];
        Editor::NewNode copy = node_of(Primitive::copy, returned, 0);
        copy.block = block;
        const NodeId id = editor_.add_node(copy);
        editor_.set_output(block, remedy.output, graph_.nodes[id].outputs[0]);
    }

    void apply(const remedy::BypassNode& /*remedy*/) {
        const Node node = graph_.nodes[node_];
        editor_.replace_uses(node.outputs[0], node.inputs[0]);
        replaced_.push_back(node.outputs[0]);
    }

    /// A node in an outdated form is read at the version that had that form.
    [[nodiscard]] Operator at_stated_opset(Operator op) const {
        if (const auto opset = graph_.opsets.find(op.domain); opset != graph_.opsets.end()) op.version = opset->second;
        return op;
    }

    Editor::NewNode node_of(Primitive primitive, ValueId input, Int parameter) {
        Editor::NewNode node = graph_.dialect->repair_toolkit().node_for(graph_, primitive, parameter);
        node.inputs = {input};
        node.outputs = {editor_.unused_name("fix/" + std::string(node.op.type))};
        return node;
    }

    ValueId added(Primitive primitive, ValueId input, Int parameter, NodeId before) {
        const NodeId id = editor_.add_node(node_of(primitive, input, parameter), before);
        return graph_.nodes[id].outputs[0];
    }

    /// All calls share a function's body, so a call whose body is at fault gets a copy that can be edited.
    void inline_call(NodeId call) {
        const Node node = graph_.nodes[call];
        if (graph_.operators[node.op].version != function_call) return;
        const Block body = graph_.blocks[blocks_of(node)[0]];
        if (std::ranges::any_of(body.nodes, [&](NodeId id) { return !blocks_of(graph_.nodes[id]).empty(); })) return;
        std::map<ValueId, ValueId> copies;
        const auto copy_of = [&](ValueId value) { return copies.try_emplace(value, value).first->second; };
        for (const NodeId id : body.nodes) {
            const Node inner = graph_.nodes[id];
            Editor::NewNode copy{.op = at_stated_opset(graph_.operators[inner.op])};
            for (const ValueId input : inner.inputs) copy.inputs.push_back(copy_of(input));
            for (const ValueId output : inner.outputs)
                copy.outputs.push_back(output != absent ? editor_.unused_name("fix/" + std::to_string(output)) : "");
            copy.attributes.assign(inner.attributes.begin(), inner.attributes.end());
            const NodeId made = editor_.add_node(copy, call);
            for (std::size_t i = 0; i < inner.outputs.size(); ++i)
                copies[inner.outputs[i]] = graph_.nodes[made].outputs[i];
        }
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            if (node.outputs[i] == absent) continue;
            const ValueId result = added(Primitive::copy, copy_of(body.outputs[i]), 0, call);
            editor_.replace_uses(node.outputs[i], result);
            take_output(editor_, node.outputs[i], result);
        }
        editor_.remove_node(call);
        done_.push_back({Mending::Kind::call_inlined, call});
    }

    void store_inside(NodeId node) {
        for (const ValueId id : node != absent ? read_.nodes[node].inputs : std::span<const ValueId>()) {
            const Literal* stored = id != absent ? graph_.values[own_.values[id]].constant : nullptr;
            if (stored == nullptr || stored->storage != Literal::Storage::external || !stored->has_contents) continue;
            Literal literal = *stored;
            literal.storage = Literal::Storage::inside;
            editor_.set_constant(own_.values[id], literal);
            done_.push_back({Mending::Kind::constant, own_.nodes[node], own_.values[id]});
        }
    }

    /// A runtime may need the ranks of what a subgraph takes and gives.
    void declare_ranks(NodeId node) {
        if (node == absent || graph_.operators[graph_.nodes[own_.nodes[node]].op].version == function_call) return;
        for (const BlockId block : blocks_of(read_.nodes[node])) {
            for (const auto* values : {&read_.blocks[block].inputs, &read_.blocks[block].outputs}) {
                for (const ValueId id : *values) {
                    const Tensor& actual = analysed_.stored(id).tensor;
                    const Value& value = graph_.values[own_.values[id]];
                    if (actual.kind != ValueKind::tensor || !actual.ranked || value.block != own_.blocks[block] ||
                        (value.declared != nullptr && value.declared->ranked) ||
                        editor_.is_in_function(own_.nodes[node]))
                        continue;
                    DeclaredType type = declared_like(graph_, actual, value.declared);
                    type.dims = keep_all(graph_, std::vector<DeclaredDim>(actual.dims.size()));
                    editor_.set_declared(own_.values[id], &type);
                    done_.push_back({Mending::Kind::rank, own_.nodes[node], own_.values[id]});
                }
            }
        }
    }

    void correct(const FalseAnnotation& annotation) {
        const ValueId id = own_.values[annotation.value];
        if (id == absent || graph_.values[id].block == absent || !corrected_.insert(id).second) return;
        const Value& value = graph_.values[id];
        const Tensor& actual = analysed_.stored(annotation.value).tensor;
        DeclaredType type = value.declared != nullptr ? *value.declared : DeclaredType{.type = actual.type};
        if (type.item != nullptr) {
            type.item = keep_one(graph_, DeclaredType{.kind = type.item->kind, .type = type.item->type});
        } else if (type.kind == ValueKind::tensor) {
            type = declared_like(graph_, actual, &type);
            // In a subgraph, the analysis knows only one of the trips.
            if (value.block != 0) type.dims = keep_all(graph_, std::vector<DeclaredDim>(type.dims.size()));
        }
        const bool is_inner = value.producer != absent && !editor_.is_returned(id);
        editor_.set_declared(id, is_inner ? nullptr : &type);
        done_.push_back({Mending::Kind::annotation, graph_.values[id].producer, id});
    }

    Graph& graph_;
    Editor& editor_;
    Engine& analysed_;
    const Graph& read_;
    Counterparts own_;
    /// Of the refusal at hand.
    NodeId node_ = absent;
    std::set<std::string> node_names_;
    std::map<std::string, std::size_t> last_numbers_;
    std::set<ValueId> corrected_;
    std::vector<ValueId> replaced_;
    std::vector<Mending> done_;
};

}  // namespace

std::vector<Mending> mend(Graph& graph, Engine& analysed, const LoadReport& report) {
    return Mender(graph, analysed).run(report);
}

bool declare_inputs(Graph& graph, const List<Tensor>& inputs) {
    Editor& editor = graph.edit();
    Int index = 0;
    for (const ValueId id : graph.blocks[0].inputs) {
        const Tensor& input = inputs[index++];
        if (input.kind != ValueKind::tensor) continue;
        const DeclaredType* old = graph.values[id].declared;
        DeclaredType type = declared_like(graph, input, old);
        editor.set_declared(id, &type);
    }
    bool has_dropped = false;
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        const Value& value = graph.values[id];
        if (value.block != 0 || value.producer == absent || value.declared == nullptr ||
            value.declared->kind != ValueKind::tensor)
            continue;
        const DeclaredType type{.type = value.declared->type};
        // A runtime may know the type of a custom op's result from nothing else.
        const bool is_needed = editor.is_returned(id) || !builtin_rule(graph.operators[graph.nodes[value.producer].op]);
        has_dropped = has_dropped || (value.declared->ranked && !editor.is_returned(id));
        editor.set_declared(id, is_needed ? &type : nullptr);
    }
    return has_dropped;
}

void declare_outputs(Graph& graph, const List<Tensor>& outputs) {
    Int index = 0;
    for (const ValueId id : graph.blocks[0].outputs) {
        const Tensor& output = outputs[index++];
        if (output.kind != ValueKind::tensor || graph.values[id].producer == absent) continue;
        const DeclaredType type = declared_like(graph, output, graph.values[id].declared);
        graph.edit().set_declared(id, &type);
    }
}

}  // namespace shapeproof::core::repair
