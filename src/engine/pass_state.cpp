#include "engine/pass_state.h"

namespace shapeproof::core {

void PassState::follow(const PassState& other) {
    const Effect& effect = other.effects()[effects().size()];
    if (effect.kind == Effect::Kind::granted) granted.push_back(other.granted[effect.index]);
    if (effect.kind == Effect::Kind::keyed_number) unknown_numbers.emplace(effect.key, effect.number);
    if (effect.kind == Effect::Kind::departure) departures[effect.index] = effect.after;
    log.follow(other.log);
}

void PassState::rewind(std::size_t count) {
    for (std::size_t index = effects().size(); index-- > count;) {
        const Effect& effect = effects()[index];
        if (effect.kind == Effect::Kind::granted) granted.pop_back();
        if (effect.kind == Effect::Kind::keyed_number) unknown_numbers.erase(effect.key);
        if (effect.kind == Effect::Kind::departure) departures[effect.index] = effect.before;
    }
    log.rewind(count);
}

bool PassState::agrees_with(const PassState& other, std::size_t index) const {
    if (index >= other.effects().size()) return false;
    const Effect& a = effects()[index];
    const Effect& b = other.effects()[index];
    if (a.kind != b.kind || a.index != b.index || a.after != b.after || !a.condition.is(b.condition) ||
        !a.number.is(b.number) || a.key != b.key)
        return false;
    if (a.kind == Effect::Kind::granted) return granted[a.index].text == other.granted[a.index].text;
    if (a.kind != Effect::Kind::constraint) return true;
    const Constraint& own = log.constraints()[a.index];
    const Constraint& others = other.log.constraints()[a.index];
    return own.kind == others.kind && (!own.counts_as_repeat() || own.text == others.text);
}

}  // namespace shapeproof::core
