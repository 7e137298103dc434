#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/text_hash.h"

namespace shapeproof::core {

/// Gives each key a place, in the order in which they are first seen. It has two ways to spare a search in its large
/// hash table. One table is filled by `add` or by `add_in_group`, and never by both.
class KeyTable {
public:
    KeyTable() = default;
    KeyTable(const KeyTable&) = delete;
    KeyTable& operator=(const KeyTable&) = delete;

    void reserve(std::size_t count) { places_.reserve(count); }
    /// Pages that stay unused cost nothing, but growing would copy the keys again and again.
    void reserve_keys(std::size_t count) {
        constexpr std::size_t room_per_key = 64;
        bytes_.reserve(room_per_key * count);
        starts_.reserve(count + 1);
    }
    void expect_keys_again() { expected_ = 0; }
    /// Among the keys of `add`.
    [[nodiscard]] bool contains(std::string_view key) const { return places_.contains(sought(key)); }

    /// Its place, and whether it is new. A second graph has mostly the keys of the first, in the same order, so the
    /// place after the last one found is tried first.
    std::pair<std::size_t, bool> add(std::string_view key) {
        if (expected_ < count() && key_at(expected_) == key) return {expected_++, false};
        const auto [place, is_new] = find_or_insert(key);
        if (!is_new && place >= expected_) expected_ = place + 1;
        return {place, is_new};
    }

    /// The same, where equal keys come with the same group, and most groups have one key. A group's first key is found
    /// by the group's number.
    std::pair<std::size_t, bool> add_in_group(std::string_view key, std::size_t group) {
        if (group >= first_of_group_.size()) first_of_group_.resize((2 * group) + 1, none);
        Place& first = first_of_group_[group];
        if (first == none) return {first = append(key), true};
        if (key_at(first) == key) return {first, false};
        return find_or_insert(key);
    }

private:
    using Place = std::uint32_t;
    static constexpr Place none = UINT32_MAX;

    struct Entry {
        std::uint32_t hash;
        Place place;
    };
    struct Sought {
        std::uint32_t hash;
        std::string_view key;
    };
    /// The hash and the equality of entries, by their keys.
    struct ByKey {
        using is_transparent = void;
        const KeyTable* table;

        std::size_t operator()(const Sought& one) const { return one.hash; }
        std::size_t operator()(Entry entry) const { return entry.hash; }
        bool operator()(Entry a, Entry b) const { return a.place == b.place; }
        bool operator()(const Sought& a, Entry b) const { return a.hash == b.hash && a.key == table->key_at(b.place); }
    };

    static Sought sought(std::string_view key) { return {static_cast<std::uint32_t>(support::TextHash()(key)), key}; }

    [[nodiscard]] Place count() const { return static_cast<Place>(starts_.size() - 1); }
    [[nodiscard]] std::string_view key_at(Place place) const {
        return {&bytes_[starts_[place]], starts_[place + 1] - starts_[place]};
    }

    Place append(std::string_view key) {
        bytes_ += key;
        starts_.push_back(bytes_.size());
        return count() - 1;
    }

    std::pair<Place, bool> find_or_insert(std::string_view key) {
        const Sought hashed = sought(key);
        if (const auto found = places_.find(hashed); found != places_.end()) return {found->place, false};
        const Place place = append(key);
        places_.insert(Entry{hashed.hash, place});
        return {place, true};
    }

    std::string bytes_;
    std::vector<std::size_t> starts_{0};
    boost::unordered_flat_set<Entry, ByKey, ByKey> places_{0, ByKey{this}, ByKey{this}};
    std::vector<Place> first_of_group_;
    Place expected_ = 0;
};

}  // namespace shapeproof::core
