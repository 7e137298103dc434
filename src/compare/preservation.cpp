#include <algorithm>
#include <unordered_set>

#include "compare/second_graph.h"

namespace shapeproof::core {
namespace {

using Kind = Obligation::Kind;

/// Nothing where a rank is unknown.
std::optional<Cond> same_shape(const Known& a, const Known& b) {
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
class Preservation {
public:
    Preservation(Prover& first, SecondGraph& second, Comparison& result)
        : first_(first),
          session_(first.session()),
          second_(second),
          result_(result),
          given_(session_.size_conditions()) {
        given_.insert(given_.end(), first.on_data().begin(), first.on_data().end());
        for (const Cond condition : given_) stated_.insert(condition.formula());
    }

    void run(const ComputationOf& computation_of) {
        for (const InputCheck& check : second_.input_checks()) {
            if (refutes(check.condition, "an input", [&](const Point&) { return Requirement{{}, check.message}; }))
                return;
        }
        number_values(computation_of);
        if (!nodes_run() || !outputs_agree() || !result_.reason.empty()) return;
        result_.outcome = Outcome::proved;
        if (before_.trusts_names && after_.trusts_names)
            result_.assumptions.emplace_back("weights of the same name and shape hold the same numbers");
    }

private:
    void number_values(const ComputationOf& computation_of) {
        ValueNumbers numbers(first_, computation_of);
        const List<Tensor>& tensors = session_.symbols().input_tensors();
        std::vector<ValueNumbers::Number> inputs(tensors.size());
        for (ValueNumbers::Number& input : inputs) input = numbers.unique();
        before_ = numbers.number(session_.graph(), session_.engine(), inputs);
        std::vector<ValueNumbers::Number> paired;
        for (const std::size_t partner : second_.partners()) {
            const Tensor& own = second_.engine().stored(second_.graph().blocks[0].inputs[paired.size()]).tensor;
            paired.push_back(own.type == tensors[static_cast<Int>(partner)].type ? inputs[partner] : numbers.unique());
        }
        after_ = numbers.number(second_.graph(), second_.engine(), paired);
        for (ValueId id = 0; id < before_.values.size(); ++id) {
            if (session_.graph().values[id].block == 0) twins_.emplace(before_.values[id], id);
        }
    }

    void leave_open(const std::string& subject, const std::string& why) {
        if (result_.reason.empty()) result_.reason = subject + ": " + why;
    }

    bool follows(Cond claim) {
        if (claim.formula() == nullptr) return claim.is_true();
        return stated_.contains(claim.formula()) || session_.solver().any_with(given_, !claim).impossible();
    }

    /// Sets the counterexample, or a reason if the claim is neither proved nor refuted.
    template <class Describe>
    bool refutes(Cond claim, const std::string& subject, Describe describe) {
        if (claim.formula() != nullptr && stated_.contains(claim.formula())) return false;
        const Answer answer = contents_of(claim).inputs_only() ? first_.decide(claim) : Answer{};
        if (answer.outcome == Outcome::refuted) {
            const Solution breach = first_.counterexample(claim);
            if (!breach.found()) throw_undecided(session_.budget().reason());
            result_.counterexample = {sizes_at(session_.symbols().inputs(), breach.point), describe(breach.point)};
            result_.outcome = Outcome::refuted;
            result_.reason.clear();
            return true;
        }
        if (!answer.proved() && result_.reason.empty() && !follows(claim))
            leave_open(subject, answer.reason.empty() ? "it depends on tensor contents, or on a size that is not known"
                                                      : answer.reason);
        return false;
    }

    bool nodes_run() {
        const Graph& graph = second_.graph();
        const std::vector<Obligation>& obligations = second_.engine().ledger().obligations();
        auto next = obligations.begin();
        for (std::size_t position = 0; position < after_.shared.size(); ++position) {
            const NodeId id = graph.blocks[0].nodes[position];
            const bool shared = after_.shared[position] != 0;
            if (!shared && hides_later_ != nullptr && !is_constant(graph.nodes[id]))
                leave_open(graph.label(hides_later_->node), hides_later_->text);
            for (; next != obligations.end() && next->position == position; ++next) {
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
    bool meets(const Obligation& obligation, bool shared) {
        const Graph& graph = second_.graph();
        if (obligation.kind == Kind::required) {
            const auto describe = [&](const Point& point) { return in_words_at(graph, obligation, point, printer_); };
            if (!shared && refutes(obligation.condition, graph.label(obligation.node), describe)) return false;
            if (obligation.condition.formula() != nullptr) given_.push_back(obligation.condition);
        } else if (obligation.kind == Kind::exact || obligation.kind == Kind::contents) {
            if (!result_.reason.empty() || (shared && hides_later_ != nullptr) || follows(obligation.condition))
                return true;
            const char* lead = obligation.kind == Kind::contents ? "it is not known whether " : "";
            if (!shared) leave_open(graph.label(obligation.node), lead + obligation.text);
            if (obligation.kind == Kind::exact || ++on_contents_ >= most_repeats) hides_later_ = &obligation;
        }
        return true;
    }

    void equate_with_twin(ValueId id) {
        const auto twin = id != absent ? twins_.find(after_.values[id]) : twins_.end();
        if (twin == twins_.end()) return;
        const Tensor& own = second_.engine().stored(id).tensor;
        const Tensor& other = session_.engine().stored(twin->second).tensor;
        if (own.ranked && other.ranked) equate(own.dims, other.dims);
        if (own.elements && other.elements) equate(*own.elements, *other.elements);
    }

    void equate(const Shape& own, const Shape& other) {
        for (Int i = 0; i < std::min(own.count(), other.count()); ++i) {
            if (contents_of(own[i]).inputs_only() && contents_of(other[i]).inputs_only()) continue;
            const Cond same = own[i] == other[i];
            if (same.formula() != nullptr && stated_.insert(same.formula()).second) given_.push_back(same);
        }
    }

    bool outputs_agree() {
        const Graph& graph = session_.graph();
        const Partners partners = paired_outputs(graph, second_.graph());
        for (std::size_t i = 0; i < partners.size(); ++i) {
            const std::string subject = "the output " + std::string(output_name(graph, i));
            const std::optional<std::size_t> partner = partners[i];
            const ValueId before = graph.blocks[0].outputs[i];
            const ValueId after = partner ? second_.graph().blocks[0].outputs[*partner] : absent;
            if (before == absent || (after != absent && before_.values[before] == after_.values[after])) continue;
            const bool refuted =
                after == absent
                    ? refutes(false, subject, [&](const Point&) { return Requirement{{}, subject + " is missing"}; })
                    : refutes_same_shape(subject, session_.engine().value(before), second_.engine().value(after));
            if (refuted) return false;
        }
        return true;
    }

    bool refutes_same_shape(const std::string& subject, const Known& before, const Known& after) {
        const std::optional<Cond> same = same_shape(before, after);
        if (!same) leave_open(subject, "its shape is not known");
        return same && refutes(*same, subject, [&](const Point& point) {
                   const Obligation both{.inputs = {&after, &before}};
                   const std::vector<std::string> shapes =
                       in_words_at(session_.graph(), both, point, printer_).input_shapes;
                   return Requirement{{}, subject + " is " + shapes[0] + ", but was " + shapes[1]};
               });
    }

    Prover& first_;
    Session& session_;
    SecondGraph& second_;
    Comparison& result_;
    Printer printer_{Printer::LongParts::repeated};

    ValueNumbers::Numbered before_;
    ValueNumbers::Numbered after_;
    std::unordered_map<ValueNumbers::Number, ValueId> twins_;
    /// What holds where the first graph runs and the second has got to the node at hand.
    Conds given_;
    std::unordered_set<const Formula*> stated_;
    /// The ledger leaves out unknowns that follow on from this one, or repeat it.
    const Obligation* hides_later_ = nullptr;
    int on_contents_ = 0;
};

}  // namespace

void check_preservation(Prover& first, SecondGraph& second, const ComputationOf& computation_of, Comparison& result) {
    if (Answer runs = first.decide(true); runs.outcome == Outcome::vacuous) {
        result.outcome = Outcome::vacuous;
        result.reason = "the first model never runs";
        return;
    }
    Preservation(first, second, result).run(computation_of);
}

}  // namespace shapeproof::core
