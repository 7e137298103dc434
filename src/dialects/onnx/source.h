#pragma once

#include <string>
#include <string_view>

#include "graph/graph.h"

namespace shapeproof::core::onnx_format {

/// Turns what PyTorch's exporters note on a node into a short place, such as `model.up (unet.py:31)`.
class SourceReader {
public:
    explicit SourceReader(Graph& graph) : graph_(&graph) {}

    void add_doc_string(std::string_view text);
    void add_metadata(std::string_view entry);
    /// The place for what was added since the last call; empty if there is none.
    std::string_view take();

private:
    Graph* graph_;
    std::string_view module_;
    std::string_view file_;
    std::string_view line_;
    std::string buffer_;
    std::string_view previous_;
};

}  // namespace shapeproof::core::onnx_format
