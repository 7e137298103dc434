#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/text_hash.h"

namespace shapeproof::core {

/// Gives each key a place, in the order in which they are first seen. A second graph has mostly the keys of the first,
/// in the same order, so the place after the last one found is tried before the hash table.
class KeyTable {
public:
    KeyTable() = default;
    KeyTable(const KeyTable&) = delete;
    KeyTable& operator=(const KeyTable&) = delete;

    void reserve(std::size_t count) { places_.reserve(count); }
    void expect_keys_again() { expected_ = 0; }
    [[nodiscard]] bool contains(std::string_view key) const { return places_.contains(key); }

    /// Its place, and whether it is new.
    std::pair<std::size_t, bool> add(std::string_view key) {
        const auto count = static_cast<Place>(starts_.size() - 1);
        if (expected_ < count && key_at(expected_) == key) return {expected_++, false};
        if (const auto found = places_.find(key); found != places_.end()) {
            if (*found >= expected_) expected_ = *found + 1;
            return {*found, false};
        }
        bytes_ += key;
        starts_.push_back(bytes_.size());
        places_.insert(count);
        return {count, true};
    }

private:
    using Place = std::uint32_t;

    /// The hash and the equality of places, by their keys.
    struct ByKey {
        using is_transparent = void;
        using is_avalanching = void;
        const KeyTable* table;

        std::size_t operator()(std::string_view key) const { return support::TextHash()(key); }
        std::size_t operator()(Place place) const { return (*this)(table->key_at(place)); }
        bool operator()(Place a, Place b) const { return a == b; }
        bool operator()(std::string_view key, Place place) const { return key == table->key_at(place); }
    };

    [[nodiscard]] std::string_view key_at(Place place) const {
        return std::string_view(bytes_).substr(starts_[place], starts_[place + 1] - starts_[place]);
    }

    std::string bytes_;
    std::vector<std::size_t> starts_{0};
    boost::unordered_flat_set<Place, ByKey, ByKey> places_{0, ByKey{this}, ByKey{this}};
    Place expected_ = 0;
};

}  // namespace shapeproof::core
