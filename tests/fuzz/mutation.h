#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

namespace shapeproof::fuzzing {

using Random = std::minstd_rand;

/// A number at which sizes, axes, counts or their products tend to go wrong.
inline std::int64_t awkward_number(Random& random) {
    constexpr auto ends =
        std::to_array<std::int64_t>({64, 256, 1 << 16, 1 << 20, INT32_MAX, INT32_MIN, std::int64_t{1} << 32,
                                     1'000'000'000'000, std::int64_t{1} << 62, INT64_MAX - 1, INT64_MIN + 1});
    const auto nudge = static_cast<std::int64_t>(random() % 3) - 1;
    if (random() % 2 == 0) return static_cast<std::int64_t>(random() % 9) - 3;
    return ends.at(random() % ends.size()) + nudge;
}

/// Most changes of bytes end in the parser, so three in four are `change`'s, which keep the syntax and reach the rules.
template <class Change>
std::size_t mutate(std::uint8_t* data, std::size_t size, std::size_t capacity, unsigned seed, Change change) {
    Random random(seed);
    const std::optional<std::string> changed =
        random() % 4 != 0 ? change(std::string(data, data + size), random) : std::nullopt;
    if (!changed || changed->empty() || changed->size() > capacity) return LLVMFuzzerMutate(data, size, capacity);
    std::copy(changed->begin(), changed->end(), data);
    return changed->size();
}

}  // namespace shapeproof::fuzzing
