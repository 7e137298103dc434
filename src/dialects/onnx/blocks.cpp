#include "dialects/onnx/blocks.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <numeric>

#include "dialects/onnx/attributes.h"
#include "dialects/onnx/memo.h"
#include "dialects/onnx/result_names.h"
#include "dialects/onnx/schema/tables.h"
#include "dialects/onnx/source.h"
#include "dialects/onnx/values.h"
#include "graph/build.h"
#include "graph/order.h"
#include "graph/scope.h"
#include "shapeproof/error.h"
#include "support/large_pages.h"
#include "support/text.h"

namespace shapeproof::core::onnx_format {
namespace {

using support::in_quotes;
using Form = DecodedAttribute::Form;
template <class T>
using Few = boost::container::small_vector<T, 8>;

constexpr std::size_t most_attributes = 256;
/// This many fields of an expanded body count as a node, so that a few very wide nodes can't exhaust memory.
constexpr Int fields_per_node = 16;

struct Call;

/// Where a node stands: its names, and the call whose body holds it (null outside functions).
struct Context {
    Scope* scope = nullptr;
    const Call* call = nullptr;
};

/// An attribute with references resolved. A graph sees the names of the place where it was written.
struct Argument {
    DecodedAttribute decoded;
    Context written_in;
};

struct Call {
    const Function* function = nullptr;
    std::span<const Argument> arguments;
    std::string_view source;
};

/// What a node names, before it is looked up.
struct Operands {
    Few<std::string_view> inputs;
    /// The node's fields from the first attribute to the last.
    std::string_view attributes;
};

using ListMemo = Memo<std::span<const Attribute>>;

class BlockReader {
public:
    BlockReader(Functions& functions, TensorReader& tensors, Graph& graph, onnx::FileForm& form)
        : form_(&form),
          functions_(&functions),
          tensors_(&tensors),
          graph_(&graph),
          values_(graph, tensors, form),
          sources_(graph) {}

    void read_graph(std::string_view bytes, const GraphOutline& outline, BlockId block, NodeId holder, Context outer,
                    Int depth) {
        check_nesting(depth);
        Scope scope(*graph_, block, outer.scope);
        if (open_calls_ > 0) count_expanded(outline.fields + fields_per_node);
        if (block == 0) reserve(outline);
        scope.reserve(outline.nodes + outline.sources());
        values_.define_sources(outline, scope, holder);
        read_nodes(bytes, graph_field::node, {&scope, outer.call}, depth);
        values_.read_results(outline, scope, holder);
        if (holder == absent) return;
        if (bytes_of(bytes, graph_field::name).empty())
            refuse(RefusalKind::name, holder, "its subgraph has no name", "give it one");
        if (scope.needs_ordering())
            refuse(RefusalKind::structure, holder, "a node of its subgraph comes before one that it needs",
                   "sort the nodes");
    }

private:
    /// With room for subgraphs and second results: pages that stay unused cost nothing, but a move doubles the peak.
    void reserve(const GraphOutline& outline) {
        graph_->nodes.reserve(outline.nodes + (outline.nodes / 2));
        graph_->values.reserve((2 * outline.nodes) + outline.sources());
        support::prefer_large_pages(graph_->nodes.data(), outline.nodes * sizeof(Node));
        support::prefer_large_pages(graph_->values.data(), (outline.nodes + outline.sources()) * sizeof(Value));
    }

    void count_expanded(Int fields) {
        expanded_fields_ += fields;
        check_expansion(expanded_fields_ / fields_per_node);
    }

    /// Nodes may be in any order, so one that needs more than the names before it waits until all results are named.
    void read_nodes(std::string_view bytes, Field field, Context context, Int depth) {
        const auto first = static_cast<NodeId>(graph_->nodes.size());
        form_->first_nodes.resize(graph_->blocks.size());
        form_->first_nodes[context.scope->block()] = first;
        ResultNames results(*graph_, *tensors_, *form_, *context.scope, bytes);
        std::vector<std::pair<NodeId, std::string_view>> waiting;
        for_each(bytes, field, [&](std::string_view node) {
            const auto id = static_cast<NodeId>(graph_->nodes.size());
            Operands operands;
            declare_node(node, context, results, operands);
            if (results.has_repeats() || !connect_at_once(id, operands, *context.scope)) waiting.emplace_back(id, node);
        });
        std::vector<NodeId>& nodes = graph_->blocks[context.scope->block()].nodes;
        nodes.resize(graph_->nodes.size() - first);
        std::iota(nodes.begin(), nodes.end(), first);

        for (const auto& [id, node] : waiting) {
            connect_node(node, id, context, depth);
            results.pass(id);
        }
        context.scope->enter(absent);
        if (context.scope->needs_ordering()) order_nodes(*graph_, context.scope->block());
    }

    void declare_node(std::string_view bytes, Context context, ResultNames& results, Operands& operands) {
        const auto id = static_cast<NodeId>(graph_->nodes.size());
        Node& node = graph_->nodes.emplace_back();
        Callee callee;
        Few<ValueId> outputs;
        Int fields = 0;
        Message message(bytes);
        for (const char* start = bytes.data(); message.next(); ++fields, start = message.data().data()) {
            switch (message.field()) {
                case node_field::input: operands.inputs.push_back(message.bytes()); break;
                case node_field::name: node.name = message.bytes(); break;
                case node_field::type: callee.type = message.bytes(); break;
                case node_field::domain: callee.domain = message.bytes(); break;
                case node_field::overload: callee.overload = message.bytes(); break;
                case node_field::doc_string: sources_.add_doc_string(message.bytes()); break;
                case node_field::metadata: sources_.add_metadata(message.bytes()); break;
                case node_field::attribute:
                    message.skip();
                    operands.attributes = {operands.attributes.empty() ? start : operands.attributes.data(),
                                           message.data().data()};
                    break;
                case node_field::output: {
                    const std::string_view name = message.bytes();
                    outputs.push_back(name.empty() ? absent : results.define(name, id));
                    note_shadow(name, id, *context.scope);
                    break;
                }
                default: message.skip();
            }
        }
        if (open_calls_ > 0) count_expanded(std::max(fields, fields_per_node));
        node.outputs = keep_all(*graph_, outputs);
        node.source = sources_.take();
        if (node.source.empty() && context.call != nullptr) node.source = context.call->source;
        node.op = operator_of(callee, id, context.call);
        if (callee.type.empty()) fail(id, "it has no op type");
    }

    std::uint32_t operator_of(Callee callee, NodeId id, const Call* call) {
        const bool is_plain = call == nullptr && callee.domain.empty() && callee.overload.empty();
        if (const auto known = is_plain ? plain_ops_.find(callee.type) : plain_ops_.end(); known != plain_ops_.end())
            return known->second;
        callee.domain = canonical_domain(callee.domain);
        const std::size_t refusals = form_->refusals.size();
        const int version = version_of(callee, id, call);
        const std::uint32_t op = graph_->operator_index({callee.domain, callee.type, version, graph_->dialect});
        if (is_plain && version != function_call && form_->refusals.size() == refusals) plain_ops_[callee.type] = op;
        return op;
    }

    /// Serves nearly every node. False, with the node left as it was, if `connect_node` must do it.
    bool connect_at_once(NodeId id, const Operands& operands, Scope& scope) {
        Node& node = graph_->nodes[id];
        if (graph_->operators[node.op].version == function_call || operands.attributes.size() > ListMemo::short_size)
            return false;
        scope.enter(id);
        Few<ValueId> inputs;
        for (const std::string_view name : operands.inputs) {
            inputs.push_back(name.empty() ? absent : scope.find_earlier(name));
            if (inputs.back() == absent && !name.empty()) return false;
        }
        if (!operands.attributes.empty()) {
            node.attributes =
                lists_.get(operands.attributes, [&] { return plain_attributes(operands.attributes, id); });
            if (node.attributes.empty()) return false;
        }
        node.inputs = keep_all(*graph_, inputs);
        return true;
    }

    /// Empty unless each one is a faultless value.
    std::span<const Attribute> plain_attributes(std::string_view fields, NodeId node) {
        Few<Attribute> attributes;
        bool is_plain = true;
        for_each(fields, node_field::attribute, [&](std::string_view bytes) {
            const DecodedAttribute decoded = decode(bytes, node);
            is_plain = is_plain && decoded.form == Form::value && decoded.attribute.stated_kind != 0 &&
                       std::ranges::count(attributes, decoded.attribute.name, &Attribute::name) == 0;
            attributes.push_back(decoded.attribute);
        });
        return is_plain ? keep_all(*graph_, attributes) : std::span<const Attribute>();
    }

    /// The runtime renames all that a function defines, so nothing in one hides a name.
    void note_shadow(std::string_view name, NodeId node, const Scope& scope) {
        const ValueId hidden = open_calls_ == 0 ? scope.find_outer(name) : absent;
        if (hidden != absent) form_->shadows.push_back({node, hidden});
    }

    int version_of(const Callee& callee, NodeId id, const Call* call) {
        const Opsets& own = call != nullptr ? call->function->opsets : form_->opsets;
        const auto imported = own.find(callee.domain);
        // The runtime knows its own domains without an import, but not within a function.
        const bool is_implied = imported == own.end() && call == nullptr && onnx::schema::implied_opset(callee.domain);
        if (imported == own.end() && !is_implied) {
            refuse(RefusalKind::opset, id,
                   (call != nullptr ? "its function" : "the model") +
                       (" imports no opset for its domain " + in_quotes(callee.domain)),
                   "add the domain to opset_import");
        }
        if (Function* function = functions_->find(callee)) {
            // Counting ahead refuses a model that is too large before any memory goes into it.
            if (call == nullptr) check_expansion(foreseen_nodes_ += functions_->expansion(*function));
            return function_call;
        }
        const auto of_model = form_->opsets.find(callee.domain);
        // The kernel is that of the model's opset. That shows only here, as one opset renamed this op's modes.
        const bool follows_model = callee.type == "GridSample" && of_model != form_->opsets.end();
        if (imported != own.end() && !follows_model) return imported->second;
        return of_model != form_->opsets.end() ? of_model->second
                                               : onnx::schema::implied_opset(callee.domain).value_or(1);
    }

    void connect_node(std::string_view bytes, NodeId id, Context context, Int depth) {
        context.scope->enter(id);
        Few<ValueId> inputs;
        Few<Argument> arguments;
        for (Message message(bytes); message.next();) {
            switch (message.field()) {
                case node_field::input: inputs.push_back(operand(message.bytes(), id, *context.scope)); break;
                case node_field::attribute: add_argument(message.bytes(), id, context, arguments); break;
                default: message.skip();
            }
        }
        Node& node = graph_->nodes[id];
        node.inputs = keep_all(*graph_, inputs);

        // Reading a block moves the nodes.
        Few<Attribute> attributes;
        if (graph_->operators[node.op].version == function_call) {
            const Call call{functions_->find(callee_of(bytes)),
                            {arguments.data(), arguments.size()},
                            node.source.empty() ? node.name : node.source};
            attributes.push_back(block_attribute(*graph_, "body", expand(call, id, depth + 1)));
        } else {
            for (const Argument& argument : arguments) attributes.push_back(attribute_from(argument, id, depth));
        }
        graph_->nodes[id].attributes = keep_all(*graph_, attributes);
    }

    ValueId operand(std::string_view name, NodeId user, Scope& scope) {
        if (name.empty()) return absent;
        const std::optional<ValueId> value = scope.use(name);
        if (!value) fail(user, "its input " + in_quotes(name) + " is not defined anywhere");
        return *value;
    }

    DecodedAttribute decode(std::string_view bytes, NodeId node) {
        try {
            return attributes_.get(bytes, [&] { return read_attribute(*graph_, *tensors_, bytes); });
        } catch (const Error& error) {
            fail(node, "attribute " + in_quotes(bytes_of(bytes, attribute_field::name)) + ": " + error.what());
        }
    }

    void add_argument(std::string_view bytes, NodeId node, Context context, Few<Argument>& arguments) {
        Argument argument{decode(bytes, node), context};
        const std::string_view name = argument.decoded.attribute.name;
        if (argument.decoded.form == Form::reference) {
            argument = referred_to(argument.decoded.payload, node, context);
            argument.decoded.attribute.name = name;
        }
        if (argument.decoded.form != Form::value && argument.decoded.form != Form::graph) return;
        if (argument.decoded.attribute.stated_kind == 0 && form_->ir_version > 1)
            refuse(RefusalKind::attribute, node, "its attribute " + in_quotes(name) + " states no type",
                   "set its type field");
        if (arguments.size() == most_attributes) {
            fail(node, "its attributes are past the limit of " + std::to_string(most_attributes));
        }
        for (Argument& earlier : arguments) {
            if (earlier.decoded.attribute.name != name) continue;
            earlier = argument;
            if (context.call != nullptr) return;
            return refuse(RefusalKind::attribute, node, "it has the attribute " + in_quotes(name) + " twice",
                          "remove one");
        }
        arguments.push_back(argument);
    }

    /// The caller's attribute, else the function's default, else one that is left out.
    Argument referred_to(std::string_view name, NodeId node, Context context) {
        if (context.call == nullptr)
            fail(node, "it refers to the attribute " + in_quotes(name) + " outside a function");
        for (const Argument& argument : context.call->arguments) {
            if (argument.decoded.attribute.name == name) return argument;
        }
        const auto& defaults = context.call->function->defaults;
        const auto found = defaults.find(name);
        return found != defaults.end() ? Argument{decode(found->second, node), context} : Argument{};
    }

    Attribute attribute_from(const Argument& argument, NodeId holder, Int depth) {
        if (argument.decoded.form == Form::value) return argument.decoded.attribute;
        const BlockId block = add_block(*graph_);
        read_graph(argument.decoded.payload, outline_of(argument.decoded.payload), block, holder, argument.written_in,
                   depth + 1);
        Attribute attribute = block_attribute(*graph_, argument.decoded.attribute.name, block);
        attribute.stated_kind = argument.decoded.attribute.stated_kind;
        return attribute;
    }

    BlockId expand(const Call& call, NodeId caller, Int depth) {
        check_nesting(depth);
        const Function& function = *call.function;
        const Node node = graph_->nodes[caller];
        if (node.inputs.size() > function.inputs.size() || node.outputs.size() > function.outputs.size()) {
            refuse(RefusalKind::operand_count, caller,
                   "it has more inputs or outputs than the function " + in_quotes(function.name),
                   "remove the extra ones");
        }
        count_expanded(function.other_fields);
        const BlockId block = add_block(*graph_);
        form_->function_bodies.push_back(block);
        Scope scope(*graph_, block);
        for (std::size_t i = 0; i < function.inputs.size(); ++i) {
            scope.alias(function.inputs[i], i < node.inputs.size() ? node.inputs[i] : absent);
        }
        ++open_calls_;
        read_nodes(function.bytes, function_field::node, {&scope, &call}, depth);
        --open_calls_;
        if (scope.needs_ordering())
            refuse(RefusalKind::structure, caller, "a node of its function comes before one that it needs",
                   "sort the nodes");
        graph_->blocks[block].outputs.assign(node.outputs.size(), absent);
        for (std::size_t i = 0; i < std::min(node.outputs.size(), function.outputs.size()); ++i) {
            const ValueId result = scope.use(function.outputs[i]).value_or(absent);
            if (result == absent)
                fail(caller, "its function doesn't define the output " + in_quotes(function.outputs[i]));
            graph_->blocks[block].outputs[i] = result;
            if (graph_->values[result].block == block) continue;
            refuse(RefusalKind::structure, caller, "its function returns its input " + in_quotes(function.outputs[i]),
                   "pass the value through an Identity node in the function");
        }
        return block;
    }

    void refuse(RefusalKind kind, NodeId node, std::string message, const char* fix) {
        form_->refusals.push_back({kind, node, std::move(message), fix});
    }

    [[noreturn]] void fail(NodeId node, const std::string& cause) const {
        throw Error("node " + in_quotes(graph_->label(node)) + ": " + cause);
    }

    onnx::FileForm* form_;
    Functions* functions_;
    TensorReader* tensors_;
    Graph* graph_;
    ValueReader values_;
    SourceReader sources_;
    Memo<DecodedAttribute> attributes_;
    ListMemo lists_;
    /// By type, those of the default domain outside functions.
    NameMap<std::uint32_t> plain_ops_;
    Int open_calls_ = 0;
    Int foreseen_nodes_ = 0;
    Int expanded_fields_ = 0;
};

}  // namespace

std::vector<std::string_view> read_blocks(std::string_view top, Functions& functions, TensorReader& tensors,
                                          Graph& graph, onnx::FileForm& form) {
    GraphOutline outline = outline_of(top);
    BlockReader(functions, tensors, graph, form).read_graph(top, outline, 0, absent, {}, 0);
    std::ranges::sort(form.listed_constants);
    return std::move(outline.metadata);
}

}  // namespace shapeproof::core::onnx_format
