#include "compare/retyped.h"

namespace shapeproof::core {
namespace {

ElementType outward_type(Engine& engine, ValueId id) {
    const DeclaredType* declared = engine.graph().values[id].declared;
    while (declared != nullptr && declared->item != nullptr) declared = declared->item;
    if (declared != nullptr && declared->type != ElementType::unknown) return declared->type;
    return engine.stored(id).tensor.type;
}

}  // namespace

std::vector<Retyped> find_retyped(Engine& first, SecondGraph& second) {
    std::vector<Retyped> found;
    const auto add = [&](Retyped pair, ValueId in_first, ValueId in_second) {
        pair.before = outward_type(first, in_first);
        pair.after = outward_type(second.engine(), in_second);
        if (pair.before != pair.after && pair.before != ElementType::unknown && pair.after != ElementType::unknown)
            found.push_back(pair);
    };
    const Block& before = first.graph().blocks[0];
    const Block& after = second.graph().blocks[0];
    for (std::size_t i = 0; i < second.partners().size(); ++i)
        add({.is_input = true, .index = second.partners()[i]}, before.inputs[second.partners()[i]], after.inputs[i]);
    const Partners partners = paired_outputs(first.graph(), second.graph());
    for (std::size_t i = 0; i < partners.size(); ++i) {
        if (const std::optional<std::size_t> partner = partners[i])
            add({.index = i}, before.outputs[i], after.outputs[*partner]);
    }
    return found;
}

}  // namespace shapeproof::core
