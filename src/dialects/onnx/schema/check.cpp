#include "dialects/onnx/schema/check.h"

#include "dialects/onnx/schema/constant_data.h"
#include "dialects/onnx/schema/structure.h"
#include "dialects/onnx/schema/type_pass.h"
#include "dialects/onnx/schema/versions.h"
#include "graph/nesting.h"

namespace shapeproof::core::onnx::schema {

LoadReport check_form(const Graph& graph, const EngineSettings& settings) {
    const FileForm& form = form_of(graph);
    LoadReport report;
    check_versions(graph, form, report);
    report.append({.refusals = form.refusals});
    check_structure(graph, form, report);
    check_nodes(graph, form, settings, report);
    check_constant_data(graph, form, report);

    if (report.doubts.empty()) return report;
    const std::vector<std::size_t> positions = positions_of_nodes(graph);
    for (LoadFault& doubt : report.doubts) doubt.position = doubt.node != absent ? positions[doubt.node] : 0;
    return report;
}

}  // namespace shapeproof::core::onnx::schema
