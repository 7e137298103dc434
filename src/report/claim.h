#pragma once

#include <string>
#include <vector>

#include "shapeproof/results.h"

namespace shapeproof::report {

struct Claim {
    /// As the user typed it.
    std::string text;
    Answer answer;
};

struct Proofs {
    std::vector<Claim> claims;
    std::vector<Symbol> symbols;
    std::vector<std::string> assumptions;
};

}  // namespace shapeproof::report
