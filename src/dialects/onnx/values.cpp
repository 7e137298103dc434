#include "dialects/onnx/values.h"

#include "dialects/onnx/types.h"
#include "dialects/onnx/wire.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::onnx_format {

using support::in_quotes;

GraphOutline outline_of(std::string_view graph) {
    GraphOutline outline{.rest = graph};
    for (Message message(graph); message.next();) {
        const Field field = message.field();
        message.skip();
        message.look_ahead();
        if (field == graph_field::node) {
            ++outline.nodes;
            if (outline.fields == 0) outline.rest = graph.substr(graph.size() - message.length());
            continue;
        }
        ++outline.fields;
        if (field == graph_field::input || field == graph_field::initializer) ++outline.sources;
    }
    return outline;
}

void ValueReader::define_sources(const GraphOutline& outline, Scope& scope) {
    for_each(outline.rest, graph_field::initializer, [&](auto bytes) { define_constant(bytes, false, scope); });
    for_each(outline.rest, graph_field::sparse_initializer, [&](auto bytes) { define_constant(bytes, true, scope); });
    for_each(outline.rest, graph_field::input, [&](std::string_view input) {
        const std::string_view name = bytes_of(input, value_info_field::name);
        if (name.empty()) throw Error("a graph input has no name");
        const ValueId listed = scope.find_own(name);
        if (listed != absent && graph_->values[listed].constant != nullptr) return;
        const ValueId id = scope.define(name);
        graph_->values[id].declared = type_of(input);
        graph_->blocks[scope.block()].inputs.push_back(id);
    });
}

void ValueReader::define_constant(std::string_view bytes, bool sparse, Scope& scope) {
    const std::string_view name = bytes_of(sparse ? bytes_of(bytes, sparse_field::values) : bytes, tensor_field::name);
    if (name.empty()) throw Error("an initializer has no name");
    const ValueId id = scope.define(name);
    const auto decode = [&] { return sparse ? tensors_->sparse(bytes) : tensors_->dense(bytes); };
    try {
        // Only a subgraph can be read twice, as part of a function.
        graph_->values[id].constant = scope.block() == 0 || sparse ? decode() : constants_.get(bytes, decode);
    } catch (const Error& error) {
        throw Error("initializer " + in_quotes(name) + ": " + error.what());
    }
}

void ValueReader::read_results(const GraphOutline& outline, Scope& scope) {
    for_each(outline.rest, graph_field::value_info, [&](std::string_view info) {
        claim(scope.find_own(bytes_of(info, value_info_field::name)), info, scope);
    });
    for_each(outline.rest, graph_field::output, [&](std::string_view output) {
        const std::string_view name = bytes_of(output, value_info_field::name);
        const ValueId id = scope.use(name).value_or(absent);
        if (id == absent) throw Error("the graph output " + in_quotes(name) + " is not defined anywhere");
        claim(id, output, scope);
        graph_->blocks[scope.block()].outputs.push_back(id);
    });
}

const DeclaredType* ValueReader::type_of(std::string_view value_info) {
    const std::string_view type = bytes_of(value_info, value_info_field::type);
    try {
        return types_.get(type, [&] { return read_type(*graph_, type); });
    } catch (const Error& error) {
        throw Error("the type of " + in_quotes(bytes_of(value_info, value_info_field::name)) + ": " + error.what());
    }
}

/// A later claim replaces an earlier one, unless it says less.
void ValueReader::claim(ValueId id, std::string_view value_info, const Scope& scope) {
    if (id == absent || bytes_of(value_info, value_info_field::type).empty()) return;
    Value& value = graph_->values[id];
    if (value.block != scope.block() || value.producer == absent) return;
    const DeclaredType* type = type_of(value_info);
    if (value.declared == nullptr || !value.declared->ranked || type->ranked) value.declared = type;
}

}  // namespace shapeproof::core::onnx_format
