#include "diagnose/explanation.h"

#include "dim/identity.h"
#include "query/dim_simplifier.h"

namespace shapeproof::core {

std::vector<DimStory> stories_of(Oracle& oracle, ValueId value, const Ints& axes) {
    DimSimplifier simplifier(oracle);
    DimMap<Dim> final_forms;
    const auto final_form = [&](Dim dim) {
        const auto [entry, is_new] = final_forms.try_emplace(dim);
        if (is_new) entry->second = simplifier.simplified(dim);
        return entry->second;
    };
    Probe probe(oracle.engine());
    Tracer tracer(oracle.engine(), probe, final_form);
    const Shape dims = oracle.engine().value(value).tensor.dims;
    std::vector<DimStory> stories;
    for (const Int axis : axes) {
        DimStory& story = stories.emplace_back(DimStory{axis});
        for (Tracer::Step& step : tracer.trace({value, NumberRef::Part::axis, axis})) {
            std::optional<Dim> number = probe.number(step.ref);
            // A dim that some later node pins says more as it was computed.
            if (number && !final_form(*number).is_constant()) number = final_form(*number);
            story.steps.push_back({step.ref, number, std::move(step.from)});
        }
        story.dim = final_form(dims[axis]);
    }
    return stories;
}

}  // namespace shapeproof::core
