#include "dialects/onnx/external_data.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "support/model_file.h"

namespace shapeproof::core::onnx_format {
namespace {

namespace fs = std::filesystem;

bool is_inside(const fs::path& file, const fs::path& folder) {
    return !folder.empty() &&
           std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first == folder.end();
}

/// Negative if the file may not or can't be read.
int open_beside(const fs::path& model, std::string_view location) {
    const fs::path relative = fs::path(location).lexically_normal();
    if (location.find('\0') != std::string::npos || relative.empty()) return -1;
    if (relative.is_absolute() || *relative.begin() == "..") return -1;

    std::error_code error;
    const fs::path folder = fs::canonical(fs::absolute(model, error).parent_path(), error);
    // In a download cache, the model and its data are both links into one store.
    const fs::path real_folder = fs::canonical(model, error).parent_path();
    const fs::path file = fs::canonical(folder / relative, error);
    if (!is_inside(file, folder) && !is_inside(file, real_folder)) return -1;
    if (!fs::is_regular_file(file, error)) return -1;
    return ::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
}

}  // namespace

std::optional<std::string> ExternalData::read(std::string_view location, std::uint64_t offset, std::size_t size) {
    if (model_path_.empty() || offset > INT64_MAX) return std::nullopt;
    if (!open_file_ || location != open_location_) {
        open_file_.emplace(open_beside(model_path_, location));
        open_location_ = location;
    }
    if (open_file_->number() < 0) return std::nullopt;
    std::string bytes(size, '\0');
    const ssize_t count = ::pread(open_file_->number(), bytes.data(), size, static_cast<off_t>(offset));
    if (count != static_cast<ssize_t>(size)) return std::nullopt;
    // An unfetched Git LFS file stands where the data should be, and its text is not the tensor.
    std::string opening(lfs_pointer_start.size(), '\0');
    if (::pread(open_file_->number(), opening.data(), opening.size(), 0) > 0 && opening == lfs_pointer_start)
        return std::nullopt;
    return bytes;
}

}  // namespace shapeproof::core::onnx_format
