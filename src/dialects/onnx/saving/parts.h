#pragma once

#include "dialects/onnx/saving/pieces.h"
#include "dialects/onnx/schema/tables.h"

// Encodes the parts of a graph that no file has. What can't be written throws `Error` with the cause alone.
namespace shapeproof::core::onnx::saving {

/// A TypeProto. It is empty where the element type is unknown.
std::string encoded_type(const DeclaredType& type);
/// A TensorProto.
Pieces encoded_tensor(std::string_view name, const Literal& literal);
/// An AttributeProto, of the kind that the op's schema has for it. `schema` may be null.
Pieces encoded_attribute(const Attribute& attribute, const schema::Schema* schema);

}  // namespace shapeproof::core::onnx::saving
