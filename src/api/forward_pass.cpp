#include "shapeproof/forward_pass.h"

#include <unordered_map>

#include "api/analysis_state.h"
#include "api/annotations.h"
#include "api/checked_operands.h"
#include "api/loading.h"
#include "dim/identity.h"
#include "graph/nesting.h"
#include "query/conflict.h"

namespace shapeproof {

namespace core {
namespace {

class ForwardPassWords {
public:
    explicit ForwardPassWords(Engine& engine) : engine_(engine), graph_(engine.graph()) {}

    void add_assumption(Cond condition) { pass_.assumptions.push_back(printer_.text(condition)); }

    void add_requirement(const Constraint& constraint) { pass_.requirements.push_back(step_of(constraint, engine_)); }

    void add_conflicts(AnalysisContext& context) {
        try {
            if (!context.oracle().witness().impossible()) return;
            for (const Conflict& conflict : conflicts_of(context)) {
                std::vector<ForwardPass::Step>& steps = pass_.conflicts.emplace_back();
                for (const ConflictMember& member : conflict) {
                    if (member.constraint != nullptr)
                        steps.push_back(step_of(*member.constraint, context.update_unsimplified()));
                }
            }
        } catch (const Undecided&) {
            pass_.conflicts.clear();
        }
    }

    /// After the conflicts.
    void add_values(AnalysisContext& context) {
        Engine& plain = pass_.conflicts.empty() ? engine_ : context.update_unsimplified();
        const std::vector<std::size_t> positions = positions_of_nodes(graph_);
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            const Value& value = graph_.values[id];
            if (value.block != 0 || !engine_.stored(id).is_tensor()) continue;
            ForwardPass::Value told{{std::string(value.name), type_of(engine_.stored(id))}};
            if (value.producer != absent) told.producer = positions[value.producer];
            // Without the earlier requirements, a rule may not have got as far.
            told.unsimplified_type = plain.stored(id).tensor.ranked ? type_of(plain.stored(id)) : told.type;
            pass_.values.push_back(std::move(told));
        }
    }

    ForwardPass take() {
        pass_.definitions = printer_.definitions();
        return std::move(pass_);
    }

private:
    ForwardPass::Step step_of(const Constraint& constraint, Engine& engine) {
        ForwardPass::Step step{place_of(graph_, constraint), printer_.text(constraint.condition), constraint.text};
        for (const Dim dim : constraint.shown) step.shown.push_back(text_of(dim));
        for (CheckedOperand& operand : checked_operands(constraint, engine)) {
            const ValueId id = graph_.nodes[constraint.node].inputs[operand.position];
            step.operands.push_back({{std::string(graph_.values[id].name), type_of(*operand.value)},
                                     operand.position,
                                     std::move(operand.axes)});
        }
        return step;
    }

    const std::string& text_of(Dim dim) {
        std::string& text = texts_[dim];
        if (text.empty()) text = printer_.text(dim);
        return text;
    }

    static std::vector<std::string> elements_of(const Tensor& tensor) {
        constexpr std::size_t most_elements = 8;
        if (!tensor.elements || tensor.elements->size() > most_elements) return {};
        std::vector<std::string> texts;
        for (const Dim element : *tensor.elements) {
            std::optional<std::string> text = short_text(element);
            if (!text) return {};
            texts.push_back(std::move(*text));
        }
        return texts;
    }

    std::size_t type_of(const ValueInfo& value) {
        if (const auto known = places_.find(&value); known != places_.end()) return known->second;
        const Tensor& tensor = (value.cases.empty() ? value : *value.cases[0].value).tensor;
        ForwardPass::Type type{{std::string(name_of(tensor.type))}};
        type.is_reached = !engine_.is_unreached(value);
        for (const Case& option : value.cases)
            type.cases.push_back({printer_.text(option.condition), type_of(*option.value)});
        if (value.cases.empty() && tensor.kind == ValueKind::tensor && tensor.ranked) {
            type.shape.emplace();
            for (const Dim dim : tensor.dims) type.shape->push_back(text_of(dim));
            type.elements = elements_of(tensor);
        }
        pass_.types.push_back(std::move(type));
        return places_[&value] = pass_.types.size() - 1;
    }

    Engine& engine_;
    const Graph& graph_;
    Printer printer_;
    DimMap<std::string> texts_;
    std::unordered_map<const ValueInfo*, std::size_t> places_;
    ForwardPass pass_;
};

}  // namespace
}  // namespace core

ForwardPass forward_pass(Analysis& analysis) {
    return guarded([&] {
        core::Access::AnalysisState& state = core::Access::state(analysis);
        core::AnalysisContext& context = state.context;
        context.update();
        const LimitedCall call(analysis);
        core::ForwardPassWords words(context.engine());
        for (const core::Cond assumption : context.assumptions().conditions()) words.add_assumption(assumption);
        for (const core::Constraint* requirement : context.engine().log().on_sizes())
            words.add_requirement(*requirement);
        const core::LoadReport loading =
            core::check_loading(context.engine(), core::load_scope_of(state.model, state.shapes_only),
                                core::prover_of_annotations(context.oracle()));
        for (const core::Constraint& requirement : loading.requirements) words.add_requirement(requirement);
        words.add_conflicts(context);
        words.add_values(context);
        return words.take();
    });
}

}  // namespace shapeproof
