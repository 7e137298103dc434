#include "dialects/onnx/blocks.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <numeric>

#include "dialects/onnx/attributes.h"
#include "dialects/onnx/memo.h"
#include "dialects/onnx/source.h"
#include "dialects/onnx/values.h"
#include "graph/build.h"
#include "graph/order.h"
#include "graph/scope.h"
#include "shapeproof/error.h"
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

class BlockReader {
public:
    BlockReader(const Opsets& opsets, Functions& functions, TensorReader& tensors, Graph& graph)
        : opsets_(&opsets),
          functions_(&functions),
          tensors_(&tensors),
          graph_(&graph),
          values_(graph, tensors),
          sources_(graph) {}

    void read_graph(std::string_view bytes, BlockId block, Context outer, Int depth) {
        check_nesting(depth);
        Scope scope(*graph_, block, outer.scope);
        const GraphOutline outline = outline_of(bytes);
        if (open_calls_ > 0) count_expanded(outline.fields + fields_per_node);
        if (block == 0) reserve(outline);
        scope.reserve(outline.nodes + outline.sources);
        values_.define_sources(outline, scope);
        read_nodes(bytes, graph_field::node, {&scope, outer.call}, depth);
        values_.read_results(outline, scope);
    }

private:
    /// With room for subgraphs and second results: pages that stay unused cost nothing, but a move doubles the peak.
    void reserve(const GraphOutline& outline) {
        graph_->nodes.reserve(outline.nodes + (outline.nodes / 2));
        graph_->values.reserve((2 * outline.nodes) + outline.sources);
    }

    void count_expanded(Int fields) {
        expanded_fields_ += fields;
        check_expansion(expanded_fields_ / fields_per_node);
    }

    /// All results are named before any operand is looked up, since nodes may be in any order.
    void read_nodes(std::string_view bytes, Field field, Context context, Int depth) {
        const auto first = static_cast<NodeId>(graph_->nodes.size());
        for_each(bytes, field, [&](std::string_view node) { declare_node(node, context); });
        std::vector<NodeId>& nodes = graph_->blocks[context.scope->block()].nodes;
        nodes.resize(graph_->nodes.size() - first);
        std::iota(nodes.begin(), nodes.end(), first);

        NodeId next = first;
        for_each(bytes, field, [&](std::string_view node) { connect_node(node, next++, context, depth); });
        context.scope->enter(absent);
        if (context.scope->needs_ordering()) order_nodes(*graph_, context.scope->block());
    }

    void declare_node(std::string_view bytes, Context context) {
        const auto id = static_cast<NodeId>(graph_->nodes.size());
        Node& node = graph_->nodes.emplace_back();
        Callee callee;
        Few<ValueId> outputs;
        Int fields = 0;
        for (Message message(bytes); message.next(); ++fields) {
            switch (message.field()) {
                case node_field::name: node.name = message.bytes(); break;
                case node_field::type: callee.type = message.bytes(); break;
                case node_field::domain: callee.domain = message.bytes(); break;
                case node_field::overload: callee.overload = message.bytes(); break;
                case node_field::output: {
                    const std::string_view name = message.bytes();
                    outputs.push_back(name.empty() ? absent : context.scope->define(name, id));
                    break;
                }
                default: message.skip();
            }
        }
        if (open_calls_ > 0) count_expanded(std::max(fields, fields_per_node));
        node.outputs = keep_all(*graph_, outputs);
        callee.domain = canonical_domain(callee.domain);
        const std::optional<int> version = version_of(callee, context.call);
        node.op = graph_->operator_index({callee.domain, callee.type, version.value_or(0), graph_->dialect});
        if (callee.type.empty()) fail(id, "it has no op type");
        if (!version) fail(id, "the model imports no opset for its domain " + in_quotes(callee.domain));
    }

    std::optional<int> version_of(const Callee& callee, const Call* call) {
        if (Function* function = functions_->find(callee)) {
            // Counting ahead refuses a model that is too large before any memory goes into it.
            if (call == nullptr) check_expansion(foreseen_nodes_ += functions_->expansion(*function));
            return function_call;
        }
        for (const Opsets* opsets : {call != nullptr ? &call->function->opsets : opsets_, opsets_}) {
            if (const auto found = opsets->find(callee.domain); found != opsets->end()) return found->second;
        }
        // The runtime knows its own domain without an import.
        return callee.domain == "com.microsoft" ? std::optional(1) : std::nullopt;
    }

    void connect_node(std::string_view bytes, NodeId id, Context context, Int depth) {
        context.scope->enter(id);
        Few<ValueId> inputs;
        Few<Argument> arguments;
        for (Message message(bytes); message.next();) {
            switch (message.field()) {
                case node_field::input: inputs.push_back(operand(message.bytes(), id, *context.scope)); break;
                case node_field::attribute: add_argument(message.bytes(), id, context, arguments); break;
                case node_field::doc_string: sources_.add_doc_string(message.bytes()); break;
                case node_field::metadata: sources_.add_metadata(message.bytes()); break;
                default: message.skip();
            }
        }
        Node& node = graph_->nodes[id];
        node.inputs = keep_all(*graph_, inputs);
        node.source = sources_.take();
        if (node.source.empty() && context.call != nullptr) node.source = context.call->source;

        // Reading a block moves the nodes.
        Few<Attribute> attributes;
        if (graph_->operators[node.op].version == function_call) {
            const Call call{functions_->find(callee_of(bytes)),
                            {arguments.data(), arguments.size()},
                            node.source.empty() ? node.name : node.source};
            attributes.push_back(block_attribute(*graph_, "body", expand(call, id, depth + 1)));
        } else {
            for (const Argument& argument : arguments) attributes.push_back(attribute_from(argument, depth));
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
        if (arguments.size() == most_attributes) {
            fail(node, "its attributes are past the limit of " + std::to_string(most_attributes));
        }
        for (const Argument& earlier : arguments) {
            if (earlier.decoded.attribute.name == name)
                fail(node, "it has the attribute " + in_quotes(name) + " twice");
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

    Attribute attribute_from(const Argument& argument, Int depth) {
        if (argument.decoded.form == Form::value) return argument.decoded.attribute;
        const BlockId block = add_block(*graph_);
        read_graph(argument.decoded.payload, block, argument.written_in, depth + 1);
        return block_attribute(*graph_, argument.decoded.attribute.name, block);
    }

    BlockId expand(const Call& call, NodeId caller, Int depth) {
        check_nesting(depth);
        const Function& function = *call.function;
        const Node node = graph_->nodes[caller];
        if (node.inputs.size() > function.inputs.size() || node.outputs.size() > function.outputs.size()) {
            fail(caller, "it has more inputs or outputs than the function " + in_quotes(function.name));
        }
        count_expanded(function.other_fields);
        const BlockId block = add_block(*graph_);
        Scope scope(*graph_, block);
        for (std::size_t i = 0; i < function.inputs.size(); ++i) {
            scope.alias(function.inputs[i], i < node.inputs.size() ? node.inputs[i] : absent);
        }
        ++open_calls_;
        read_nodes(function.bytes, function_field::node, {&scope, &call}, depth);
        --open_calls_;
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            const ValueId result = scope.use(function.outputs[i]).value_or(absent);
            if (result == absent)
                fail(caller, "its function doesn't define the output " + in_quotes(function.outputs[i]));
            graph_->blocks[block].outputs.push_back(result);
        }
        return block;
    }

    [[noreturn]] void fail(NodeId node, const std::string& cause) const {
        throw Error("node " + in_quotes(graph_->label(node)) + ": " + cause);
    }

    const Opsets* opsets_;
    Functions* functions_;
    TensorReader* tensors_;
    Graph* graph_;
    ValueReader values_;
    SourceReader sources_;
    Memo<DecodedAttribute> attributes_;
    Int open_calls_ = 0;
    Int foreseen_nodes_ = 0;
    Int expanded_fields_ = 0;
};

}  // namespace

void read_blocks(std::string_view top, const Opsets& opsets, Functions& functions, TensorReader& tensors,
                 Graph& graph) {
    BlockReader(opsets, functions, tensors, graph).read_graph(top, 0, {}, 0);
}

}  // namespace shapeproof::core::onnx_format
