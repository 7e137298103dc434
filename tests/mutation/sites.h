#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shapeproof::testing {

/// A call that states a requirement: one of `Op`'s, or of a helper that takes a `Phrase`.
struct Site {
    /// From the project's root.
    std::string file;
    int first_line = 0;
    int last_line = 0;

    [[nodiscard]] bool covers(std::string_view path, int line) const {
        return first_line <= line && line <= last_line && path.ends_with(file);
    }
};

/// Those in one source, whose own headers are `headers`. A call that passes on its caller's phrase is part of the
/// caller's site.
std::vector<Site> sites_in(const std::string& file, const std::string& source, const std::string& headers);

/// All those under rules/, in the order of files and lines.
std::vector<Site> rule_sites();

}  // namespace shapeproof::testing
