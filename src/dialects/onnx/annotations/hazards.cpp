#include "dialects/onnx/annotations/hazards.h"

#include "dim/symbols.h"

namespace shapeproof::core::onnx {

bool HazardList::is_news(ValueId id, Cond safe) {
    const BlockId block = structure_.graph().values[id].block;
    return !safe.is_true() && !listed_.contains({block, safe.formula()}) &&
           !actual_.always(actual_.skipped(block) || implies(required_, safe));
}

void HazardList::add(ValueId id, Cond safe, std::string message) {
    const Value& value = structure_.graph().values[id];
    listed_.emplace(value.block, safe.formula());
    const Cond skipped = actual_.skipped(value.block);
    const std::span<const NodeId> users = structure_.users_of(id);
    const NodeId node = value.producer != absent || users.empty() ? value.producer : users[0];
    hazards_.push_back({{node, structure_.position_of(node), std::move(message)},
                        summary_of(skipped).inputs_only() ? skipped || safe : safe});
}

}  // namespace shapeproof::core::onnx
