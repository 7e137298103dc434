#pragma once

#include <mutex>

#include "cli/analysis_flags.h"
#include "shapeproof/confirm.h"

namespace shapeproof::cli {

/// `--confirm` and its limits.
class ConfirmFlags {
public:
    std::vector<Argument> arguments();
    /// Throws `Error`.
    void parse();
    /// Nothing unless it was asked for. Models take turns, since each may use all of the memory cap.
    [[nodiscard]] std::optional<Confirmation> confirm(const Model& model, Options options, const CheckResult& result,
                                                      const AnalysisFlags& flags) const;

private:
    bool wanted_ = false;
    std::optional<std::string> seconds_;
    std::optional<std::string> mebibytes_;
    TrialLimits limits_;
    mutable std::mutex turn_;
};

}  // namespace shapeproof::cli
