#include "cli/profile_shapes.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/words.h"
#include "report/text.h"

namespace shapeproof::cli {
namespace {

void add_entry(ProfileShapes& shapes, std::string_view entry) {
    const std::size_t colon = entry.rfind(':');  // the last, as TensorFlow's names have one too
    std::string_view name = trimmed(entry.substr(0, colon));
    if (colon == std::string_view::npos || name.empty()) throw Error("expected INPUT:SHAPE, such as image:1x3x224x224");
    if (name.size() > 1 && (name.front() == '\'' || name.front() == '"') && name.back() == name.front()) {
        name = name.substr(1, name.size() - 2);
    }
    ProfileShapes::Numbers sizes;
    if (const std::string_view shape = trimmed(entry.substr(colon + 1)); shape != "scalar") {
        for (const std::string_view size : split(shape, 'x')) sizes.push_back(parse_size(size));
    }
    if (!shapes.sizes.emplace(name, sizes).second) throw Error(std::string(name) + " is given twice");
}

bool matches(std::string_view pattern, std::string_view name) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    return name.size() + 1 >= pattern.size() && name.starts_with(pattern.substr(0, star)) &&
           name.ends_with(pattern.substr(star + 1));
}

}  // namespace

ProfileShapes ProfileShapes::parse(std::string flag, std::string_view text) {
    ProfileShapes shapes{std::move(flag)};
    for (const std::string_view entry : split(text, ','))
        in_context(shapes.flag + ' ' + std::string(entry), [&] { add_entry(shapes, entry); });
    return shapes;
}

const ProfileShapes::Numbers* ProfileShapes::sizes_for(const std::string& input) const {
    if (const auto own = sizes.find(input); own != sizes.end()) return &own->second;
    const Numbers* best = nullptr;
    std::size_t longest = 0;
    for (const auto& [pattern, numbers] : sizes) {
        if (pattern.size() <= longest || !matches(pattern, input)) continue;
        best = &numbers;
        longest = pattern.size();
    }
    return best;
}

void ProfileShapes::check_names(const std::vector<std::string>& inputs) const {
    for (const auto& entry : sizes) {
        if (std::ranges::any_of(inputs, [&](const auto& input) { return matches(entry.first, input); })) continue;
        throw Error(
            fmt::format("{}: no input is named {}; the inputs are {}", flag, entry.first, report::joined(inputs)));
    }
}

}  // namespace shapeproof::cli
