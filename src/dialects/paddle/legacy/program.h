#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "graph/graph.h"

// A .pdmodel file as it is written: ops that read and overwrite named variables, in nested scopes.
//
// Invariant: every name is resolved to the variable that the executor would use, and the scopes form a tree.
// Example: a loop's counter is one variable, which an op before the loop and an op in its body both write.
namespace shapeproof::core::paddle::legacy {

using VariableId = std::uint32_t;
using ScopeId = std::uint32_t;

struct Variable {
    std::string_view name;
    ScopeId scope = 0;
    /// Null unless it is a tensor or an array of tensors.
    const DeclaredType* type = nullptr;
    bool persistable = false;
    bool is_fed = false;
    /// How often ops name it, in the whole program.
    std::size_t reads = 0;
    std::size_t writes = 0;

    [[nodiscard]] bool is_tensor() const { return type != nullptr && type->kind == ValueKind::tensor; }
    [[nodiscard]] bool is_array() const { return type != nullptr && type->kind == ValueKind::sequence; }
};

/// A named operand or result, which is never empty. An attribute that names variables is the operand `@NAME`.
struct Slot {
    std::string_view name;
    std::vector<VariableId> variables;
};

struct Operation {
    std::string_view type;
    std::string_view source;
    std::vector<Slot> inputs;
    std::vector<Slot> outputs;
    std::vector<Attribute> attributes;
    bool has_unread_attribute = false;
    ScopeId body = absent;

    /// These give nothing for what the op lacks.
    [[nodiscard]] std::span<const VariableId> input(std::string_view name) const;
    [[nodiscard]] std::span<const VariableId> output(std::string_view name) const;
    [[nodiscard]] const Attribute* attribute(std::string_view name) const;
    [[nodiscard]] Int integer(std::string_view name, Int fallback = 0) const;
};

struct Scope {
    std::vector<VariableId> variables;
    std::vector<Operation> ops;
    /// The variables of enclosing scopes that its ops write, at any depth. Sorted.
    std::vector<VariableId> outer_writes;
};

struct Program {
    std::vector<Variable> variables;
    /// The first is the top level.
    std::vector<Scope> scopes;
};

/// Names, types and attributes are kept in `graph`. Throws `Error` with the place and the cause.
Program parse_program(std::string_view bytes, Graph& graph);

/// For a number of the format's list of types; `unknown` if it names no element type.
ElementType element_type_numbered(Int number);

}  // namespace shapeproof::core::paddle::legacy
