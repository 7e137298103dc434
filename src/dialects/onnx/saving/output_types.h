#pragma once

#include <memory>

#include "graph/graph.h"

namespace shapeproof::core::onnx::saving {

/// Infers the element type and the rank of outputs that declare none, which most tools insist on.
class OutputTypes {
public:
    explicit OutputTypes(const Graph& graph);
    ~OutputTypes();

    /// A TypeProto, which is empty if the type is unknown. The first call analyses the graph.
    std::string encoded(ValueId output);

private:
    struct Pass;

    const Graph& graph_;
    std::unique_ptr<Pass> pass_;
};

}  // namespace shapeproof::core::onnx::saving
