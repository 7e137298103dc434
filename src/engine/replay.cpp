#include "engine/replay.h"

#include <algorithm>

#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

/// Values remember the epoch at which they were simplified, so the two states must have none in common.
constexpr std::uint64_t first_replay_epoch = std::uint64_t{1} << 62U;

bool is_assumption(const Effect& effect) { return effect.kind == Effect::Kind::assumption; }

}  // namespace

Replay::Replay(Engine& engine)
    : engine_(engine), graph_(engine.graph()), editor_(*graph_.editor()), own_(engine.own_) {}

bool Replay::run(bool may_rewind) {
    may_rewind_ = may_rewind;
    const std::vector<EditStep>& journal = editor_.journal();
    for (; engine_.revision_ < journal.size(); ++engine_.revision_) {
        if (!read_step(journal[engine_.revision_])) return false;
    }
    if (engine_.has_shown_graph_ || engine_.inputs_read_ != graph_.blocks[0].inputs.size()) return false;
    // What was cut short, or is near a limit that counts all work so far, can't be built on.
    if (engine_.budget().expired() || engine_.visits_ > engine_.most_visits() / 2) return false;
    engine_.make_room();
    if (!std::ranges::all_of(edited_values_, [&](ValueId id) { return read_changed_value(id); })) return false;
    std::ranges::for_each(edited_nodes_, [&](NodeId id) { mark_node(id); });
    for (const std::size_t orphan : orphans_) pending_.insert(own_.effects()[orphan].position);
    for (std::size_t index = first_shifted_; index < own_.effects().size(); ++index)
        engine_.set_position_of(index, own_.effects()[index].position);

    while (!pending_.empty() && *pending_.begin() < engine_.position_) {
        std::size_t position = *pending_.begin();
        const Step step = run_stretch(position);
        if (step == Step::fails) return false;
        if (step == Step::differs) return rewind(engine_.second_->effects().size(), position);
    }
    const std::size_t count = effects_before(engine_.position_);
    return count == own_.effects().size() || rewind(count, engine_.position_);
}

bool Replay::read_step(const EditStep& step) {
    using StepKind = EditStep::Kind;
    if (step.kind == StepKind::node_changed) edited_nodes_.push_back(step.id);
    if (step.kind == StepKind::value_changed) edited_values_.push_back(step.id);
    if (step.kind != StepKind::listed && step.kind != StepKind::unlisted) return true;
    if (step.block == 0 && step.list == EditStep::List::inputs) return false;
    if (step.block != 0) {
        edited_nodes_.push_back(editor_.holder_of(step.block));
    } else if (step.list == EditStep::List::nodes && step.place < engine_.position_) {
        step.kind == StepKind::listed ? shift_for_insertion(step.place) : shift_for_removal(step.place);
        edited_nodes_.push_back(step.id);
    }
    return true;
}

bool Replay::read_changed_value(ValueId id) {
    if (engine_.named_elements_.contains(id)) return false;
    if (id >= graph_.values.size()) return true;
    const Value& value = graph_.values[id];
    if (value.block == 0 && value.producer == absent && value.constant == nullptr) return false;
    engine_.values_[id] = nullptr;
    if (value.block == absent) return true;
    mark_node(value.block == 0 ? value.producer : editor_.holder_of(value.block));
    mark_users(id);
    return true;
}

void Replay::shift_for_insertion(std::size_t position) {
    ++engine_.position_;
    for (std::size_t index = own_.effects().size(); index-- > 0;) {
        const Effect& effect = own_.effects()[index];
        if (effect.position < position || (effect.position == position && is_assumption(effect))) break;
        own_.log.set_position(index, effect.position + 1);
        first_shifted_ = std::min(first_shifted_, index);
    }
}

void Replay::shift_for_removal(std::size_t position) {
    --engine_.position_;
    for (std::size_t index = own_.effects().size(); index-- > 0;) {
        const Effect& effect = own_.effects()[index];
        if (effect.position < position) break;
        if (effect.position > position) {
            own_.log.set_position(index, effect.position - 1);
            first_shifted_ = std::min(first_shifted_, index);
        } else if (!is_assumption(effect)) {
            orphans_.push_back(index);
        }
    }
}

void Replay::mark_node(NodeId node) {
    // The making of a node may have been rolled back.
    if (node >= graph_.nodes.size()) return;
    if (const NodeId top = editor_.ancestor_in(0, node); top != absent) pending_.insert(editor_.place_of(top));
}

void Replay::mark_users(ValueId value) {
    for (const NodeId user : editor_.users(value)) mark_node(user);
    for (BlockId block = 1; editor_.is_returned(value) && block < graph_.blocks.size(); ++block) {
        if (std::ranges::count(graph_.blocks[block].outputs, value) > 0) mark_node(editor_.holder_of(block));
    }
}

std::size_t Replay::effects_before(std::size_t position) const {
    const std::vector<Effect>& effects = own_.effects();
    auto next = std::ranges::lower_bound(effects, position, {}, &Effect::position);
    while (next != effects.end() && next->position == position && is_assumption(*next)) ++next;
    return static_cast<std::size_t>(next - effects.begin());
}

void Replay::seek(std::size_t count) {
    if (!engine_.second_) engine_.second_ = std::make_unique<PassState>(own_.log.simplification(), first_replay_epoch);
    PassState& second = *engine_.second_;
    second.departures.resize(own_.departures.size());
    second.rewind(count);
    while (second.effects().size() < count) second.follow(own_);
}

void Replay::take_assumptions(std::size_t position) {
    PassState& second = *engine_.second_;
    for (std::size_t next = second.effects().size(); next < own_.effects().size(); ++next) {
        if (!is_assumption(own_.effects()[next]) || own_.effects()[next].position > position) return;
        engine_.set_position_of(next, position);
        second.follow(own_);
    }
}

Replay::Step Replay::run_stretch(std::size_t& position) {
    // Past this, the engine's own pass is no slower, and a caller's limits can interrupt it.
    const std::size_t most_nodes = std::max<std::size_t>(graph_.blocks[0].nodes.size() / 8, 1024);
    seek(effects_before(position));
    const std::vector<Effect>& expected = own_.effects();
    PassState& second = *engine_.second_;
    for (std::size_t last = position;; ++position) {
        take_assumptions(position);
        const std::size_t first = second.effects().size();
        const bool is_behind = first < expected.size() && expected[first].position < position;
        if (position > last && !is_behind) return Step::agrees;
        if (position == engine_.position_ || ++nodes_run_ > most_nodes) return Step::differs;
        if (const Step step = rerun(position); step != Step::agrees) {
            second.rewind(first);
            return step;
        }
        for (std::size_t index = first; index < second.effects().size(); ++index) {
            // An effect that comes sooner than it did is new to the nodes in between.
            last = std::max(last, std::min(expected[index].position, engine_.position_ - 1));
            own_.log.take_words_from(second.log, index);
            engine_.set_position_of(index, position);
        }
    }
}

Replay::Step Replay::rerun(std::size_t position) {
    pending_.erase(position);
    const Node& node = graph_.nodes[graph_.blocks[0].nodes[position]];
    if (touches_named_elements(node)) return Step::fails;
    boost::container::small_vector<const ValueInfo*, 4> before;
    for (const ValueId result : node.outputs) before.push_back(result != absent ? engine_.values_[result] : nullptr);
    const PassState& second = *engine_.second_;
    const std::size_t first = second.effects().size();
    forget_inner_values(node);
    engine_.run_in_second_state(position);
    if (touches_named_elements(node)) return Step::fails;
    for (std::size_t index = first; index < second.effects().size(); ++index) {
        if (!second.agrees_with(own_, index)) return Step::differs;
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (node.outputs[i] != absent && engine_.values_[node.outputs[i]] != before[i]) mark_users(node.outputs[i]);
    }
    return Step::agrees;
}

/// The engine has such a value only as its later users see it.
bool Replay::touches_named_elements(const Node& node) const {
    if (engine_.named_elements_.empty()) return false;
    const auto has_any = [&](std::span<const ValueId> values) {
        return std::ranges::any_of(values, [&](ValueId id) { return engine_.named_elements_.contains(id); });
    };
    return has_any(node.inputs) || has_any(node.outputs) || std::ranges::any_of(blocks_of(node), [&](BlockId id) {
               const Block& block = graph_.blocks[id];
               return has_any(block.outputs) || std::ranges::any_of(block.nodes, [&](NodeId inner) {
                          return touches_named_elements(graph_.nodes[inner]);
                      });
           });
}

void Replay::forget_inner_values(const Node& node) {
    for (const BlockId id : blocks_of(node)) {
        for (const ValueId argument : graph_.blocks[id].inputs) engine_.values_[argument] = nullptr;
        for (const NodeId inner : graph_.blocks[id].nodes) {
            engine_.set_results(graph_.nodes[inner], nullptr);
            forget_inner_values(graph_.nodes[inner]);
        }
    }
}

bool Replay::rewind(std::size_t count, std::size_t position) {
    const std::vector<Effect>& effects = own_.effects();
    if (!may_rewind_) return false;
    for (std::size_t index = effects.size(); index-- > count;) {
        const Effect& effect = effects[index];
        if (is_assumption(effect) || effect.kind == Effect::Kind::named_elements) return false;
        if (effect.kind != Effect::Kind::symbol) continue;
        if (!engine_.symbols().forget_newest(*atom_of(effect.number))) return false;
        engine_.origins_.erase(atom_of(effect.number));
    }
    engine_.retractions_ += effects.size() - count + 1;
    if (engine_.second_) engine_.second_->rewind(count);
    own_.rewind(count);
    const std::vector<NodeId>& top = graph_.blocks[0].nodes;
    for (std::size_t later = position; graph_.blocks.size() > 1 && later < top.size(); ++later)
        forget_inner_values(graph_.nodes[top[later]]);
    engine_.position_ = position;
    return true;
}

}  // namespace shapeproof::core
