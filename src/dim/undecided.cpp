#include "dim/undecided.h"

namespace shapeproof::core {

void throw_undecided(const char* reason) { throw Undecided{reason}; }

void throw_undecided(Limit limit) { throw Undecided{words_for(limit), limit}; }

const char* words_for(Limit limit) {
    switch (limit) {
        case Limit::solver_error: return "the solver failed";
        case Limit::time: return "the time ran out";
        case Limit::cancelled: return "the work was cancelled";
        default: return "the solver reached its limit";
    }
}

}  // namespace shapeproof::core
