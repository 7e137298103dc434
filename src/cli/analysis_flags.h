#pragma once

#include "cli/batch.h"
#include "cli/command.h"
#include "cli/named_files.h"
#include "cli/profile.h"
#include "cli/setting.h"
#include "shapeproof/analysis.h"

namespace shapeproof::cli {

/// The options that say what an analysis may take for granted, and how long it may take.
class AnalysisFlags {
public:
    std::vector<Argument> arguments();
    /// Reads what the user typed, and starts the clock. Throws `Error`.
    void parse();
    /// Reads the rule and assumption files, which may take any time. Throws `Error`.
    void read_files();
    /// With the options of a configuration file, but for those that these replace. Call it after `read_files`.
    [[nodiscard]] AnalysisFlags with_settings(const std::vector<Setting>& settings) const;

    /// With the time that is left now. Throws `Error` if the shapes of a profile don't fit the model.
    [[nodiscard]] Options options_for(const Model& model) const;
    /// The same, but it returns the misfits.
    [[nodiscard]] Narrowed narrowed_for(const Model& model) const;
    /// The same at --opt-shapes, where those lie within a wider profile.
    [[nodiscard]] std::optional<Narrowed> narrowed_to_optimum(const Model& model) const;
    [[nodiscard]] std::vector<NamedFile> files_read() const;
    /// The options that bear on which sizes are asked for, as a shell takes them. Each has a space before it.
    [[nodiscard]] const std::string& as_typed() const { return typed_; }
    /// Absent without --timeout.
    [[nodiscard]] std::optional<double> seconds_left() const;
    [[nodiscard]] std::optional<Clock::time_point> deadline() const { return deadline_; }
    [[nodiscard]] bool out_of_time() const { return deadline_ && Clock::now() >= *deadline_; }

private:
    [[nodiscard]] bool replaces(const Setting& setting) const;
    void add_setting(const Setting& setting);
    [[nodiscard]] Options with_time_left() const;

    std::vector<std::string> dims_;
    std::vector<std::string> assumptions_;
    std::vector<std::string> assumption_files_;
    std::vector<std::string> shapes_;
    std::vector<std::string> values_;
    std::vector<std::string> rule_files_;
    std::optional<std::string> timeout_;
    std::optional<std::string> solver_;
    bool shapes_only_ = false;
    Profile profile_;

    std::string typed_;
    Options options_;
    std::optional<Clock::time_point> deadline_;
};

}  // namespace shapeproof::cli
