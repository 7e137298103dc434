#include "dialects/onnx/schema/typed_node.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace shapeproof::core::onnx::schema {
namespace {

template <class T>
std::span<const T> values_of_kind(const Attribute* attribute, Attribute::Kind kind) {
    return attribute != nullptr && attribute->kind == kind ? attribute->as<T>() : std::span<const T>();
}

}  // namespace

bool TypedNode::has_input(std::size_t index) const {
    return index < node().inputs.size() && node().inputs[index] != absent;
}

bool TypedNode::has_output(std::size_t index) const {
    return index < node().outputs.size() && node().outputs[index] != absent;
}

const Attribute* TypedNode::attribute(std::string_view name) const { return find_attribute(node(), name); }

std::span<const Int> TypedNode::integers(std::string_view name) const {
    return values_of_kind<Int>(attribute(name), Attribute::Kind::integers);
}

Int TypedNode::integer(std::string_view name, Int fallback) const {
    const std::span<const Int> values = integers(name);
    return values.empty() ? fallback : values[0];
}

double TypedNode::real(std::string_view name, double fallback) const {
    const std::span<const double> values = values_of_kind<double>(attribute(name), Attribute::Kind::reals);
    return values.empty() ? fallback : values[0];
}

std::span<const std::string_view> TypedNode::texts(std::string_view name) const {
    return values_of_kind<std::string_view>(attribute(name), Attribute::Kind::strings);
}

std::string_view TypedNode::text(std::string_view name, std::string_view fallback) const {
    const std::span<const std::string_view> values = texts(name);
    return values.empty() ? fallback : values[0];
}

const Literal* TypedNode::literal(std::string_view name) const {
    return values_of_kind<Literal>(attribute(name), Attribute::Kind::literal).data();
}

std::optional<BlockId> TypedNode::block(std::string_view name) const {
    const std::span<const BlockId> blocks = values_of_kind<BlockId>(attribute(name), Attribute::Kind::block);
    return blocks.empty() ? std::nullopt : std::optional(blocks[0]);
}

std::string TypedNode::words_for_input(std::size_t index) const {
    return fmt::format("input {} ({})", index, support::in_quotes(graph.values[node().inputs[index]].name));
}

void TypedNode::refuse(RefusalKind kind, std::string message, std::string fix, Remedy remedy) const {
    report.refusals.push_back({kind, id, std::move(message), std::move(fix), std::move(remedy)});
}

void TypedNode::doubt(const std::string& cause) const { report.doubts.push_back(doubt_about(id, cause)); }

void TypedNode::refuse_running(RefusalKind kind, std::string message, std::string fix) const {
    if (is_in_subgraph) return doubt_running("the node fails if it runs: " + message);
    refuse(kind, std::move(message), std::move(fix));
}

void TypedNode::doubt_running(std::string cause) const {
    report.doubts.push_back({.node = id, .message = std::move(cause)});
}

void TypedNode::require(bool holds, std::string_view message) const {
    if (!holds) refuse(RefusalKind::attribute, std::string(message), "correct the node's attributes");
}

void TypedNode::require_attribute(std::string_view name) const {
    if (attribute(name) == nullptr)
        refuse(RefusalKind::attribute, fmt::format("its kernel needs the attribute \"{}\"", name), "add it");
}

void TypedNode::require_choice(std::string_view name, std::string_view choices) const {
    const std::span<const std::string_view> given = texts(name);
    const auto other = std::ranges::find_if(given, [&](std::string_view one) { return !has_word(choices, one); });
    if (other == given.end()) return;
    refuse(RefusalKind::attribute, fmt::format("\"{}\" can't be {}", name, support::in_quotes(*other)),
           fmt::format("choose one of: {}", choices));
}

bool has_word(std::string_view words, std::string_view word) {
    for (std::size_t start = 0; start < words.size();) {
        const std::size_t end = std::min(words.find(' ', start), words.size());
        if (words.substr(start, end - start) == word) return true;
        start = end + 1;
    }
    return false;
}

const Attribute* find_attribute(const Node& node, std::string_view name) {
    const auto found = std::ranges::find(node.attributes, name, &Attribute::name);
    return found != node.attributes.end() ? &*found : nullptr;
}

LoadFault doubt_about(NodeId node, const std::string& cause) {
    return {.node = node, .message = "ONNX Runtime may refuse to load the model: " + cause};
}

}  // namespace shapeproof::core::onnx::schema
