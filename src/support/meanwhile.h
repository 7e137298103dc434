#pragma once

#include <future>
#include <utility>

namespace shapeproof::support {

/// Starts the work on another thread if it is long and one is to be had. Otherwise it is done when its result is asked
/// for. The future's destructor waits for the thread.
template <class Work>
auto meanwhile(bool is_long, Work work) {
    return std::async(is_long ? std::launch::async | std::launch::deferred : std::launch::deferred, std::move(work));
}

}  // namespace shapeproof::support
