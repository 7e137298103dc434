#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shapeproof/results.h"

namespace shapeproof::report {

/// What makes the condition for running easier to read.
struct Digest {
    /// All that the condition says of some symbols, which it ties to no other.
    struct Words {
        std::vector<std::string> symbols;
        /// Either may be empty.
        std::string phrase;
        std::string first_sizes;
    };

    std::vector<Words> words;
    /// Only for a long condition: a short one that some sizes meet, and that is proved to imply it.
    std::string sufficient;
    /// The clauses that only sizes far beyond real use break.
    std::vector<std::string> remote_limits;
};

/// `seconds` limits the proofs.
Digest digest_of(const CheckResult& result, std::optional<double> seconds);

}  // namespace shapeproof::report
