#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>
#include <utility>
#include <vector>

#include "support/text_hash.h"

namespace shapeproof::core::onnx_format {

/// What was decoded from a message, so that the repeats in a large graph cost neither time nor memory. A short
/// message is known by its bytes, and may be forgotten. A long one may hold weights, so it is known by its address.
template <class T>
class Memo {
public:
    static constexpr std::size_t short_size = 256;

    /// `decode` must not use this memo.
    template <class Decode>
    T get(std::string_view bytes, Decode decode) {
        if (bytes.empty()) return decode();
        if (bytes.size() > short_size) {
            const auto found = by_address_.find(bytes.data());
            return (found != by_address_.end() ? found : by_address_.emplace(bytes.data(), decode()).first)->second;
        }
        auto& slot = recent_[support::TextHash()(bytes) % slots];
        if (slot.first != bytes) slot = {bytes, decode()};
        return slot.second;
    }

private:
    static constexpr std::size_t slots = 1024;

    std::vector<std::pair<std::string_view, T>> recent_{slots};
    boost::unordered_flat_map<const char*, T> by_address_;
};

}  // namespace shapeproof::core::onnx_format
