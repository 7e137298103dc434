#include "compare/preservation.h"

#include <algorithm>
#include <unordered_set>

#include "compare/sameness.h"
#include "compare/value_numbers.h"
#include "op/dialect.h"

namespace shapeproof::core {
namespace {

using Kind = Constraint::Kind;

/// Nothing where a rank is unknown.
std::optional<Cond> same_shape(const ValueInfo& a, const ValueInfo& b) {
    if (a.cases.empty() && b.cases.empty()) {
        if (a.tensor.kind != ValueKind::tensor || !a.tensor.ranked || !b.tensor.ranked) return std::nullopt;
        return same_dims(a.tensor.dims, b.tensor.dims);
    }
    if (a.cases.empty()) return same_shape(b, a);
    std::optional<Cond> same = same_shape(*a.cases.back().value, b);
    for (auto option = a.cases.rbegin() + 1; same && option != a.cases.rend(); ++option) {
        const std::optional<Cond> here = same_shape(*option->value, b);
        if (!here) return std::nullopt;
        same = implies(option->condition, *here) && (option->condition || *same);
    }
    return same;
}

/// Goes through the second graph in order, and shows that each node runs if the first graph and the nodes before it do.
class PreservationCheck {
public:
    PreservationCheck(Prover& first, SecondGraph& second)
        : first_(first),
          oracle_(first.oracle()),
          second_(second),
          given_(joined(oracle_.size_conditions(), oracle_.on_data().conditions())) {
        for (const Cond condition : given_) stated_.insert(condition.formula());
    }

    Preservation run() {
        for (const InputCheck& check : second_.input_checks()) {
            if (refutes(check.condition, &check)) return result_;
        }
        number_values();
        if (!nodes_run() || !outputs_agree() || result_.demand) return result_;
        return {.outcome = Outcome::proved,
                .trusts_names = before_.trusts_names && after_.trusts_names,
                .nonnegative_inputs = nonnegative_inputs_};
    }

private:
    void number_values() {
        ValueNumbers numbers(oracle_);
        const List<Tensor>& tensors = oracle_.engine().symbols().input_tensors();
        std::vector<ValueNumbers::Number> inputs(tensors.size());
        for (ValueNumbers::Number& input : inputs) input = numbers.unique();
        before_ = numbers.number(oracle_.graph(), oracle_.engine(), inputs);
        std::vector<ValueNumbers::Number> paired;
        for (const std::size_t partner : second_.partners()) {
            const Tensor& own = second_.engine().stored(second_.graph().blocks[0].inputs[paired.size()]).tensor;
            paired.push_back(own.type == tensors[static_cast<Int>(partner)].type ? inputs[partner] : numbers.unique());
        }
        after_ = numbers.number(second_.graph(), second_.engine(), paired);
        twins_.assign(numbers.unique(), absent);
        for (auto id = static_cast<ValueId>(before_.values.size()); id-- > 0;) {
            if (oracle_.graph().values[id].block == 0) twins_[before_.values[id]] = id;
        }
    }

    void leave_open(const Demand& demand, std::optional<Proof> proof = {}) {
        if (!result_.demand) result_ = {Outcome::unknown, demand, std::move(proof)};
    }

    bool follows(Cond claim) {
        if (claim.formula() == nullptr) return claim.is_true();
        return stated_.contains(claim.formula()) || oracle_.solver().any_with(given_, !claim).impossible() ||
               follows_for_plain_indices(claim);
    }

    /// A look-up may count a negative index from the end where the kernel that it is fused into refuses it.
    bool follows_for_plain_indices(Cond claim) {
        const List<Tensor>& inputs = oracle_.engine().symbols().input_tensors();
        std::set<std::size_t> assumed;
        Conds given;
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            const Boxed<ElementBounds>& bounds = inputs[static_cast<Int>(i)].bounds;
            const Atom* least = bounds ? atom_of(bounds->least) : nullptr;
            if (least == nullptr || least->symbol_kind != SymbolKind::data || !is_looked_up(*least)) continue;
            if (!mentions(claim, *least) && !mentions(claim, *atom_of(bounds->greatest))) continue;
            assumed.insert(i);
            given.push_back(bounds->least >= 0 && bounds->greatest >= 0);
        }
        if (given.empty() || !oracle_.solver().any_with(joined(given_, given), !claim).impossible()) return false;
        nonnegative_inputs_.merge(assumed);
        return true;
    }

    [[nodiscard]] bool is_looked_up(const Atom& index) const {
        const Graph& graph = oracle_.graph();
        return std::ranges::any_of(oracle_.engine().log().constraints(), [&](const Constraint& said) {
            return said.kind == Kind::required && mentions(said.condition, index) &&
                   traits_of(graph.operators[graph.nodes[said.node].op]).table_operand != SIZE_MAX;
        });
    }

    /// Leaves the demand open if the claim is neither proved nor refuted.
    bool refutes(Cond claim, const Demand& demand) {
        if (claim.formula() != nullptr && stated_.contains(claim.formula())) return false;
        Proof proof = summary_of(claim).inputs_only() ? first_.decide(claim) : Proof{};
        if (proof.outcome == Outcome::refuted) {
            result_ = {Outcome::refuted, demand, std::move(proof)};
            return true;
        }
        if (proof.outcome != Outcome::proved && !result_.demand && !follows(claim))
            leave_open(demand, std::move(proof));
        return false;
    }

    bool nodes_run() {
        const Graph& graph = second_.graph();
        const std::vector<Constraint>& constraints = second_.engine().log().constraints();
        auto next = constraints.begin();
        for (std::size_t position = 0; position < after_.shared.size(); ++position) {
            const NodeId id = graph.blocks[0].nodes[position];
            const bool shared = after_.shared[position] != 0;
            if (!shared && hides_later_ != nullptr && !is_constant(graph.nodes[id])) leave_open(hides_later_);
            for (; next != constraints.end() && next->position == position; ++next) {
                if (!meets(*next, shared)) return false;
            }
            for (const ValueId output : graph.nodes[id].outputs) equate_with_twin(output);
        }
        return true;
    }

    bool is_constant(const Node& node) {
        return node.inputs.empty() && node.outputs.size() == 1 && node.outputs[0] != absent &&
               second_.engine().stored(node.outputs[0]).tensor.elements && node.attributes.size() == 1 &&
               node.attributes[0].kind != Attribute::Kind::block;
    }

    /// False once there is a counterexample.
    bool meets(const Constraint& constraint, bool shared) {
        if (constraint.kind == Kind::required) {
            if (!shared && refutes(constraint.condition, &constraint)) return false;
            if (constraint.condition.formula() != nullptr) given_.push_back(constraint.condition);
        } else if (constraint.kind == Kind::exact || constraint.kind == Kind::contents) {
            if (result_.demand || (shared && hides_later_ != nullptr) || follows(constraint.condition)) return true;
            if (!shared) leave_open(&constraint);
            if (constraint.kind == Kind::exact || ++on_contents_ >= most_repeats) hides_later_ = &constraint;
        }
        return true;
    }

    void equate_with_twin(ValueId id) {
        const ValueId twin = id != absent ? twins_[after_.values[id]] : absent;
        if (twin == absent) return;
        const Tensor& own = second_.engine().stored(id).tensor;
        const Tensor& other = oracle_.engine().stored(twin).tensor;
        if (own.ranked && other.ranked) equate(own.dims, other.dims);
        if (own.elements && other.elements) equate(*own.elements, *other.elements);
    }

    void equate(const Shape& own, const Shape& other) {
        for (Int i = 0; i < std::min(own.count(), other.count()); ++i) {
            if (summary_of(own[i]).inputs_only() && summary_of(other[i]).inputs_only()) continue;
            const Cond same = own[i] == other[i];
            if (same.formula() != nullptr && stated_.insert(same.formula()).second) given_.push_back(same);
        }
    }

    bool outputs_agree() {
        const Graph& graph = oracle_.graph();
        const Partners partners = paired_outputs(graph, second_.graph());
        for (std::size_t i = 0; i < partners.size(); ++i) {
            const std::optional<std::size_t> partner = partners[i];
            const ValueId before = graph.blocks[0].outputs[i];
            const ValueId after = partner ? second_.graph().blocks[0].outputs[*partner] : absent;
            if (before == absent || (after != absent && before_.values[before] == after_.values[after])) continue;
            const OutputPair pair{i, &oracle_.engine().value(before),
                                  after != absent ? &second_.engine().value(after) : nullptr};
            const std::optional<Cond> same = after != absent ? same_shape(*pair.before, *pair.after) : Cond(false);
            if (!same) leave_open(pair);
            if (same && refutes(*same, pair)) return false;
        }
        return true;
    }

    Prover& first_;
    Oracle& oracle_;
    SecondGraph& second_;
    Preservation result_;
    ValueNumbers::Numbered before_;
    ValueNumbers::Numbered after_;
    /// By number: a top-level value of the first graph, or `absent`.
    std::vector<ValueId> twins_;
    /// What holds where the first graph runs and the second has got to the node at hand.
    Conds given_;
    std::unordered_set<const Formula*> stated_;
    /// The log leaves out unknowns that follow on from this one, or repeat it.
    const Constraint* hides_later_ = nullptr;
    int on_contents_ = 0;
    std::set<std::size_t> nonnegative_inputs_;
};

}  // namespace

Preservation check_preservation(Prover& first, SecondGraph& second) {
    if (first.decide(true).outcome == Outcome::vacuous) return {Outcome::vacuous};
    if (second.is_same_model()) return {.outcome = Outcome::proved, .trusts_names = has_unread_weights(second.graph())};
    return PreservationCheck(first, second).run();
}

}  // namespace shapeproof::core
