#pragma once

#include "analysis/session.h"
#include "api/access.h"
#include "shapeproof/error.h"

namespace shapeproof {

struct Analysis::State {
    State(const Model& analysed, const Options& options);

    /// Keeps the graph alive.
    Model model;
    core::Session session;
};

/// Runs a public call. A limit that is reached where no "unknown" can be given becomes an `Error`.
template <class Call>
auto guarded(Call call) {
    try {
        return call();
    } catch (const core::Undecided& stop) {
        throw Error(std::string("the analysis can't go on: ") + stop.reason);
    }
}

}  // namespace shapeproof
