#include "diagnose/attribute_faults.h"

#include <algorithm>
#include <set>

#include "dim/symbols.h"
#include "graph/build.h"

namespace shapeproof::core {
namespace {

/// At large sizes, so that a bare minimum such as "not empty" doesn't count.
bool accepts_operands(const Probe::Outcome& outcome) {
    constexpr Int large = 5040;
    Evaluator sizes;
    for (const Atom* symbol : symbols_in(outcome.conditions)) {
        if (symbol->symbol_kind == SymbolKind::input)
            sizes.set(*symbol, std::clamp(large, symbol->range.lo, symbol->range.hi));
    }
    const auto holds = [&](Cond condition) { return !summary_of(condition).inputs_only() || sizes.holds(condition); };
    return !outcome.stopped && std::ranges::all_of(outcome.conditions, holds);
}

/// Flags and axes, and then counts such as those of groups and heads, which are sizes or ratios of sizes.
Ints plausible_values(Engine& engine, const Node& node) {
    constexpr std::size_t most_values = 32;
    std::set<Int> values{0, 1};
    std::set<Int> sizes;
    for (const ValueId input : node.inputs) {
        if (input == absent) continue;
        const Shape& dims = engine.stored(input).tensor.dims;
        for (Int axis = 0; axis < dims.count(); ++axis) {
            values.insert(axis);
            if (dims[axis].constant().value_or(0) > 1 && sizes.size() < most_values) sizes.insert(dims[axis].offset());
        }
    }
    for (const Int size : sizes) {
        values.insert(size);
        for (const Int divisor : sizes) {
            if (size % divisor == 0) values.insert(size / divisor);
        }
    }
    Ints least(values.begin(), values.end());
    least.resize(std::min(least.size(), most_values));
    return least;
}

}  // namespace

std::vector<AttributeFault> attribute_faults(Engine& engine, Probe& probe, NodeId id, Suspects suspects) {
    constexpr std::size_t most_named = 2;
    constexpr std::size_t most_suspects = 16;
    const Node& node = engine.graph().nodes[id];
    const Probe::Outcome as_written = probe.run_with(id, node.attributes);
    if (accepts_operands(as_written)) return {};

    std::vector<AttributeFault> candidates;
    for (const auto& [name, value] : as_written.defaults_used) candidates.push_back({name, value, true});
    for (const Attribute& attribute : suspects == Suspects::all ? node.attributes : std::span<const Attribute>()) {
        const bool is_number = attribute.kind == Attribute::Kind::integers && attribute.count == 1;
        candidates.push_back(
            {std::string(attribute.name), is_number ? std::optional(attribute.as<Int>()[0]) : std::nullopt});
    }
    candidates.resize(std::min(candidates.size(), most_suspects));

    const Ints values = plausible_values(engine, node);
    std::vector<AttributeFault> faults;
    for (AttributeFault& fault : candidates) {
        if (faults.size() == most_named || engine.budget().spent()) break;
        const auto is_mended_by = [&](const Int* value) {
            std::vector<Attribute> changed(node.attributes.begin(), node.attributes.end());
            std::erase_if(changed, [&](const Attribute& attribute) { return attribute.name == fault.name; });
            if (value != nullptr)
                changed.push_back(make_attribute(fault.name, Attribute::Kind::integers, std::span(value, 1)));
            return accepts_operands(probe.run_with(id, changed));
        };
        for (const Int& value : values) {
            if (fault.value && !fault.better && value != *fault.value && is_mended_by(&value)) fault.better = value;
        }
        if (fault.better || (!fault.is_default && is_mended_by(nullptr))) faults.push_back(std::move(fault));
    }
    return faults;
}

}  // namespace shapeproof::core
