#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dialects/onnx/schema/value_type.h"

// The schemas and CPU kernels of ONNX Runtime. scripts/onnx_tables.py writes them into tables.inc as text, and only the
// ops that a graph uses are parsed. An op's text is a series of these lines:
//
//     schema SINCE inputs LEAST OPERAND... outputs LEAST OPERAND... [but COUNT]... types BOUND... [open]
//         [attributes NAME[!]:KIND...]
//     schema SINCE removed
//     kernel BOUND...                       a kernel of the schema above
//     expands                               where no kernel fits, the runtime puts the op's function body in its place
//     body FIRST LAST LEAST MOST BOUND...   that body loads at these opsets, with that many inputs (MOST may be `up`)
//     changes OPSET                         the first change that onnx has published and the runtime lacks
//
// An OPERAND is NAME:PARAMETER, with `?` after the name if it is optional, `*` if it repeats, and `**` if the repeats
// may differ in type. A BOUND is PARAMETER=TYPE,TYPE..., and a parameter that has none is named after its one type.
// `but` rules out a number of outputs, `open` allows any attribute, and `!` marks one that is required.
namespace shapeproof::core::onnx::schema {

struct Release {
    std::string_view runtime;
    Int newest_ir = 0;
    /// By onnx, which may be ahead of the runtime.
    Int published_ir = 0;
};

struct DomainLimit {
    std::string_view domain;
    int newest = 0;
    int published = 0;
};

struct Parameter {
    std::string_view name;
    TypeSet types;
};

struct Operand {
    std::string_view name;
    /// In `Schema::parameters`.
    std::size_t parameter = 0;
    bool is_optional = false;
    bool repeats = false;
    /// It must have the same type as the other operands of its parameter.
    bool is_uniform = true;
};

struct Operands {
    std::size_t least = 0;
    std::vector<Operand> listed;

    [[nodiscard]] bool is_endless() const { return !listed.empty() && listed.back().repeats; }
    [[nodiscard]] const Operand& at(std::size_t index) const { return listed.at(std::min(index, listed.size() - 1)); }
};

/// The numbers of AttributeProto.AttributeType.
enum class AttributeKind : std::uint8_t { none, real, integer, text, tensor, graph, reals, integers, texts };
std::string_view name_of(AttributeKind kind);

struct AttributeSchema {
    std::string_view name;
    AttributeKind kind = AttributeKind::none;
    bool is_required = false;
};

/// A kernel, or a function body that loads.
struct Implementation {
    /// By the place of the parameter. One that is left out may have any type.
    std::vector<std::pair<std::size_t, TypeSet>> bounds;
    /// 0 for a kernel.
    int first_opset = 0;
    int last_opset = INT32_MAX;
    int least_inputs = 0;
    int most_inputs = INT32_MAX;
};

struct Schema {
    int since = 0;
    bool is_removed = false;
    bool takes_any_attribute = false;
    bool expands = false;
    Operands inputs;
    Operands outputs;
    std::vector<std::size_t> barred_output_counts;
    std::vector<Parameter> parameters;
    std::vector<AttributeSchema> attributes;
    std::vector<Implementation> implementations;

    /// Null if there is none.
    [[nodiscard]] const AttributeSchema* attribute(std::string_view name) const;
};

struct OpHistory {
    /// From the oldest. It is empty for an op that the runtime doesn't know.
    std::vector<Schema> schemas;
    int changes_at = INT32_MAX;

    /// Null if the opset lacks the op.
    [[nodiscard]] const Schema* at(int opset) const;
};

const Release& runtime_release();
/// Null for a domain whose version the runtime doesn't check.
const DomainLimit* limit_of(std::string_view domain);
/// The runtime takes its newest for a domain of its own that a model doesn't import.
std::optional<int> implied_opset(std::string_view domain);
bool may_be_graph_input(ValueType type);
OpHistory history_of(std::string_view domain, std::string_view type);

}  // namespace shapeproof::core::onnx::schema
