#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shapeproof/analysis.h"

namespace shapeproof {

/// Checks the shapes of a request: ranks, fixed dims, axes that share a symbol, declared expressions, the ranges and
/// assumptions, and all that the nodes need. It is immutable, cheap to copy, and needs the analysis no longer.
class Validator {
public:
    using Shapes = std::map<std::string, std::vector<std::int64_t>>;

    /// A symbol that was given no range may be 0 too, where that runs and is plain to check. The analysis keeps
    /// the work until it changes.
    explicit Validator(Analysis& analysis);

    /// The answer that it is made from.
    [[nodiscard]] const CheckResult& result() const;
    /// Empty if the shapes that it accepts run. Otherwise it is partial: those that it refuses still fail.
    [[nodiscard]] const std::vector<Unknown>& unknown() const;
    /// Why it refuses the shapes, in plain words. It ignores names that are no inputs.
    [[nodiscard]] std::optional<std::string> fault_in(const Shapes& shapes) const;

    /// A module with `check` and `output_shapes`, which needs only Python itself.
    [[nodiscard]] std::string python_source() const;
    /// The same as a header for C and C++. Its names start with `prefix`, made into an identifier.
    [[nodiscard]] std::string c_source(const std::string& prefix) const;

private:
    struct Parts;
    std::shared_ptr<const Parts> parts_;
};

}  // namespace shapeproof
