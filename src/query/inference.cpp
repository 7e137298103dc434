#include "query/inference.h"

#include <algorithm>

#include "query/data_conditions.h"
#include "dim/identity.h"

namespace shapeproof::core {

Dim Polisher::polished(Dim dim) {
    try {
        const Dim simple = facts_.simplify(dim);
        return facts_.readable(contents_of(simple).pieces > 1 ? (*this)(simple) : simple);
    } catch (const Undecided&) {
        return dim;
    }
}

bool Polisher::always(Cond condition) {
    constexpr std::size_t most_questions = 2000;
    constexpr std::size_t most_z3_calls = 48;
    constexpr int deepest_condition = 48;
    if (condition.formula() == nullptr) return condition.is_true();
    if (++questions_ > most_questions || z3_calls_ > most_z3_calls || !session_.witness().found()) return false;
    // Each question simplifies the conditions anew.
    const auto is_deep = [](Cond given) { return contents_of(given).depth > deepest_condition; };
    if (std::any_of(session_.size_conditions().begin(), session_.size_conditions().end(), is_deep)) return false;
    Solver& solver = session_.solver();
    const std::size_t before = solver.z3_calls();
    const bool proved = solver.any_with(session_.size_conditions(), !condition, Effort::quick).impossible();
    z3_calls_ += solver.z3_calls() - before;
    return proved;
}

Dim Polisher::of_atom(const Atom& atom) {
    const Dim result = Rewriter::of_atom(atom);
    const Atom* same = atom_of(result);
    constexpr int deepest = 16;
    if (same == nullptr || !same->is_piecewise() || same->contents.depth > deepest) return result;
    const bool is_select = same->kind == Atom::Kind::select;
    const Dim excess = same->kind == Atom::Kind::min ? same->b - same->a : same->a - same->b;
    if (always(is_select ? same->condition || excess == 0 : excess >= 0)) return same->a;
    if (always(is_select ? !same->condition || excess == 0 : excess <= 0)) return same->b;
    return result;
}

Inference infer(Session& session) {
    Inference result;
    result.assumptions = assumptions_of(session);
    result.symbols = ranges_of(session);
    result.unknown = unknowns_of(session);
    Engine& engine = session.engine();
    const Graph& graph = session.graph();
    Polisher polisher(session);
    Printer printer;
    DimMap<std::string> texts;
    std::unordered_map<const Known*, std::size_t> type_of_known;
    std::map<std::pair<std::string, std::optional<std::vector<std::string>>>, std::size_t> type_of_text;

    const auto type_of = [&](const Tensor& tensor) {
        Inference::Type type{std::string(name_of(tensor.type))};
        if (tensor.ranked) type.shape.emplace();
        for (const Dim dim : tensor.dims) {
            std::string& text = texts[dim];
            if (text.empty()) text = printer.text(polisher.polished(dim));
            if (type.shape) type.shape->push_back(text);
        }
        const auto [entry, added] = type_of_text.try_emplace({type.element, type.shape}, result.types.size());
        if (added) result.types.push_back(std::move(type));
        return entry->second;
    };
    result.values.reserve(graph.values.size());
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph.values[id].block != 0) continue;
        const Known& value = engine.value(id);
        if (!value.is_tensor()) continue;
        const auto [entry, added] = type_of_known.try_emplace(&value);
        if (added) entry->second = type_of(value.tensor);
        result.values.push_back({std::string(graph.values[id].name), entry->second});
    }
    result.definitions = printer.definitions();
    return result;
}

}  // namespace shapeproof::core
