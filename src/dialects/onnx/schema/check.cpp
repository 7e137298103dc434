#include "dialects/onnx/schema/check.h"

#include "dialects/onnx/schema/constant_data.h"
#include "dialects/onnx/schema/structure.h"
#include "dialects/onnx/schema/type_pass.h"
#include "dialects/onnx/schema/typed_node.h"
#include "dialects/onnx/schema/versions.h"
#include "graph/nesting.h"

namespace shapeproof::core::onnx::schema {
namespace {

/// Which of several constants of one name the runtime looks at on loading is not followed.
void doubt_faults_of_constants(LoadReport& report) {
    const bool initializers_clash = std::ranges::any_of(report.refusals, [](const LoadRefusal& refusal) {
        return refusal.kind == RefusalKind::name && refusal.node == absent;
    });
    std::vector<LoadRefusal> certain;
    for (LoadRefusal& refusal : report.refusals) {
        if (refusal.kind == RefusalKind::constant_data || (refusal.kind == RefusalKind::name && initializers_clash))
            report.doubts.push_back(doubt_about(refusal.node, refusal.message));
        else
            certain.push_back(std::move(refusal));
    }
    report.refusals = std::move(certain);
}

}  // namespace

LoadReport check_form(const Graph& graph, const EngineSettings& settings) {
    const FileForm& form = form_of(graph);
    LoadReport report;
    check_versions(graph, form, report);
    report.append({.refusals = form.refusals});
    check_structure(graph, form, report);
    check_nodes(graph, form, settings, report);
    check_constant_data(graph, form, report);
    if (form.has_repeated_constant) doubt_faults_of_constants(report);

    if (report.doubts.empty()) return report;
    const std::vector<std::size_t> positions = positions_of_nodes(graph);
    for (LoadFault& doubt : report.doubts) doubt.position = doubt.node != absent ? positions[doubt.node] : 0;
    return report;
}

}  // namespace shapeproof::core::onnx::schema
