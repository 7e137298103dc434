#include <filesystem>

#include "api/access.h"
#include "api/analysis_state.h"
#include "api/loadable_shapes.h"
#include "api/model_state.h"
#include "dialects/onnx/writer.h"
#include "shapeproof/error.h"
#include "support/in_context.h"
#include "support/text.h"

namespace shapeproof {
namespace {

namespace fs = std::filesystem;

/// References to external data are copied as they are, so those that work now must work from the new place.
void check_external_data(const Model& model, const std::string& path) {
    const auto& state = core::Access::state(model);
    if (state.path.empty()) return;
    std::error_code error;
    for (const std::string_view location : state.onnx.external_files) {
        const fs::path data = fs::path(state.path).parent_path() / location;
        if (!fs::is_regular_file(data, error)) continue;
        if (fs::equivalent(data, path, error)) {
            throw Error(support::on_one_line(path) + ": this file holds the model's weights; choose another name");
        }
        if (fs::file_size(fs::path(path).parent_path() / location, error) == fs::file_size(data, error)) continue;
        throw Error(support::on_one_line(path) + ": the model's weights are in " + support::in_quotes(location) +
                    ", which this folder lacks; write beside the model, or copy that file first");
    }
}

}  // namespace

void write_with_shapes(const Model& model, const Inference& inference, const std::string& path) {
    const auto& state = core::Access::state(model);
    if (!state.onnx_contents) {
        throw Error(support::on_one_line(model.name()) +
                    ": shapes can be written only into an ONNX model as it was loaded");
    }
    check_external_data(model, path);
    const core::ModelFile source =
        support::in_context(model.name(), [&] { return core::ModelFile(*state.onnx_contents, state.path); });
    const Inference loadable = guarded([&] { return core::without_shapes_that_stop_loading(state.graph, inference); });
    core::write_onnx(source, state.graph, loadable, path);
}

}  // namespace shapeproof
