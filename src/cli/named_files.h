#pragma once

#include <string>
#include <vector>

namespace shapeproof::cli {

/// A file, and the option that names it.
struct NamedFile {
    std::string flag;
    std::string path;
};

/// Whether the paths lead to the same file, which need not exist yet.
bool is_same_file(const std::string& a, const std::string& b);

/// Throws `Error` if one of the files to write is another of them, or one to read.
void check_distinct(const std::vector<NamedFile>& written, std::vector<NamedFile> read);

}  // namespace shapeproof::cli
