#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace shapeproof::cli {

/// The text of one flag of a profile, such as `image:1x3x224x224,mask:1x224x224`.
struct ProfileShapes {
    using Numbers = std::vector<std::int64_t>;

    std::string flag;
    /// By an input's name, or a pattern with one `*`.
    std::map<std::string, Numbers> sizes;

    /// Throws `Error`.
    static ProfileShapes parse(std::string flag, std::string_view text);

    [[nodiscard]] bool is_given() const { return !sizes.empty(); }
    /// The input's own entry, else that of the longest pattern that matches, else null.
    [[nodiscard]] const Numbers* sizes_for(const std::string& input) const;
    /// Throws `Error` for an entry that matches no input.
    void check_names(const std::vector<std::string>& inputs) const;
};

}  // namespace shapeproof::cli
