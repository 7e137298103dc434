#include "graph/scope.h"

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

[[noreturn]] void defined_twice(std::string_view name) {
    throw Error("the value " + support::in_quotes(name) + " is defined twice");
}

}  // namespace

Scope::Scope(Graph& graph, BlockId block, Scope* outer)
    : graph_(&graph), block_(block), outer_(outer), values_(0, ByName{&graph}, ByName{&graph}) {}

ValueId Scope::define(std::string_view name, NodeId producer) {
    const ValueId value = try_define(name, producer);
    if (value == absent) defined_twice(name);
    return value;
}

ValueId Scope::try_define(std::string_view name, NodeId producer) {
    if (!aliases_.empty() && aliases_.contains(name)) return absent;
    const auto value = static_cast<ValueId>(graph_->values.size());
    graph_->values.push_back({name, producer, block_});
    if (values_.insert(value).second) return value;
    graph_->values.pop_back();
    return absent;
}

void Scope::alias(std::string_view name, ValueId value) {
    if (!aliases_.emplace(name, value).second) defined_twice(name);
}

ValueId Scope::find_own(std::string_view name) const {
    const auto found = values_.find(name);
    return found != values_.end() ? *found : absent;
}

ValueId Scope::find_outer(std::string_view name) const {
    for (const Scope* scope = outer_; scope != nullptr; scope = scope->outer_) {
        if (const ValueId value = scope->find_own(name); value != absent) return value;
    }
    return absent;
}

/// Most operands are results of the last few nodes, and comparing those names is cheaper than a miss in a large table.
ValueId Scope::find_recent(std::string_view name) const {
    constexpr ValueId window = 8;
    if (user_ == absent || !rebound_.empty()) return absent;
    const std::span<const ValueId> results = graph_->nodes[user_].outputs;
    if (results.empty() || results[0] == absent || results[0] < window) return absent;
    for (ValueId back = 1; back <= window; ++back) {
        const Value& value = graph_->values[results[0] - back];
        if (value.block == block_ && value.name == name) return results[0] - back;
    }
    return absent;
}

ValueId Scope::find_earlier(std::string_view name) const {
    if (const ValueId value = find_recent(name); value != absent) return value;
    const ValueId value = find_own(name);
    return value != absent && graph_->values[value].producer != user_ ? value : absent;
}

std::optional<ValueId> Scope::use(std::string_view name) {
    if (const ValueId value = find_recent(name); value != absent) return value;
    for (Scope* scope = this; scope != nullptr; scope = scope->outer_) {
        if (!scope->rebound_.empty() && scope->rebound_.contains(name)) return scope->rebound_.at(name);
        if (const ValueId value = scope->find_own(name); value != absent) {
            const NodeId producer = graph_->values[value].producer;
            if (producer != absent && producer >= scope->user_) scope->needs_ordering_ = true;
            return value;
        }
        if (const auto found = scope->aliases_.find(name); found != scope->aliases_.end()) return found->second;
    }
    return std::nullopt;
}

}  // namespace shapeproof::core
