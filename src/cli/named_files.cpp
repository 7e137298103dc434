#include "cli/named_files.h"

#include <filesystem>

#include "shapeproof/error.h"
#include "shapeproof/inventory.h"

namespace shapeproof::cli {

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code error;
    if (std::filesystem::equivalent(a, b, error)) return true;
    const auto resolved = [&](const std::string& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    };
    const std::filesystem::path first = resolved(a);
    return !first.empty() && first == resolved(b);
}

void check_distinct(const std::vector<NamedFile>& written, std::vector<NamedFile> read) {
    for (const NamedFile& file : written) {
        std::error_code error;
        // A device or a pipe loses nothing.
        if (std::filesystem::is_other(file.path, error)) continue;
        for (const NamedFile& other : read) {
            if (is_same_file(file.path, other.path))
                throw Error(file.flag + " would overwrite " + other.path + ", which is the file of " + other.flag);
        }
        // Where the flag's own file is forgotten, as in `--junit models/*.onnx`, it takes the first model.
        if (std::filesystem::is_regular_file(file.path, error) && looks_like_model(file.path))
            throw Error(file.flag + " would overwrite the model " + file.path);
        read.push_back(file);
    }
}

}  // namespace shapeproof::cli
