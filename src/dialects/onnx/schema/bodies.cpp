#include "dialects/onnx/schema/bodies.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace shapeproof::core::onnx::schema {
namespace {

void check_arguments(const TypedNode& node, std::string_view name, const Block& body, const Types& arguments) {
    if (body.inputs.size() != arguments.size()) {
        return node.refuse(RefusalKind::structure,
                           fmt::format("the number of inputs of its {} must be {}, but is {}", name, arguments.size(),
                                       body.inputs.size()),
                           "give the subgraph one input for each value that the node passes in");
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Value& input = node.graph.values[body.inputs[i]];
        if (input.declared == nullptr || !type_of(*input.declared).clashes_with(arguments[i])) continue;
        node.refuse(RefusalKind::annotation,
                    fmt::format("its {} declares the input {} as {}, but gets {}", name, support::in_quotes(input.name),
                                words_for(type_of(*input.declared)), words_for(arguments[i])),
                    "declare it as " + words_for(arguments[i]));
    }
}

/// The types of `count` results.
Types call_body(const TypedNode& node, std::string_view name, const Types& arguments, std::size_t count,
                const BlockChecker& check_block) {
    const std::optional<BlockId> body = node.block(name);
    if (!body) return Types(count);
    check_arguments(node, name, node.graph.blocks[*body], arguments);
    Types results = check_block(*body, arguments);
    if (results.size() == count) return results;
    node.refuse(RefusalKind::structure,
                fmt::format("the number of outputs of its {} must be {}, but is {}", name, count, results.size()),
                "give the node and the subgraph matching outputs");
    return Types(count);
}

void check_if(TypedNode& node, const BlockChecker& check_block) {
    const Types first = call_body(node, "then_branch", {}, node.outputs.size(), check_block);
    const Types second = call_body(node, "else_branch", {}, node.outputs.size(), check_block);
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
        node.outputs[i] = first[i].is_known() ? first[i] : second[i];
        if (!first[i].clashes_with(second[i])) continue;
        node.outputs[i] = {};
        node.refuse(RefusalKind::element_type,
                    fmt::format("output {} is {} in the then_branch, but {} in the else_branch", i, words_for(first[i]),
                                words_for(second[i])),
                    "cast one of them to the other's type");
    }
}

/// The first results are carried to the next trip, and the rest are stacked.
void set_loop_results(TypedNode& node, std::span<const ValueType> carried, std::span<const ValueType> results) {
    if (node.outputs.size() < carried.size()) {
        node.refuse(
            RefusalKind::operand_count,
            fmt::format("it carries {} values, but its number of outputs is {}", carried.size(), node.outputs.size()),
            "give it an output for each");
    }
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
        node.outputs[i] = i < carried.size() && carried[i].is_known() ? carried[i] : results[i];
        if (i < carried.size() && carried[i].clashes_with(results[i])) {
            node.refuse(RefusalKind::element_type,
                        fmt::format("carried value {} starts as {}, but the body makes it {}", i, words_for(carried[i]),
                                    words_for(results[i])),
                        "cast the body's result to " + words_for(carried[i]));
        } else if (i >= carried.size() && results[i].is_known() && results[i].container != Container::tensor) {
            node.refuse(RefusalKind::element_type,
                        fmt::format("output {} stacks the body's results, but they are {}", i, words_for(results[i])),
                        "have the body give a tensor");
        }
    }
}

void check_loop(TypedNode& node, const BlockChecker& check_block) {
    Types arguments = node.inputs;
    arguments.resize(std::max<std::size_t>(arguments.size(), 2));
    arguments[0] = {ElementType::i64};
    const Types results = call_body(node, "body", arguments, node.outputs.size() + 1, check_block);
    if (results[0].clashes_with({ElementType::boolean}))
        node.doubt("the body's condition is " + words_for(results[0]) + ", on which the first trip fails");
    set_loop_results(node, std::span(arguments.data(), arguments.size()).subspan(2),
                     std::span(results.data(), results.size()).subspan(1));
}

void check_scan(TypedNode& node, const BlockChecker& check_block) {
    // The first Scan has the lengths of its sequences before the other inputs.
    const std::size_t skipped = std::min<std::size_t>(node.schema.inputs.listed.size() - 1, node.inputs.size());
    const Types arguments(node.inputs.begin() + static_cast<std::ptrdiff_t>(skipped), node.inputs.end());
    const Int count = std::ssize(arguments);
    const auto states = static_cast<std::size_t>(count - std::clamp<Int>(node.integer("num_scan_inputs", 0), 0, count));
    const Types results = call_body(node, "body", arguments, node.outputs.size(), check_block);
    set_loop_results(node, {arguments.data(), states}, {results.data(), results.size()});
}

void check_sequence_map(TypedNode& node, const BlockChecker& check_block) {
    Types items;
    for (const ValueType input : node.inputs) items.push_back({input.element});
    node.outputs = call_body(node, "body", items, node.outputs.size(), check_block);
    for (ValueType& output : node.outputs) output.container = Container::sequence;
}

}  // namespace

bool check_bodies(TypedNode& node, const BlockChecker& check_block) {
    using Check = void (*)(TypedNode&, const BlockChecker&);
    constexpr std::array<std::pair<std::string_view, Check>, 4> checks{
        {{"If", check_if}, {"Loop", check_loop}, {"Scan", check_scan}, {"SequenceMap", check_sequence_map}}};
    for (const auto& [op, check] : checks) {
        if (op != node.op().type) continue;
        check(node, check_block);
        return true;
    }
    return false;
}

}  // namespace shapeproof::core::onnx::schema
