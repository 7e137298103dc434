#include "dialects/list.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>

#include "dialects/aten/dialect.h"
#include "dialects/onnx/dialect.h"
#include "dialects/paddle/dialect.h"

namespace shapeproof::core {
namespace {

/// Most JSON files are something else.
bool is_paddle_program(const std::filesystem::path& file) {
    std::error_code error;
    if (std::filesystem::exists(std::filesystem::path(file).replace_extension(".pdiparams"), error)) return true;
    std::string opening(4096, '\0');
    std::ifstream(file, std::ios::binary).read(opening.data(), std::ssize(opening));
    return file.filename() == "inference.json" || opening.find(R"("base_code")") != std::string::npos;
}

}  // namespace

Dialects builtin_dialects() {
    static constexpr std::array all{&paddle::dialect, &aten::dialect, &onnx::dialect};
    return all;
}

bool looks_like_model(const std::filesystem::path& file) {
    std::string ending = file.extension().string();
    std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    if (ending == ".json") return is_paddle_program(file);
    return ending == ".onnx" || ending == ".pt2" || ending == ".pdmodel" || file.filename() == "__model__";
}

}  // namespace shapeproof::core
