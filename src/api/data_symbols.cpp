#include <fmt/core.h>

#include <cctype>
#include <set>

#include "api/analysis_state.h"
#include "diagnose/data_sources.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof {

namespace core {
namespace {

std::string meaning_of(Engine& engine, const Atom& symbol) {
    const Graph& graph = engine.graph();
    const NodeId id = engine.origin_of(symbol).node;
    if (const std::optional<std::size_t> input = engine.symbols().choosing_input(symbol)) {
        const std::string_view name = input_name(graph, *input);
        return fmt::format("what the input {} holds", name == symbol.name ? "of that name" : name);
    }
    if (id == absent) return "the length of an input";
    const std::string node = graph.label(id);
    if (symbol.symbol_kind == SymbolKind::trip) return "the number of a trip of " + node;
    if (symbol.symbol_kind == SymbolKind::unknown) return "a size at " + node + " that could not be worked out";
    if (const std::optional<Int> axis = sized_axis(engine, symbol))
        return fmt::format("the size of axis {} after {}, which depends on the data", *axis, node);
    if (const ValueId mask = counted_value(engine, symbol); mask != absent)
        return fmt::format("how many elements of {} are not 0", graph.values[mask].name);
    std::vector<ValueId> read;
    for (const ValueId input : graph.nodes[id].inputs) {
        if (input == absent) continue;
        const Tensor& tensor = engine.stored(input).tensor;
        if (tensor.origin == Origin::data && !is_float(tensor.type) && graph.values[input].constant == nullptr)
            read.push_back(input);
    }
    if (read.size() == 1) return fmt::format("an element of {}", graph.values[read[0]].name);
    return "a number that " + node + " reads from the data";
}

Definitions meanings_in(Engine& engine, const CheckResult& result) {
    Definitions meanings;
    std::set<std::string> seen;
    for (const DataCondition& condition : result.data_conditions) {
        std::string said = condition.requirement.message + ' ' + condition.requirement.condition + ' ';
        for (const Requirement& other : condition.same_cause) said += other.message + ' ' + other.condition + ' ';
        std::string word;
        for (const char c : said) {
            if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
                word += c;
                continue;
            }
            const Atom* symbol = seen.insert(word).second ? atom_of(engine.symbols().find(word).value_or(0)) : nullptr;
            if (symbol != nullptr && symbol->symbol_kind != SymbolKind::input)
                meanings.emplace_back(word, meaning_of(engine, *symbol));
            word.clear();
        }
    }
    return meanings;
}

}  // namespace
}  // namespace core

Definitions data_symbols(Analysis& analysis, const CheckResult& result) {
    return guarded([&] { return core::meanings_in(core::Access::state(analysis).context.engine(), result); });
}

}  // namespace shapeproof
