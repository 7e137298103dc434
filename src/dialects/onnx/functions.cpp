#include "dialects/onnx/functions.h"

#include <algorithm>

#include "graph/build.h"
#include "graph/limits.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::onnx_format {

Opsets read_opsets(std::string_view bytes, Field field) {
    Opsets opsets;
    for_each(bytes, field, [&](std::string_view opset) {
        const std::string_view domain = canonical_domain(bytes_of(opset, opset_field::domain));
        const Int version = integer_of(opset, opset_field::version);
        if (version < 0 || version > INT32_MAX) {
            throw Error("the domain " + support::in_quotes(domain) + " has the opset " + std::to_string(version));
        }
        opsets[domain] = static_cast<int>(version);
    });
    return opsets;
}

Callee callee_of(std::string_view node) {
    return {canonical_domain(bytes_of(node, node_field::domain)), bytes_of(node, node_field::type),
            bytes_of(node, node_field::overload)};
}

void check_nesting(Int depth) {
    if (depth <= limits::nesting) return;
    throw Error("subgraphs and function calls nest past the limit of " + std::to_string(limits::nesting));
}

void check_expansion(Int nodes) {
    if (nodes <= limits::expanded_nodes) return;
    throw Error("the functions expand past the limit of " + std::to_string(limits::expanded_nodes) + " nodes");
}

Functions::Functions(std::string_view model, const Opsets& opsets, const Registry& builtin) {
    for_each(model, model_field::function, [&](std::string_view bytes) {
        const std::string_view domain = canonical_domain(bytes_of(bytes, function_field::domain));
        Function function{.name = bytes_of(bytes, function_field::name), .bytes = bytes};
        const auto imported = opsets.find(domain);
        if (imported != opsets.end() && builtin.find({domain, function.name, imported->second}) != nullptr) return;

        function.opsets = read_opsets(bytes, function_field::opset);
        for_each(bytes, function_field::input, [&](std::string_view name) { function.inputs.push_back(name); });
        for_each(bytes, function_field::output, [&](std::string_view name) { function.outputs.push_back(name); });
        for_each(bytes, function_field::default_attribute, [&](std::string_view attribute) {
            function.defaults[bytes_of(attribute, attribute_field::name)] = attribute;
        });
        for (Message message(bytes); message.next(); message.skip()) {
            if (message.field() != function_field::node) ++function.other_fields;
        }
        const std::tuple key(function.name, domain, bytes_of(bytes, function_field::overload));
        const auto [entry, added] = functions_.try_emplace(key, std::move(function));
        if (!added && entry->second.bytes != bytes) {
            throw Error("the function " + support::in_quotes(entry->second.name) + " is defined twice");
        }
    });
}

Function* Functions::find(const Callee& callee) {
    const auto found = functions_.find({callee.type, callee.domain, callee.overload});
    return found != functions_.end() ? &found->second : nullptr;
}

Int Functions::expansion(Function& function, Int depth) {
    if (function.expansion >= 0) return function.expansion;
    if (function.being_counted) throw Error("the function " + support::in_quotes(function.name) + " calls itself");
    function.being_counted = true;
    function.expansion = count_nodes(function.bytes, function_field::node, depth + 1);
    return function.expansion;
}

Int Functions::count_nodes(std::string_view bytes, Field field, Int depth) {
    check_nesting(depth);
    Int count = 0;
    for_each(bytes, field, [&](std::string_view node) {
        Function* called = find(callee_of(node));
        count += 1 + (called != nullptr ? expansion(*called, depth) : 0);
        for_each(node, node_field::attribute, [&](std::string_view attribute) {
            const std::string_view graph = bytes_of(attribute, attribute_field::graph);
            if (!graph.empty()) count += count_nodes(graph, graph_field::node, depth + 1);
        });
        check_expansion(count);
    });
    return count;
}

}  // namespace shapeproof::core::onnx_format
