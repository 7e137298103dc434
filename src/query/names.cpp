#include "query/names.h"

#include <algorithm>

#include "graph/name_map.h"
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

ValueId Names::value(const std::string& name) {
    if (!index_) index_ = std::make_unique<Index>();
    NameMap<ValueId>& ids = index_->ids;
    for (std::size_t& id = index_->read; id < graph_.values.size(); ++id) {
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
