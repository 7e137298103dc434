#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dialects/aten/types.h"

namespace shapeproof::core::aten {

/// Finds the input that a guard means by a path into the arguments of `forward`, such as `L['batch']['mask']`.
class InputPaths {
public:
    explicit InputPaths(const Json& graph_module);

    /// For a text that starts with such a path: the input's place among the user's inputs. It removes the path.
    std::optional<std::size_t> take_path(std::string_view& text) const;

private:
    /// A container of the arguments, or an input if it is a leaf.
    struct Part {
        std::optional<std::size_t> leaf;
        std::vector<std::string> keys;
        std::vector<Part> parts;

        [[nodiscard]] const Part* at(std::string_view key) const;
    };

    Part read_part(const Json& spec, const Json& graph_module);

    Part arguments_;
    std::size_t leaf_count_ = 0;
};

}  // namespace shapeproof::core::aten
