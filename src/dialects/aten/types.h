#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "graph/name_map.h"
#include "support/json_input.h"

// The file's element types and sizes. Bad input throws Error with the cause alone.
namespace shapeproof::core::aten {

using namespace support::json_input;

/// The one member of an object that stands for a choice, such as `{"as_int": 3}`.
struct Choice {
    std::string_view tag;
    const Json& value;
};
Choice choice_in(const Json& object, std::string_view what);

ElementType element_type_coded(Int code);

/// SymPy's `srepr` of an integer expression in shapeproof's syntax: `Mul(Integer(2), Symbol('s0'))` is `2*s0`.
/// Nothing where it has floats or a function that the syntax lacks.
std::optional<std::string> expression_of(std::string_view srepr);

/// The value at the example inputs of each size or stride in a list.
std::vector<Int> example_values(const Json& meta, std::string_view key);

class TypeReader {
public:
    explicit TypeReader(Graph& graph) : graph_(graph) {}

    /// One that has no expression is an unnamed dim.
    DeclaredDim dim(const Json& size);
    const DeclaredType* tensor(const Json& meta);
    /// A Python number is a scalar of its type.
    const DeclaredType* number(ElementType type);

private:
    Graph& graph_;
    /// By their text in the JSON, which must outlive this.
    NameMap<DeclaredDim> expressions_;
};

}  // namespace shapeproof::core::aten
