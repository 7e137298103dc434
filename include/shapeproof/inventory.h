#pragma once

#include <string>
#include <vector>

#include "shapeproof/analysis.h"

// What there is to analyse: the models of a folder, and the inputs of a model.
namespace shapeproof {

/// The model files in a folder and in those below it, sorted. Hidden files, links to folders, and folders of installed
/// packages are left out. Throws `Error` for a folder that can't be read.
[[nodiscard]] std::vector<std::string> models_in(const std::string& folder);

/// Whether `models_in` takes such a file. It goes by the name, and for JSON also by how the file begins.
[[nodiscard]] bool looks_like_model(const std::string& file);

/// The file that `Model::load` would read. Throws `Error` for a folder that doesn't stand for a model.
[[nodiscard]] std::string model_file_at(const std::string& path);

struct DeclaredInput {
    std::string name;
    Inference::Type type;
};

/// `Analysis::input_shape` of every input, with its element type. It runs no rule.
[[nodiscard]] std::vector<DeclaredInput> declared_inputs(Analysis& analysis);

}  // namespace shapeproof
