#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

#include "shapeproof/limit.h"

namespace shapeproof::core {

/// When work must stop. What is left over then is unknown.
struct Budget {
    using Clock = std::chrono::steady_clock;

    std::optional<Clock::time_point> deadline;
    /// These two stop only the call at hand. Another thread may set the flag.
    std::optional<Clock::time_point> query_deadline;
    std::shared_ptr<const std::atomic<bool>> cancelled;

    [[nodiscard]] bool is_cancelled() const { return cancelled && cancelled->load(std::memory_order_relaxed); }
    /// No later call gets any time either.
    [[nodiscard]] bool expired() const { return deadline && Clock::now() >= *deadline; }
    [[nodiscard]] bool interrupted() const {
        return is_cancelled() || (query_deadline && Clock::now() >= *query_deadline);
    }
    [[nodiscard]] bool spent() const { return interrupted() || expired(); }
    /// What stops the work, if it must stop; else `otherwise`.
    [[nodiscard]] Limit limit(Limit otherwise = Limit::none) const {
        if (is_cancelled()) return Limit::cancelled;
        return spent() ? Limit::time : otherwise;
    }
};

}  // namespace shapeproof::core
