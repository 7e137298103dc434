#include "compare/sameness.h"

#include <algorithm>
#include <bit>

#include "op/dialect.h"

namespace shapeproof::core {
namespace {

using std::ranges::equal;

/// By bits, so that a NaN is itself.
bool same_reals(std::span<const double> a, std::span<const double> b) {
    const auto bits = [](double real) { return std::bit_cast<std::uint64_t>(real); };
    return equal(a, b, {}, bits, bits);
}

bool same_literal(const Literal* a, const Literal* b) {
    if (a == nullptr || b == nullptr) return a == b;
    return a->type == b->type && a->has_contents == b->has_contents && a->contents_missing == b->contents_missing &&
           equal(a->dims, b->dims) && equal(a->integers, b->integers) && same_reals(a->reals, b->reals) &&
           a->bytes == b->bytes;
}

bool same_declaration(const DeclaredType* a, const DeclaredType* b) {
    if (a == nullptr || b == nullptr) return a == b;
    const auto same_dim = [](const DeclaredDim& x, const DeclaredDim& y) {
        return x.size == y.size && x.spelling() == y.spelling();
    };
    return a->kind == b->kind && a->type == b->type && a->ranked == b->ranked && equal(a->dims, b->dims, same_dim) &&
           same_declaration(a->item, b->item);
}

bool same_attribute(const Attribute& a, const Attribute& b) {
    if (a.name != b.name || a.kind != b.kind) return false;
    switch (a.kind) {
        case Attribute::Kind::integers: return equal(a.as<Int>(), b.as<Int>());
        case Attribute::Kind::reals: return same_reals(a.as<double>(), b.as<double>());
        case Attribute::Kind::strings: return equal(a.as<std::string_view>(), b.as<std::string_view>());
        case Attribute::Kind::block: return a.as<BlockId>()[0] == b.as<BlockId>()[0];
        case Attribute::Kind::literal:
            return same_literal(static_cast<const Literal*>(a.data), static_cast<const Literal*>(b.data));
        case Attribute::Kind::type: break;
    }
    return same_declaration(static_cast<const DeclaredType*>(a.data), static_cast<const DeclaredType*>(b.data));
}

bool same_operator(const Operator& a, const Operator& b) {
    return a.dialect == b.dialect && a.domain == b.domain && a.type == b.type && a.version == b.version;
}

bool same_node(const Node& a, const Node& b) {
    return a.op == b.op && equal(a.inputs, b.inputs) && equal(a.outputs, b.outputs) &&
           equal(a.attributes, b.attributes, same_attribute);
}

bool same_value(const Value& a, const Value& b) {
    return a.name == b.name && same_literal(a.constant, b.constant) && same_declaration(a.declared, b.declared);
}

bool same_block(const Block& a, const Block& b) {
    return a.inputs == b.inputs && a.outputs == b.outputs && a.nodes == b.nodes;
}

}  // namespace

bool are_same_model(const Graph& a, const Graph& b) {
    if (&a == &b) return true;
    // A file may say more than its graph keeps.
    return a.dialect == b.dialect && a.input_names == b.input_names && a.output_names == b.output_names &&
           equal(a.operators, b.operators, same_operator) && equal(a.blocks, b.blocks, same_block) &&
           equal(a.nodes, b.nodes, same_node) && equal(a.values, b.values, same_value) &&
           (a.source == nullptr || a.source->bytes_read() == b.source->bytes_read());
}

bool has_unread_weights(const Graph& graph) {
    const auto is_unread = [](const Literal* literal) { return literal != nullptr && !literal->has_contents; };
    const auto holds_unread = [&](const Attribute& attribute) {
        return attribute.kind == Attribute::Kind::literal && is_unread(static_cast<const Literal*>(attribute.data));
    };
    return std::ranges::any_of(graph.values, is_unread, &Value::constant) ||
           std::ranges::any_of(graph.nodes,
                               [&](const Node& node) { return std::ranges::any_of(node.attributes, holds_unread); });
}

bool has_impure_node(const Graph& graph) {
    std::vector<OpTraits> traits;
    for (const Operator& op : graph.operators) traits.push_back(traits_of(op));
    return std::ranges::any_of(graph.nodes, [&](const Node& node) {
        const auto is_pure = traits[node.op].is_pure;
        return is_pure == nullptr || !is_pure(node);
    });
}

}  // namespace shapeproof::core
