#include "dim/undecided.h"

namespace shapeproof::core {

void throw_undecided(const char* reason) { throw Undecided{reason}; }

}  // namespace shapeproof::core
