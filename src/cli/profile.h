#pragma once

#include <map>

#include "cli/command.h"
#include "shapeproof/analysis.h"

namespace shapeproof::cli {

/// A deployment profile in trtexec's syntax: the least, the usual and the greatest shape of some inputs.
class Profile {
public:
    std::vector<Argument> arguments();
    /// Throws `Error`.
    void parse();

    /// Narrows the options to all sizes between the least and the greatest shapes.
    [[nodiscard]] Options whole_range(const Model& model, Options options) const;
    /// Narrows them to the usual shapes. Absent where there are none, or they are the whole range.
    [[nodiscard]] std::optional<Options> optimum(const Model& model, Options options) const;

    struct Shapes {
        std::string flag;
        std::optional<std::string> text;
        /// By an input's name, or a pattern with one `*`.
        std::map<std::string, std::vector<std::int64_t>> sizes;
    };

private:
    Shapes least_{"--min-shapes"};
    Shapes usual_{"--opt-shapes"};
    Shapes greatest_{"--max-shapes"};
};

}  // namespace shapeproof::cli
