#include "cli/gate.h"

#include "report/junit.h"
#include "shapeproof/error.h"
#include "support/atomic_file.h"

namespace shapeproof::cli {
namespace {

/// The first line, with the indented one after it, which has the condition or the cause.
std::string headline_of(const std::string& text) {
    const std::size_t end = text.find('\n');
    if (end == std::string::npos || text.compare(end, 3, "\n  ") != 0) return text.substr(0, end);
    const std::size_t next = end + 3;
    return text.substr(0, end) + ": " + text.substr(next, text.find('\n', next) - next);
}

report::TestCase test_case_of(const Job& job, const Report& report) {
    using Result = report::TestCase::Result;
    Result result = report.status == Exit::refuted ? Result::failure : Result::error;
    if (report.status == Exit::success) result = Result::passed;
    const std::string details = report.details + report.error;
    std::string message = headline_of(details);
    if (result != Result::passed && report.outcome == "always")
        message += ", but the rest of the answer fails the check";
    return {job.label(), result, report.outcome, message, details, report.seconds};
}

}  // namespace

std::vector<Argument> GateFlags::arguments() {
    return {
        {"--config", "FILE", &config_, "Take each model's options from this shapeproof.toml"},
        {"--junit", "FILE", &junit_, "Also write the results as JUnit XML, for CI systems"},
    };
}

std::vector<Job> GateFlags::plan_jobs(std::vector<std::string> paths) {
    if (!config_ && paths.size() == 1 && paths[0].ends_with(".toml")) {
        config_ = paths[0];
        paths.clear();
    }
    if (!config_ && !paths.empty()) return jobs_for(paths);
    if (!config_) config_ = find_config();
    if (!config_) throw Error("MODEL is required, since there is no shapeproof.toml in this folder or above it");
    return jobs_for(paths, read_config(*config_));
}

std::vector<NamedFile> GateFlags::files_read(const std::vector<Job>& jobs) const {
    std::vector<NamedFile> files;
    if (config_) files.push_back({"--config", *config_});
    for (const Job& job : jobs) {
        if (junit_) files.push_back({"a model", job.path});
        for (const Setting& setting : job.settings) {
            if (setting.flag == "--rules" || setting.flag == "--assume-file")
                files.push_back({setting.flag, setting.text});
        }
    }
    return files;
}

std::vector<NamedFile> GateFlags::files_written() const {
    if (!junit_) return {};
    return {{"--junit", *junit_}};
}

void GateFlags::write_junit(const std::vector<Job>& jobs, const std::vector<Report>& reports) const {
    if (!junit_) return;
    std::vector<report::TestCase> cases;
    cases.reserve(reports.size());
    for (std::size_t i = 0; i < reports.size(); ++i) cases.push_back(test_case_of(jobs[i], reports[i]));
    support::write_atomically(*junit_, report::junit_of(cases));
}

}  // namespace shapeproof::cli
