#include "shapeproof/inventory.h"

#include <algorithm>
#include <filesystem>

#include "api/analysis_state.h"
#include "dialects/detect.h"
#include "dialects/list.h"
#include "support/in_context.h"

namespace shapeproof {
namespace {

bool holds_installed_packages(const std::filesystem::path& folder) {
    return folder.filename() == "node_modules" || std::filesystem::exists(folder / "pyvenv.cfg");
}

void add_models_in(const std::filesystem::path& folder, std::vector<std::string>& models) {
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().filename().string().starts_with('.')) continue;
        // A link that leads nowhere is kept, so that its model is missed aloud.
        std::error_code broken_link;
        if (entry.is_directory(broken_link)) {
            if (!entry.is_symlink() && !holds_installed_packages(entry.path())) add_models_in(entry.path(), models);
        } else if (!entry.is_other(broken_link) && core::looks_like_model(entry.path())) {
            models.push_back(entry.path().string());
        }
    }
}

}  // namespace

std::vector<std::string> models_in(const std::string& folder) {
    std::vector<std::string> models;
    try {
        add_models_in(folder, models);
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(support::on_one_line(error.path1().string()) + ": " + error.code().message());
    }
    std::ranges::sort(models);
    return models;
}

bool looks_like_model(const std::string& file) { return core::looks_like_model(file); }

std::string model_file_at(const std::string& path) {
    return support::in_context(path, [&] { return core::model_file_at(path, core::builtin_dialects()); });
}

std::vector<DeclaredInput> declared_inputs(Analysis& analysis) {
    return guarded([&] {
        core::AnalysisContext& context = core::Access::state(analysis).context;
        context.read_inputs();
        core::Printer printer(core::Printer::LongParts::repeated);
        std::vector<DeclaredInput> inputs;
        for (const core::Tensor& tensor : context.symbols().input_tensors()) {
            DeclaredInput input{std::string(core::input_name(context.graph(), inputs.size())),
                                {std::string(core::name_of(tensor.type))}};
            if (tensor.kind == core::ValueKind::tensor && tensor.ranked) {
                input.type.shape.emplace();
                for (const core::Dim dim : tensor.dims) input.type.shape->push_back(printer.text(dim));
            }
            inputs.push_back(std::move(input));
        }
        return inputs;
    });
}

}  // namespace shapeproof
