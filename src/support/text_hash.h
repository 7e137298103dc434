#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace shapeproof::support {

/// A hash for the names in a large graph, which takes 16 bytes at a step. The standard one is slower.
struct TextHash {
    /// Tells Boost's tables that the bits need no more mixing.
    using is_avalanching = void;

    std::size_t operator()(std::string_view text) const {
        std::uint64_t state = 0x9E3779B97F4A7C15U + text.size();
        if (text.size() < 8) {
            std::uint64_t bytes = 0;
            for (const char byte : text) bytes = (bytes << 8U) | static_cast<unsigned char>(byte);
            return mixed(mixed(state, bytes, 0), 0, 0);
        }
        const std::size_t last = text.size() - 8;
        std::size_t at = 0;
        for (; at + 8 < last; at += 16) state = mixed(state, word_at(text, at), word_at(text, at + 8));
        return mixed(mixed(state, word_at(text, std::min(at, last)), word_at(text, last)), 0, 0);
    }

private:
    static std::uint64_t word_at(std::string_view text, std::size_t place) {
        std::uint64_t word = 0;
        std::memcpy(&word, text.data() + place, sizeof(word));
        return word;
    }

    static std::uint64_t mixed(std::uint64_t state, std::uint64_t a, std::uint64_t b) {
        __extension__ using Product = unsigned __int128;
        const Product product = Product{a ^ 0xD6E8FEB86659FD93U} * (b ^ state ^ 0xCA5A826395121157U);
        return static_cast<std::uint64_t>(product >> 64U) ^ static_cast<std::uint64_t>(product);
    }
};

}  // namespace shapeproof::support
