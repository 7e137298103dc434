#pragma once

#include <string>

#include "dim/undecided.h"
#include "shapeproof/error.h"

namespace shapeproof {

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
