#include "diagnose/explanation.h"

#include <algorithm>

#include "dim/symbols.h"

namespace shapeproof::core {
namespace {

class NodeStoryTeller {
public:
    NodeStoryTeller(Oracle& oracle, NestedValues& values, NodeId node)
        : engine_(oracle.engine()), values_(values), node_(node) {
        assumed_.assume(oracle.assumptions().conditions());
    }

    NodeStory tell() {
        constexpr std::size_t most_operands = 64;
        const std::span<const ValueId> all = engine_.graph().nodes[node_].inputs;
        const auto is_reached = [&](ValueId id) {
            return id == absent || (values_.has_true_form(id) && !engine_.is_unreached(engine_.stored(id)));
        };
        if (std::ranges::all_of(all, is_reached)) find_requirements();
        for (const ValueId id : all.first(std::min(all.size(), most_operands))) {
            if (id != absent) story_.operands.push_back(operand(id));
        }
        return std::move(story_);
    }

private:
    void find_requirements() {
        story_.requirements = probe_.run(node_, {}, 0).requirements;
        // A probe stops at subgraphs.
        const bool is_probed = !story_.requirements.empty();
        for (const Constraint& said : engine_.log().constraints()) {
            if (!is_probed && said.node == node_ && said.kind == Constraint::Kind::required)
                story_.requirements.push_back(said);
        }
        std::erase_if(story_.requirements,
                      [&](const Constraint& said) { return assumed_.simplify(said.condition).is_true(); });
    }

    NodeStory::Operand operand(ValueId id) {
        constexpr Int most_elements = 16;
        NodeStory::Operand told{id};
        const Tensor& tensor = engine_.stored(id).tensor;
        if (!values_.has_true_form(id) || tensor.kind != ValueKind::tensor || !tensor.ranked) return told;
        const NestedValues::Type type = values_.type_of(id).value_or(NestedValues::Type{});
        std::vector<DimStory>& axes = told.axes.emplace();
        for (Int axis = 0; axis < tensor.rank(); ++axis) {
            axes.push_back(number({id, NumberRef::Part::axis, axis}, tensor.dims[axis]));
            axes.back().varies = !type.last.ranked || type.varying_axes.contains(axis);
        }
        const bool is_short_list = tensor.elements && tensor.rank() <= 1 && tensor.elements->count() <= most_elements;
        for (Int i = 0; is_short_list && i < tensor.elements->count(); ++i)
            told.elements.push_back(number({id, NumberRef::Part::element, i}, (*tensor.elements)[i]));
        return told;
    }

    DimStory number(const NumberRef& ref, Dim dim) {
        DimStory story{.axis = ref.index, .dim = dim, .is_checked = is_checked(ref, dim)};
        for (Tracer::Step& step : tracer_.trace(ref))
            story.steps.push_back({step.ref, probe_.number(step.ref), std::move(step.from)});
        return story;
    }

    bool is_checked(const NumberRef& ref, Dim dim) {
        const auto is_about_dim = [&](const Constraint& said) {
            const auto occurs = [&](const Atom* symbol) { return mentions(said.condition, *symbol); };
            return std::ranges::any_of(said.shown, [&](Dim shown) { return shown.is(dim); }) ||
                   std::ranges::any_of(symbols_in(dim), occurs);
        };
        if (std::ranges::none_of(story_.requirements, is_about_dim)) return false;
        // An equal number may be chance, so the same requirement must also follow a change of this one.
        const auto follows = [&](const Constraint& changed) {
            const auto is_same = [&](const Constraint& said) {
                if (said.text != changed.text || said.shown.size() != changed.shown.size()) return false;
                const auto agrees = [&](Dim a, Dim b) { return a.is(b) || mentions(b, probe_.marker()); };
                return std::ranges::equal(said.shown, changed.shown, agrees) && is_about_dim(said);
            };
            return mentions(changed.condition, probe_.marker()) && std::ranges::any_of(story_.requirements, is_same);
        };
        return std::ranges::any_of(probe_.run(node_, {ref}, probe_.marker().self).requirements, follows);
    }

    Engine& engine_;
    NestedValues& values_;
    NodeId node_;
    Facts assumed_;
    Probe probe_{engine_};
    Tracer tracer_{engine_, probe_, [](Dim dim) { return dim; }};
    NodeStory story_;
};

}  // namespace

std::vector<DimStory> stories_of(Oracle& oracle, ValueId value, const NestedValues::Type& type, const Ints& axes) {
    DimSimplifier simplifier(oracle);
    const auto final_form = [&](Dim dim) { return simplifier.simplified(dim); };
    Probe probe(oracle.engine());
    Tracer tracer(oracle.engine(), probe, final_form);
    std::vector<DimStory> stories;
    for (const Int axis : axes) {
        DimStory& story = stories.emplace_back(
            DimStory{.axis = axis, .dim = type.last.dims[axis], .varies = type.varying_axes.contains(axis)});
        std::vector<Tracer::Step> steps = tracer.trace({value, NumberRef::Part::axis, axis});
        story.steps.reserve(steps.size());
        for (Tracer::Step& step : steps) {
            std::optional<Dim> number = probe.number(step.ref);
            // A dim that some later node pins says more as it was computed.
            if (const Dim form = number ? final_form(*number) : 0; !form.is_constant()) number = form;
            story.steps.push_back({step.ref, number, std::move(step.from)});
        }
    }
    return stories;
}

NodeStory story_of_node(Oracle& oracle, NestedValues& values, NodeId node) {
    return NodeStoryTeller(oracle, values, node).tell();
}

}  // namespace shapeproof::core
