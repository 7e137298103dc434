#pragma once

#include <string>
#include <vector>

#include "cli/config_file.h"

namespace shapeproof::cli {

/// One model to analyse, with what a configuration file says of it.
struct Job {
    std::string path;
    /// That of its entry. It may be empty.
    std::string name;
    std::vector<Setting> settings;

    [[nodiscard]] std::string label() const { return name.empty() ? path : path + " (" + name + ')'; }
    [[nodiscard]] bool is_strict() const;
};

/// A job for each file, and for each model in each folder. Throws `Error` for a folder that has none.
std::vector<Job> jobs_for(const std::vector<std::string>& paths);
/// The same with the options of `config`. Without paths, it takes all the models of `config`.
std::vector<Job> jobs_for(const std::vector<std::string>& paths, const Config& config);

}  // namespace shapeproof::cli
