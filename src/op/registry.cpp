#include "op/registry.h"

namespace shapeproof::core {

void Registry::add(std::string_view domain, std::string_view type, int since, Rule rule) {
    entries_.push_back({domain, type, since, rule});
}

void Registry::add(std::string_view domain, std::initializer_list<std::string_view> types, int since, Rule rule) {
    for (const std::string_view type : types) add(domain, type, since, rule);
}

void Registry::set_newest_version(std::string_view domain, int version) { newest_.push_back({domain, {}, version}); }

int Registry::newest_version(std::string_view domain) const {
    for (const Operator& newest : newest_) {
        if (newest.domain == domain) return newest.version;
    }
    int version = 1;
    for (const Entry& entry : entries_) {
        if (entry.domain == domain && entry.since > version) version = entry.since;
    }
    return version;
}

Rule Registry::find(const Operator& op) const {
    for (const Operator& newest : newest_) {
        if (newest.domain == op.domain && op.version > newest.version) return nullptr;
    }
    const Entry* best = nullptr;
    for (const Entry& entry : entries_) {
        if (entry.type != op.type || entry.domain != op.domain || entry.since > op.version) continue;
        if (best == nullptr || entry.since > best->since) best = &entry;
    }
    return best != nullptr ? best->rule : nullptr;
}

}  // namespace shapeproof::core
