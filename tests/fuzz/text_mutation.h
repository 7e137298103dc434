#pragma once

#include <cctype>
#include <vector>

#include "mutation.h"

namespace shapeproof::fuzzing {

/// Changes one number of a text, or puts one of its words or bracketed parts in place of another of the same sort.
inline std::optional<std::string> changed_text(std::string text, Random& random) {
    struct Part {
        char sort;
        std::size_t start;
        std::size_t length;
    };
    const auto in_word = [&](std::size_t at) {
        return std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_';
    };
    std::vector<Part> parts;
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (in_word(at)) {
            if (at == 0 || !in_word(at - 1)) parts.push_back({letter <= '9' ? '0' : 'a', at, 0});
            ++parts.back().length;
        } else if (letter == '(' || letter == '[' || letter == '{') {
            open.push_back(at);
        } else if ((letter == ')' || letter == ']' || letter == '}') && !open.empty()) {
            parts.push_back({letter, open.back(), at + 1 - open.back()});
            open.pop_back();
        }
    }
    if (parts.empty()) return std::nullopt;
    const bool wants_number = random() % 2 == 0;
    const char sort = wants_number ? '0' : parts[random() % parts.size()].sort;
    std::erase_if(parts, [&](const Part& part) { return part.sort != sort; });
    if (parts.empty()) return std::nullopt;
    const Part part = parts[random() % parts.size()];
    const Part other = parts[random() % parts.size()];
    return text.replace(part.start, part.length,
                        wants_number ? std::to_string(awkward_number(random)) : text.substr(other.start, other.length));
}

}  // namespace shapeproof::fuzzing
