#include "query/names.h"

#include <algorithm>

#include "graph/editor.h"
#include "shapeproof/error.h"
#include "support/spelling.h"
#include "support/text.h"

namespace shapeproof::core {

bool names_a_value(const Term& term) {
    if (term.operands.empty()) return term.kind >= Term::Kind::shape && term.kind != Term::Kind::tuple;
    return std::any_of(term.operands.begin(), term.operands.end(),
                       [](const TermPtr& operand) { return names_a_value(*operand); });
}

void throw_missing_axis(const MissingAxis& missing) {
    throw Error("the value " + support::in_quotes(missing.value) + " has rank " + std::to_string(missing.rank) +
                ", so it has no axis " + std::to_string(missing.axis));
}

struct Names::Index {
    NameMap<ValueId> ids;
    std::size_t read = 0;
};

class Names::Lookup final : public NameResolver {
public:
    Lookup(Names& names, Engine& engine, bool as_stored = false)
        : names_(names), engine_(engine), as_stored_(as_stored) {}

    bool is_known(Cond condition) override { return engine_.facts().simplify(condition).is_true(); }
    Context* context() override { return &names_.symbols_.context(); }

    Dim symbol(const std::string& name) override {
        if (const std::optional<Dim> found = names_.symbols_.find(name)) return *found;
        names_.symbols_.throw_unknown_symbol(name);
    }

    Shape shape(const std::string& value) override {
        const Tensor& tensor = names_.tensor(value, engine_);
        if (!tensor.ranked) throw_undecided("the rank of a value that it names is unknown");
        const Tensor& stored = engine_.stored(names_.value(value)).tensor;
        return as_stored_ && stored.ranked ? stored.dims : tensor.dims;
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
    Names& names_;
    Engine& engine_;
    bool as_stored_;
};

Names::Names(const Graph& graph, const SymbolTable& symbols) : graph_(graph), symbols_(symbols) {}
Names::~Names() = default;

bool Names::are_known_in(const Term& term) const {
    if (term.kind == Term::Kind::name) return symbols_.find(term.text).has_value();
    if (term.operands.empty()) return !names_a_value(term);
    return std::ranges::all_of(term.operands, [&](const TermPtr& operand) { return are_known_in(*operand); });
}

bool Names::are_of_inputs_in(const Term& term) const {
    if (term.kind == Term::Kind::name) return are_known_in(term) && summary_of(*symbols_.find(term.text)).inputs_only();
    if (term.operands.empty()) return !names_a_value(term);
    return std::ranges::all_of(term.operands, [&](const TermPtr& operand) { return are_of_inputs_in(*operand); });
}

ValueId Names::find(const std::string& name) {
    if (graph_.editor() != nullptr) return graph_.editor()->find(name);
    if (!index_) index_ = std::make_unique<Index>();
    NameMap<ValueId>& ids = index_->ids;
    for (std::size_t& id = index_->read; id < graph_.values.size(); ++id) {
        if (graph_.values[id].block == 0) ids.emplace(graph_.values[id].name, static_cast<ValueId>(id));
    }
    const auto found = ids.find(name);
    return found != ids.end() ? found->second : absent;
}

ValueId Names::value(const std::string& name) {
    if (const ValueId found = find(name); found != absent) return found;
    if (const ValueId found = value_known_as(graph_, name); found != absent) return found;
    std::vector<std::string_view> known = graph_.input_names;
    known.insert(known.end(), graph_.output_names.begin(), graph_.output_names.end());
    for (const Value& value : graph_.values) {
        if (value.block == 0) known.push_back(value.name);
    }
    throw_unknown_name("value", name, known);
}

const Tensor& Names::tensor(const std::string& name, Engine& in) {
    const ValueId id = value(name);
    const Tensor& found = in.value(id).tensor;
    if (found.kind != ValueKind::tensor)
        throw Error("the value " + support::in_quotes(name) + " is no tensor, so it has no shape");
    return found;
}

Lowered<Dim> Names::lower_dim(const Term& term, Engine& in) { return Lookup(*this, in).lowered(term, core::lower_dim); }

Cond Names::lower_fact(const Term& term, Engine& in) {
    const Lowered<Cond> lowered = Lookup(*this, in, true).lowered(term, core::lower_cond);
    return implies(lowered.exact, lowered.defined && lowered.value);
}

Cond Names::lower_cond(const Term& term, Engine& in) {
    const Lowered<Cond> lowered = Lookup(*this, in).lowered(term, core::lower_cond);
    return lowered.defined && lowered.value;
}

}  // namespace shapeproof::core
