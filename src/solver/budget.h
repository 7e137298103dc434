#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

namespace shapeproof::core {

/// When work must stop. What is left over then is unknown.
struct Budget {
    using Clock = std::chrono::steady_clock;

    std::optional<Clock::time_point> deadline;
    /// Another thread may set it.
    std::shared_ptr<const std::atomic<bool>> cancelled;

    [[nodiscard]] bool is_cancelled() const { return cancelled && cancelled->load(std::memory_order_relaxed); }
    [[nodiscard]] bool spent() const { return is_cancelled() || (deadline && Clock::now() >= *deadline); }
    /// Why a question was left open.
    [[nodiscard]] const char* reason() const {
        if (is_cancelled()) return "the work was cancelled";
        return spent() ? "the time ran out" : "the solver reached its limit";
    }
};

}  // namespace shapeproof::core
