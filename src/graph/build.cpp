#include "graph/build.h"

#include <algorithm>
#include <limits>

#include "graph/limits.h"
#include "shapeproof/error.h"

namespace shapeproof::core {

Attribute block_attribute(Graph& graph, std::string_view name, BlockId block) {
    return {name, Attribute::Kind::block, 1, keep_one(graph, block)};
}

BlockId add_block(Graph& graph) {
    graph.blocks.emplace_back();
    return static_cast<BlockId>(graph.blocks.size() - 1);
}

std::string_view canonical_domain(std::string_view domain) { return domain.empty() ? "ai.onnx" : domain; }

bool is_paddle_dialect(std::string_view domain) {
    return domain == "pd_op" || domain == "builtin" || domain == "cinn_op" || domain == "cf" || domain == "custom_op";
}

std::string spelling_of(const Operator& op) {
    if (op.domain == canonical_domain({})) return std::string(op.type);
    return std::string(op.domain).append(is_paddle_dialect(op.domain) ? "." : "::").append(op.type);
}

Operator operator_spelled(std::string_view text) {
    if (const std::size_t colons = text.find("::"); colons != std::string_view::npos) {
        return {canonical_domain(text.substr(0, colons)), text.substr(colons + 2)};
    }
    const std::size_t dot = text.find('.');
    if (dot != std::string_view::npos && is_paddle_dialect(text.substr(0, dot)))
        return {text.substr(0, dot), text.substr(dot + 1)};
    return {canonical_domain({}), text};
}

double rounded_to_float(double real) {
    static_assert(std::numeric_limits<float>::is_iec559, "a value out of range must become an infinity");
    return static_cast<float>(real);
}

DeclaredDim named_dim(std::string_view name) { return {-1, name == "?" || name == "-1" ? std::string_view() : name}; }

void check_rank(std::size_t rank) {
    if (rank > limits::rank) throw Error("the rank is past the limit of " + std::to_string(limits::rank));
}

Int element_count(std::span<const Int> dims) {
    check_rank(dims.size());
    for (const Int dim : dims) {
        if (dim < 0) throw Error("a constant can't have the size " + std::to_string(dim));
    }
    if (std::find(dims.begin(), dims.end(), 0) != dims.end()) return 0;
    Int count = 1;
    for (const Int dim : dims) {
        if (__builtin_mul_overflow(count, dim, &count)) throw Error("the number of elements doesn't fit int64");
    }
    return count;
}

bool contents_matter(ElementType type, Int count) {
    if (type == ElementType::i32 || type == ElementType::i64) return count <= limits::scanned_integers;
    if (is_integer(type) || type == ElementType::boolean) return count <= limits::tracked_integers;
    return is_float(type) && count <= limits::tracked_reals;
}

}  // namespace shapeproof::core
