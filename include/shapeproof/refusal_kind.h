#pragma once

#include <cstdint>

namespace shapeproof {

/// Why a runtime refuses to load a model.
enum class RefusalKind : std::uint8_t {
    ir_version,     // the file format is newer than the runtime
    opset,          // an opset is newer than the runtime, or lacks the op
    operand_count,  // of a node's inputs or outputs
    attribute,      // one is unknown, missing, or of the wrong kind or value
    element_type,   // of an operand or a result
    annotation,     // a declared type clashes with the inferred one
    no_kernel,      // for the op at its opset and types
    name,           // of a node or a value
    structure,      // of a subgraph or a function
    constant_data,  // it is missing, or is stored where the runtime can't read it
    shape,          // the runtime's own shape inference fails
};

}  // namespace shapeproof
