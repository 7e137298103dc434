#pragma once

#include "cli/command.h"
#include "cli/profile_ranges.h"
#include "cli/profile_shapes.h"

namespace shapeproof::cli {

/// A deployment profile in trtexec's syntax: the least, the usual and the greatest shape of some inputs.
class Profile {
public:
    std::vector<Argument> arguments();
    /// Throws `Error`.
    void parse();
    /// Takes one of the three flags later, and parses it.
    void set(const std::string& flag, const std::string& text);
    [[nodiscard]] bool is_given() const { return least_.is_given() || usual_.is_given() || greatest_.is_given(); }

    /// Narrows the options to all sizes between the least and the greatest shapes.
    [[nodiscard]] Narrowed whole_range(const Model& model, Options options) const;
    /// Narrows them to the usual shapes. Absent where there are none, or they are the whole range.
    [[nodiscard]] std::optional<Narrowed> optimum(const Model& model, Options options) const;

private:
    /// One of the three, in our spelling and in trtexec's.
    struct Flag {
        std::string name;
        std::string trtexec_name;
        std::optional<std::string> text;
        std::optional<std::string> trtexec_text;

        [[nodiscard]] ProfileShapes parsed() const;
    };

    [[nodiscard]] bool is_range() const { return least_.is_given() || greatest_.is_given(); }
    void fill_missing_ends();

    Flag least_flag_{"--min-shapes", "--minShapes"};
    Flag usual_flag_{"--opt-shapes", "--optShapes"};
    Flag greatest_flag_{"--max-shapes", "--maxShapes"};
    ProfileShapes least_;
    ProfileShapes usual_;
    ProfileShapes greatest_;
};

}  // namespace shapeproof::cli
