#include "dialects/onnx/schema/check.h"

#include "dialects/onnx/schema/structure.h"

namespace shapeproof::core::onnx::schema {

LoadReport check_form(const Graph& graph, const EngineSettings& /*settings*/) {
    LoadReport report;
    check_node_names(graph, report);
    return report;
}

}  // namespace shapeproof::core::onnx::schema
