#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/profile_shapes.h"
#include "shapeproof/analysis.h"

namespace shapeproof::cli {

/// Options that a profile has narrowed.
struct Narrowed {
    Options options;
    /// How exact shapes differ from what the model declares or the user assumes. The options leave out those
    /// declarations and assumptions, so they can show that the shapes fail, but not that they are right.
    std::vector<std::string> misfits;
};

/// Throws `Error` with the first misfit, if there is one.
void refuse_misfits(const std::vector<std::string>& misfits);

/// Turns the shapes of a profile into ranges of symbols, or into assumptions where a dim is an expression.
class ProfileRanges {
public:
    /// `all` has the flags of the profile, which together tell whether an entry is a shape or the input's values.
    ProfileRanges(const Model& model, Options options, const std::vector<const ProfileShapes*>& all);

    void bound(const std::string& input, const ProfileShapes& lower, const ProfileShapes& upper);
    [[nodiscard]] Narrowed narrowed() &&;
    [[nodiscard]] Narrowed fixed_at(const ProfileShapes& shapes) &&;

private:
    struct Bounds {
        std::optional<std::int64_t> least;
        std::optional<std::int64_t> greatest;
    };
    /// A size that the profile gives to a dim that is no constant.
    struct Given {
        std::string input;
        std::size_t axis = 0;
        Dim dim = 0;
        std::int64_t size = 0;
    };

    void take_values(const std::string& input, const ProfileShapes::Numbers& numbers);
    [[nodiscard]] std::vector<Given> given_for(const std::string& input, const ProfileShapes& shapes);
    void limit(const Given& given, bool from_below);
    void fix_symbols(const std::vector<Given>& all);
    void fix_expressions(const std::vector<Given>& all);
    void free_dim(const Given& given, const std::string& reason);
    [[nodiscard]] Dim new_symbol(const std::string& input, std::size_t index);
    [[nodiscard]] static Symbol range_of(const std::string& name, const Bounds& bounds);

    std::vector<std::string> inputs_;
    Analysis declared_;
    Narrowed result_;
    std::map<std::string, Bounds> bounds_;
    /// For the inputs whose values the profile gives: a symbol for each element.
    std::map<std::string, Shape> elements_;
    std::optional<Inference> types_;
};

}  // namespace shapeproof::cli
