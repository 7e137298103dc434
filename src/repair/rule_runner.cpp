#include "repair/rule_runner.h"

#include <algorithm>

#include "graph/build.h"
#include "op/dialect.h"
#include "op/reasons.h"

namespace shapeproof::core::repair {
namespace {

bool is_of_kind(Dim dim, SymbolKind kind) {
    const Atom* atom = atom_of(dim);
    return atom != nullptr && atom->is_symbol() && atom->symbol_kind == kind;
}

}  // namespace

RuleRunner::RuleRunner(const Graph& graph, const EngineSettings& settings, Context& context, TrialSizes& trials)
    : graph_(graph), context_(context), trials_(trials) {
    for (const Operator& op : graph.operators)
        rules_.push_back(op.version != function_call ? settings.find_rule(op) : AnyRule());
}

std::optional<Obstacle> RuleRunner::run(NodeId id, const std::vector<const Tensor*>& operands,
                                        const std::vector<std::pair<Dim, Dim>>& equal, TrialSizes::Set& left) {
    const Node& node = graph_.nodes[id];
    const Operator& spelled = graph_.operators[node.op];
    if (!rules_[node.op])
        return Obstacle{.node = id, .reason = "sizes are not followed through " + spelling_of(spelled)};
    operands_ = &operands;
    left_ = &left;
    results_.assign(node.outputs.size(), {});
    doubt_.clear();
    Op op(node, spelled, {this, this, this, this, this});
    try {
        rules_[node.op](op);
        for (const auto& [a, b] : equal) op.require(a == b, "an axis of {} must match one of {}", a, b);
        return std::nullopt;
    } catch (Obstacle& obstacle) {
        obstacle.node = obstacle.requirement.node = id;
        return std::move(obstacle);
    } catch (const Undecided& stop) {
        return Obstacle{.node = id, .reason = stop.reason == &already_reported[0] ? doubt_ : stop.reason};
    }
}

const Tensor& RuleRunner::input(Int index) {
    const auto place = static_cast<std::size_t>(index);
    if (place >= operands_->size() || (*operands_)[place] == nullptr) throw_undecided("an input is missing");
    return *(*operands_)[place];
}

Shape RuleRunner::elements_of(const Tensor& tensor) {
    if (tensor.elements) return *tensor.elements;
    const std::optional<Int> count = product(tensor.shape()).constant();
    if (!count || *count > limits::tracked_integers || (tensor.origin != Origin::data && *count > 0))
        throw_undecided(untracked_contents);
    const ElementBounds range = tensor.bounds.value_or(ElementBounds{int_min, int_max});
    Shape numbers(static_cast<std::size_t>(*count));
    for (Dim& number : numbers) number = data_dependent(range.least, range.greatest);
    return numbers;
}

void RuleRunner::output(Int index, Tensor&& tensor) {
    if (index >= results_.count()) return;
    if (tensor.origin == Origin::inherited) {
        const auto has_data = [](const Tensor* operand) {
            return operand != nullptr && operand->origin == Origin::data;
        };
        tensor.origin = std::ranges::any_of(*operands_, has_data) ? Origin::data : Origin::sizes;
    }
    for (Dim& dim : tensor.dims) dim = facts_.simplify(dim);
    results_[index] = std::move(tensor);
}

void RuleRunner::state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) {
    const bool is_on_accident = kind == Statement::accident_warning;
    if ((kind != Statement::required && !is_on_accident) || !summary_of(condition).inputs_only()) return;
    // An axis broadcasts at other sizes if and only if it does in the export.
    if (is_on_accident && !trials_.holds_at_export(condition)) condition = !condition;
    const bool fails = !trials_.holds_at_export(condition);
    const TrialSizes::Set before = *left_;
    *left_ &= trials_.passing(condition);
    if (!fails && *left_ == before) return;
    const BakedSymbol* starved = trials_.starved(*left_);
    if (!fails && starved == nullptr && !trials_.starved_together(*left_)) return;
    throw Obstacle{.kind = fails ? Obstacle::Kind::fails : Obstacle::Kind::fixed_size,
                   .symbol = !fails && starved != nullptr ? starved->symbol : nullptr,
                   .requirement = {.condition = condition, .text = phrase.text, .shown = shown}};
}

bool RuleRunner::branch(Cond condition) {
    condition = facts_.simplify(condition);
    if (condition.formula() == nullptr) return condition.is_true();
    if (!summary_of(condition).inputs_only()) throw_undecided("what the node does depends on tensor contents");
    const bool holds = trials_.holds_at_export(condition);
    state(Statement::required, holds ? condition : !condition, "the node does something else at other sizes", {});
    return holds;
}

Dim RuleRunner::data_dependent(Dim lo, Dim hi) {
    return lo.is(hi) ? lo : context_.add_symbol("count", SymbolKind::data, lo, hi).self;
}

Dim RuleRunner::unknown_number(std::string_view /*reason*/, Dim lo, Dim hi, std::string_view /*key*/) {
    return lo.is(hi) ? lo : context_.add_symbol("unknown", SymbolKind::unknown, lo, hi).self;
}

bool RuleRunner::is_input_symbol(Dim symbol) const { return is_of_kind(symbol, SymbolKind::input); }

bool RuleRunner::is_data_symbol(Dim symbol) const { return is_of_kind(symbol, SymbolKind::data); }

}  // namespace shapeproof::core::repair
