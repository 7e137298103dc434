#include "engine/node_memo.h"

#include <algorithm>
#include <bit>

#include "dim/arithmetic.h"

namespace shapeproof::core {
namespace {

/// Each run of a rule makes its derivations and float expressions anew, and they are told apart by their addresses.
bool has_own_identity(const Tensor& tensor) {
    const auto is_computed = [](const Real& real) { return real.expression != nullptr; };
    return tensor.derivation != nullptr || (tensor.reals && std::ranges::any_of(*tensor.reals, is_computed)) ||
           std::ranges::any_of(tensor.items, has_own_identity);
}

bool may_be_shared(const ValueInfo* value) {
    if (value == nullptr) return true;
    return !has_own_identity(value->tensor) && std::ranges::all_of(value->cases, may_be_shared, &Case::value);
}

}  // namespace

std::size_t NodeMemo::KeyHash::operator()(const Key& key) const {
    std::size_t hash = mix(mix(key.epoch, std::uint64_t{key.op} << 32U), std::bit_cast<std::uintptr_t>(key.attributes));
    for (std::size_t i = 0; i < key.input_count; ++i) hash = mix(hash, std::bit_cast<std::uintptr_t>(key.inputs.at(i)));
    return hash;
}

const NodeMemo::Entry* NodeMemo::find(const Key& key) const {
    const auto found = entries_.find(key);
    return found != entries_.end() ? &found->second : nullptr;
}

void NodeMemo::add(const Key& key, const Entry& entry) {
    constexpr std::size_t most_entries = 1024;
    if (!std::ranges::all_of(entry.results, may_be_shared)) return;
    if (entries_.size() == most_entries) entries_.clear();
    entries_.emplace(key, entry);
}

}  // namespace shapeproof::core
