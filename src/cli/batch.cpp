#include "cli/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "cli/console.h"

namespace shapeproof::cli {
namespace {

using namespace std::chrono_literals;

/// Time past the deadline for the analysis to stop by itself and say what it knows.
constexpr auto grace = 700ms;
constexpr auto quiet_start = 1s;
constexpr auto tick = 50ms;
/// Each thread holds a whole model.
constexpr std::size_t threads_at_most = 8;

class Runner {
public:
    explicit Runner(const Batch& batch) : batch_(&batch), reports_(batch.models.size()), ready_(batch.models.size()) {}

    void start() {
        try {
            batch_->start();
        } catch (const std::exception& error) {
            // The watcher's thread still uses this object, so the exception can't pass.
            const std::scoped_lock lock(mutex_);
            show("");
            print_error(error.what());
            leave(Exit::bad_input);
        }
    }

    void work() {
        for (std::size_t index = next_++; index < reports_.size(); index = next_++) {
            batch_->work(index, [this, index, start = Clock::now()](Report report) {
                report.seconds = std::chrono::duration<double>(Clock::now() - start).count();
                const std::scoped_lock lock(mutex_);
                publish(index, std::move(report));
            });
        }
    }

    [[noreturn]] void watch(bool progress) {
        const Clock::time_point start = Clock::now();
        while (true) {
            std::this_thread::sleep_for(tick);
            const std::scoped_lock lock(mutex_);
            const Clock::time_point now = Clock::now();
            if (batch_->deadline && now >= *batch_->deadline + grace) give_up();
            if (progress && now - start >= quiet_start) show(progress_line((now - start) / 1s));
        }
    }

private:
    void publish(std::size_t index, Report report) {
        ready_[index] = !report.is_provisional;
        reports_[index] = std::move(report);
        for (; printed_ < reports_.size() && ready_[printed_]; ++printed_) {
            show("");
            Report& next = reports_[printed_];
            print(std::exchange(next.output, {}));
            if (!next.error.empty()) print_error(next.error);
            status_ = worse(status_, next.status);
        }
        if (printed_ < reports_.size()) return;
        print(batch_->summary(reports_));
        try {
            batch_->finish(reports_);
        } catch (const std::exception& error) {
            print_error(error.what());
            status_ = worse(status_, Exit::bad_input);
        }
        leave(status_);
    }

    void give_up() {
        for (std::size_t index = printed_; index < reports_.size(); ++index) {
            if (ready_[index]) continue;
            Report report = reports_[index].is_provisional ? reports_[index] : batch_->timed_out(index);
            report.is_provisional = false;
            publish(index, std::move(report));
        }
    }

    [[nodiscard]] std::string progress_line(std::int64_t seconds) const {
        const std::string count = reports_.size() > 1 ? fmt::format(" ({} of {})", printed_ + 1, reports_.size()) : "";
        return fmt::format("{} s: analysing {}{}", seconds, batch_->models[printed_], count);
    }

    void show(const std::string& progress) {
        if (std::exchange(shown_, progress) != progress) print_progress(progress);
    }

    const Batch* batch_;
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;  // for all below, and for the console
    std::vector<Report> reports_;
    std::vector<bool> ready_;
    std::size_t printed_ = 0;
    Exit status_ = Exit::success;
    std::string shown_;
};

}  // namespace

void run_and_leave(const Batch& batch) {
    Runner runner(batch);
    const bool progress = wants_progress();
    if (batch.deadline || progress) std::thread([&] { runner.watch(progress); }).detach();
    runner.start();

    const std::size_t cores = std::min<std::size_t>(std::thread::hardware_concurrency(), threads_at_most);
    std::vector<std::thread> helpers;
    try {
        while (helpers.size() + 1 < std::min(cores, batch.models.size())) helpers.emplace_back([&] { runner.work(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same work
    }
    runner.work();
    for (std::thread& helper : helpers) helper.join();
    leave(Exit::bad_input);  // not reached, unless some work published nothing
}

}  // namespace shapeproof::cli
