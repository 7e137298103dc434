#include "query/session.h"

#include <algorithm>
#include <numeric>

#include "support/spelling.h"
#include "graph/name_map.h"
#include "shapeproof/error.h"
#include "solver/minimal.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

bool names_a_value(const Term& term) {
    if (term.operands.empty()) return term.kind >= Term::Kind::shape && term.kind != Term::Kind::tuple;
    return std::any_of(term.operands.begin(), term.operands.end(),
                       [](const TermPtr& operand) { return names_a_value(*operand); });
}

}  // namespace

void throw_missing_axis(const MissingAxis& missing) {
    throw Error("the value " + support::in_quotes(missing.value) + " has rank " + std::to_string(missing.rank) +
                ", so it has no axis " + std::to_string(missing.axis));
}

struct Session::ValueNames {
    NameMap<ValueId> ids;
    std::size_t read = 0;
};

class Session::Lookup final : public Names {
public:
    Lookup(Session& session, Engine& engine) : session_(session), engine_(engine) {}

    Dim symbol(const std::string& name) override {
        if (const std::optional<Dim> found = session_.symbols().find(name)) return *found;
        // A node may be the one that makes it.
        session_.engine();
        if (const std::optional<Dim> found = session_.symbols_.find(name)) return *found;
        session_.symbols_.throw_unknown_symbol(name);
    }

    Shape shape(const std::string& value) override {
        const Tensor& tensor = session_.tensor_named(value, engine_);
        if (!tensor.ranked) throw_undecided("the rank of a value that it names is unknown");
        return tensor.dims;
    }

    template <class Lower>
    auto lowered(const Term& term, Lower lower) {
        try {
            return lower(term, *this);
        } catch (const MissingAxis& missing) {
            throw_missing_axis(missing);
        }
    }

private:
    Session& session_;
    Engine& engine_;
};

Session::Session(const Graph& graph, EngineSettings settings, Budget budget)
    : graph_(graph),
      settings_(std::move(settings)),
      budget_(std::move(budget)),
      engine_(graph, symbols_, settings_, budget_, true) {}

Session::~Session() = default;

SymbolTable& Session::symbols() {
    symbols_.read_inputs(graph_);
    while (declared_taken_ < symbols_.assumptions().size()) add_assumption(symbols_.assumptions()[declared_taken_++]);
    return symbols_;
}

Engine& Session::engine() {
    if (!engine_.is_current()) {
        lift_scopes();
        symbols();
        engine_.advance();
        while (granted_taken_ < engine_.granted().size()) add_assumption(engine_.granted()[granted_taken_++]);
    }
    apply_scopes();
    return engine_;
}

Engine& Session::raw_engine() {
    engine();
    if (!raw_engine_) {
        // It knows no assumption either, so that one can be part of a conflict.
        raw_engine_ = std::make_unique<Engine>(graph_, symbols_, settings_, budget_, false);
        for (const Assumption& granted : engine_.granted()) raw_engine_->ledger().grant(granted.condition);
    }
    if (!raw_engine_->is_current()) raw_engine_->advance();
    return *raw_engine_;
}

void Session::add_assumption(Assumption assumption) {
    lift_scopes();
    engine_.facts().assume(assumption.condition);
    assumptions_.push_back(std::move(assumption));
}

Assumption Session::assumption_from(const Term& fact) {
    symbols();
    const std::string text = to_text(fact);
    try {
        // A dim that the requirements have simplified would change what the fact says.
        const Cond condition = lower_cond(fact, names_a_value(fact) ? raw_engine() : engine_);
        if (!contents_of(condition).inputs_only())
            throw Error("the assumption " + text + " is not about the input sizes alone");
        return {condition, text};
    } catch (const Undecided& stop) {
        throw Error("the assumption " + text + " can't be used: " + stop.reason);
    }
}

void Session::assume(const Term& fact) { add_assumption(assumption_from(fact)); }

void Session::grant(const Assumption& granted) {
    const auto same = [&](const Assumption& known) { return known.text == granted.text; };
    if (std::none_of(assumptions_.begin(), assumptions_.end(), same)) add_assumption(granted);
}

std::size_t Session::open_scope(const Term& fact) {
    Assumption assumption = assumption_from(fact);
    lift_scopes();
    scopes_.push_back({++scopes_opened_, std::move(assumption)});
    scope_serials_.push_back(scopes_opened_);
    return scopes_opened_;
}

void Session::close_scope(std::size_t id) {
    lift_scopes();
    const bool innermost = scopes_.back().id == id;
    std::erase_if(scopes_, [&](const Scope& scope) { return scope.id == id; });
    scope_serials_.pop_back();
    if (innermost) return;
    for (std::size_t& serial : scope_serials_) serial = ++scopes_opened_;
}

void Session::lift_scopes() {
    if (!before_scopes_) return;
    engine_.facts().restore(*before_scopes_);
    before_scopes_.reset();
    assumptions_.resize(assumptions_.size() - scopes_.size());
    assumptions_checked_ = std::min(assumptions_checked_, assumptions_.size());
}

void Session::apply_scopes() {
    if (before_scopes_ || scopes_.empty()) return;
    before_scopes_ = engine_.facts().mark();
    for (const Scope& scope : scopes_) assumptions_.push_back(scope.assumption);
    for (const Scope& scope : scopes_) engine_.facts().assume(scope.assumption.condition);
}

const std::vector<Assumption>& Session::assumptions() {
    engine();
    if (assumptions_checked_ == assumptions_.size()) return assumptions_;
    const auto contradictory = [&](const Subset& subset) {
        Conds conditions;
        for (const std::size_t i : subset) conditions.push_back(assumptions_[i].condition);
        return solver_.any(conditions).impossible();
    };
    Subset all(assumptions_.size());
    std::iota(all.begin(), all.end(), 0);
    if (contradictory(all)) {
        const Subset least = minimal_subset(all, contradictory);
        std::string list;
        for (const std::size_t i : least) list += (list.empty() ? "" : "; ") + assumptions_[i].text;
        throw Error((least.size() == 1 ? "the assumption contradicts itself or the symbols' ranges: "
                                       : "the assumptions contradict each other: ") +
                    list);
    }
    assumptions_checked_ = assumptions_.size();
    return assumptions_;
}

Conds Session::assumed() {
    Conds conditions;
    for (const Assumption& assumption : assumptions()) {
        if (!assumption.condition.is_true()) conditions.push_back(assumption.condition);
    }
    return conditions;
}

Int Session::greatest_of(const Atom& symbol) const {
    Int greatest = symbol.range.hi;
    for (const Assumption& assumption : assumptions_) {
        if (assumption.narrowed == &symbol) greatest = std::min(greatest, assumption.greatest);
    }
    return greatest;
}

std::size_t Session::revision() {
    constexpr unsigned count_bits = 32;
    const std::size_t obligations = engine().ledger().obligations().size();
    const std::size_t lasting = obligations + assumptions_.size() - scopes_.size() + symbols_.inputs().size();
    return lasting + (scopes_.empty() ? 0 : scope_serials_.back() << count_bits);
}

const Conds& Session::size_conditions() {
    if (conditions_revision_ == revision()) return size_conditions_;
    size_conditions_ = joined(assumed(), conditions_of(engine_.ledger().on_sizes()));
    conditions_revision_ = revision();
    witness_.reset();
    return size_conditions_;
}

const Solution& Session::witness() {
    const Conds& conditions = size_conditions();
    if (witness_ && witness_->status != Status::unknown && !witness_interrupted_) return *witness_;
    witness_ = solver_.least(conditions);
    witness_interrupted_ = budget_.interrupted();
    return *witness_;
}

ValueId Session::value_named(const std::string& name) {
    if (!value_names_) value_names_ = std::make_unique<ValueNames>();
    NameMap<ValueId>& ids = value_names_->ids;
    for (std::size_t& id = value_names_->read; id < graph_.values.size(); ++id) {
        if (graph_.values[id].block == 0) ids.emplace(graph_.values[id].name, static_cast<ValueId>(id));
    }
    if (const auto found = ids.find(name); found != ids.end()) return found->second;
    const Block& top = graph_.blocks[0];
    std::vector<std::string_view> known;
    for (const auto& [aliases, values] :
         {std::pair{&graph_.input_names, &top.inputs}, {&graph_.output_names, &top.outputs}}) {
        for (std::size_t i = 0; i < aliases->size(); ++i) {
            if ((*aliases)[i] == name) return (*values)[i];
            known.push_back((*aliases)[i]);
        }
    }
    for (const Value& value : graph_.values) {
        if (value.block == 0) known.push_back(value.name);
    }
    throw_unknown_name("value", name, known);
}

const Tensor& Session::tensor_named(const std::string& name, Engine& in) {
    const ValueId id = value_named(name);
    engine();
    const Tensor& tensor = in.value(id).tensor;
    if (tensor.kind != ValueKind::tensor)
        throw Error("the value " + support::in_quotes(name) + " is no tensor, so it has no shape");
    return tensor;
}

Lowered<Dim> Session::lower_dim(const Term& term, Engine& in) {
    return Lookup(*this, in).lowered(term, core::lower_dim);
}

Cond Session::lower_cond(const Term& term, Engine& in) {
    const Lowered<Cond> lowered = Lookup(*this, in).lowered(term, core::lower_cond);
    return lowered.defined && lowered.value;
}

}  // namespace shapeproof::core
