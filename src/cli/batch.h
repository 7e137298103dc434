#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"

namespace shapeproof::cli {

using Clock = std::chrono::steady_clock;

/// What a command has to say about one model.
struct Report {
    Exit status = Exit::success;
    std::string output;
    /// For stderr.
    std::string error;
    /// A word for the summary, such as the verdict.
    std::string outcome;
    /// The answer as plain text, where a file needs it too.
    std::string details;
    double seconds = 0;
    /// It stands only if the deadline comes before the next report on its model.
    bool is_provisional = false;
};

/// Work on several models: on all cores, printed in order, and ended at the deadline whatever the work is doing.
struct Batch {
    using Publish = std::function<void(Report)>;

    /// Their names, for the line of progress.
    std::vector<std::string> models;
    /// Comes before the work, and is cut short like it.
    std::function<void()> start;
    /// Publishes one report that is not provisional. It does so while its data is still alive, as the last report ends
    /// the program.
    std::function<void(std::size_t model, const Publish& publish)> work;
    /// The report on a model whose work is cut short.
    std::function<Report(std::size_t model)> timed_out;
    /// Printed last. It is given the reports without their output.
    std::function<std::string(const std::vector<Report>& reports)> summary;
    /// Comes after the summary, and may throw.
    std::function<void(const std::vector<Report>& reports)> finish;
    std::optional<Clock::time_point> deadline;
};

[[noreturn]] void run_and_leave(const Batch& batch);

}  // namespace shapeproof::cli
