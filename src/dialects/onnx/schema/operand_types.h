#pragma once

#include "dialects/onnx/schema/typed_node.h"

namespace shapeproof::core::onnx::schema {

/// The type that each of a schema's parameters has at one node.
struct Binding {
    Types types;
    /// False once an input has broken the schema.
    bool is_sound = true;
};

/// How the runtime runs a node.
enum class Placement : std::uint8_t {
    unknown,  // also for one that it replaces by a function body
    own_kernel,
    in_float32,  // with casts around its float16 operands
};

/// Holds the inputs' types to the schema, and to each other.
Binding bind_inputs(const TypedNode& node);
/// Sets the types of the results that the schema ties to an input or fixes. False if others are left.
bool bind_outputs(TypedNode& node, const Binding& binding);
/// Looks for a CPU kernel or a function body, as it is or with the casts that the runtime puts around float16.
Placement check_kernel(const TypedNode& node);

}  // namespace shapeproof::core::onnx::schema
