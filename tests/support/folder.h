#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <string>

namespace shapeproof {

/// A temporary folder, which is removed with all that is in it.
class Folder {
public:
    Folder() { REQUIRE(::mkdtemp(path_.data()) != nullptr); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code error;
        std::filesystem::remove_all(path_, error);
    }

    std::string operator/(const char* name) const { return path_ + "/" + name; }
    [[nodiscard]] auto entries() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }

private:
    std::string path_ = std::filesystem::temp_directory_path() / "shapeproof-XXXXXX";
};

}  // namespace shapeproof
