#include "dialects/onnx/schema/versions.h"

#include <fmt/core.h>

#include <map>

#include "dialects/onnx/schema/tables.h"

namespace shapeproof::core::onnx::schema {
namespace {

void check_ir_version(const FileForm& form, LoadReport& report) {
    const Release& release = runtime_release();
    const Int version = form.ir_version.value_or(0);
    if (form.ir_version && version <= release.newest_ir) return;
    // What the published versions add are element types, and the use of one is a refusal of its own.
    report.refusals.push_back(
        {RefusalKind::ir_version, absent,
         form.ir_version ? fmt::format("the file has IR version {}, but ONNX Runtime {} reads up to {}", version,
                                       release.runtime, release.newest_ir)
                         : "the file has no IR version",
         fmt::format("set ir_version to {} or less before saving the model", release.newest_ir),
         version <= release.published_ir ? Remedy(remedy::SetFormatVersion{release.newest_ir}) : Remedy()});
}

/// No op that the graph has of the domain has changed since the runtime's newest opset.
bool means_the_same(const Graph& graph, const DomainLimit& limit, int version) {
    return version <= limit.published && std::ranges::all_of(graph.operators, [&](const Operator& op) {
               if (op.domain != limit.domain) return true;
               const OpHistory history = history_of(op.domain, op.type);
               return history.at(limit.newest) != nullptr && version < history.changes_at;
           });
}

}  // namespace

void check_versions(const Graph& graph, const FileForm& form, LoadReport& report) {
    if (!form.opsets.empty()) check_ir_version(form, report);
    std::map<std::string_view, int> highest(graph.opsets.begin(), graph.opsets.end());
    for (const auto& [domain, version] : form.highest_opsets) highest[domain] = std::max(highest[domain], version);
    for (const auto& [domain, version] : highest) {
        const DomainLimit* limit = limit_of(domain);
        if (limit == nullptr || version <= limit->newest) continue;
        const bool is_only_stamped = means_the_same(graph, *limit, version);
        report.refusals.push_back(
            {RefusalKind::opset, absent,
             fmt::format("the model imports opset {} of {}, but ONNX Runtime {} supports up to {}", version, domain,
                         runtime_release().runtime, limit->newest),
             is_only_stamped ? fmt::format("import opset {}, in which its ops mean the same", limit->newest)
                             : fmt::format("export the model with opset {} or less", limit->newest),
             is_only_stamped ? Remedy(remedy::SetOpset{std::string(domain), limit->newest}) : Remedy()});
    }
}

}  // namespace shapeproof::core::onnx::schema
