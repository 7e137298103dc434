#include "graph/build.h"

#include <algorithm>
#include <limits>

#include "graph/limits.h"
#include "shapeproof/error.h"

namespace shapeproof::core {

Attribute block_attribute(Graph& graph, std::string_view name, BlockId block) {
    return {name, Attribute::Kind::block, 0, false, 1, keep_one(graph, block)};
}

BlockId add_block(Graph& graph) {
    graph.blocks.emplace_back();
    return static_cast<BlockId>(graph.blocks.size() - 1);
}

double rounded_to_float(double real) {
    static_assert(std::numeric_limits<float>::is_iec559, "a value out of range must become an infinity");
    return static_cast<float>(real);
}

DeclaredDim named_dim(std::string_view name) {
    for (const char* placeholder : {"?", "-1"}) {
        if (name == placeholder) return {.placeholder = placeholder};
    }
    return {.name = name};
}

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
