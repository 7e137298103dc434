#pragma once

#include "cli/batch.h"
#include "cli/jobs.h"
#include "cli/named_files.h"

namespace shapeproof::cli {

/// The options with which `check` guards a repository: which models it takes, and the file for CI.
class GateFlags {
public:
    std::vector<Argument> arguments();
    /// Without paths, it looks for a configuration file. Throws `Error`.
    std::vector<Job> plan_jobs(std::vector<std::string> paths);

    [[nodiscard]] std::vector<NamedFile> files_read(const std::vector<Job>& jobs) const;
    [[nodiscard]] std::vector<NamedFile> files_written() const;

    [[nodiscard]] bool wants_junit() const { return junit_.has_value(); }
    /// Only if it is wanted. Throws `Error`.
    void write_junit(const std::vector<Job>& jobs, const std::vector<Report>& reports) const;

private:
    std::optional<std::string> config_;
    std::optional<std::string> junit_;
};

}  // namespace shapeproof::cli
