#include "op/registry.h"

namespace shapeproof::core {

Registration Registration::pure() {
    return pure_if([](const Node&) { return true; });
}

Registration Registration::pure_if(bool (*test)(const Node&)) {
    for (RegisteredOp& op : ops_) op.traits.is_pure = test;
    return *this;
}

Registration Registration::may_copy() {
    for (RegisteredOp& op : ops_) op.traits.may_copy = true;
    return *this;
}

Registration Registration::steps_in(std::size_t operand) {
    for (RegisteredOp& op : ops_) op.traits.steps_operand = operand;
    return *this;
}

Registration Registration::looks_up_in(std::size_t operand) {
    for (RegisteredOp& op : ops_) op.traits.table_operand = operand;
    return *this;
}

Registration Registration::gate(Gate kind) {
    for (RegisteredOp& op : ops_) op.traits.gate = kind;
    return *this;
}

Registration Registry::add(std::string_view domain, std::string_view type, int since, Rule rule) {
    return add(domain, std::vector{type}, since, rule);
}

Registration Registry::add(std::string_view domain, std::initializer_list<std::string_view> types, int since,
                           Rule rule) {
    return add(domain, std::vector(types), since, rule);
}

Registration Registry::add(std::string_view domain, const std::vector<std::string_view>& types, int since, Rule rule) {
    for (const std::string_view type : types) entries_.push_back({domain, type, since, rule});
    return Registration(std::span(entries_).last(types.size()));
}

void Registry::set_newest_version(std::string_view domain, int version) { newest_.push_back({domain, {}, version}); }

int Registry::newest_version(std::string_view domain) const {
    for (const Operator& newest : newest_) {
        if (newest.domain == domain) return newest.version;
    }
    int version = 1;
    for (const RegisteredOp& entry : entries_) {
        if (entry.domain == domain && entry.since > version) version = entry.since;
    }
    return version;
}

const RegisteredOp* Registry::entry_for(const Operator& op) const {
    for (const Operator& newest : newest_) {
        if (newest.domain == op.domain && op.version > newest.version) return nullptr;
    }
    const RegisteredOp* best = nullptr;
    for (const RegisteredOp& entry : entries_) {
        if (entry.type != op.type || entry.domain != op.domain || entry.since > op.version) continue;
        if (best == nullptr || entry.since > best->since) best = &entry;
    }
    return best;
}

Rule Registry::find(const Operator& op) const {
    const RegisteredOp* entry = entry_for(op);
    return entry != nullptr ? entry->rule : nullptr;
}

OpTraits Registry::traits_of(const Operator& op) const {
    const RegisteredOp* entry = entry_for(op);
    return entry != nullptr ? entry->traits : OpTraits{};
}

}  // namespace shapeproof::core
