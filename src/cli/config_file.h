#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/setting.h"

namespace shapeproof::cli {

/// A shapeproof.toml. Its paths are made relative to the current folder.
struct Config {
    struct Entry {
        /// A file, a folder or a pattern.
        std::string path;
        /// Tells apart several entries for one model. It may be empty.
        std::string name;
        bool is_skipped = false;
        /// Its own, then those of the whole file that they don't replace.
        std::vector<Setting> settings;
        std::string origin;
    };

    std::string path;
    std::vector<Setting> settings;
    std::vector<Entry> entries;
};

/// The shapeproof.toml of the current folder, or else of the nearest folder above it.
std::optional<std::string> find_config();
/// Throws `Error` with the file and the line.
Config read_config(const std::string& path);

}  // namespace shapeproof::cli
