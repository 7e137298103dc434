#include "query/passing_contents.h"

#include "query/oracle.h"

namespace shapeproof::core {
namespace {

Symbols content_symbols(const List<Tensor>& inputs) {
    Shape numbers;
    for (const Tensor& input : inputs) {
        numbers.push_back(input.length);
        if (input.elements) numbers.append(*input.elements);
        if (input.bounds) numbers.push_back(input.bounds->least);
    }
    Symbols symbols = symbols_in({}, false, numbers);
    std::erase_if(symbols, [](const Atom* symbol) { return symbol->symbol_kind != SymbolKind::data; });
    return symbols;
}

std::optional<Int> passing_value(const Atom& symbol, const Conds& given, Solver& solver) {
    for (const Int value : {1, 0}) {
        if (solver.any_with(given, symbol.self == value, Effort::quick).found()) return value;
    }
    Solution other = solver.minimise(joined(given, Conds{symbol.self >= 0}), symbol.self, Effort::quick).solution;
    if (!other.found()) other = solver.minimise(joined(given, Conds{symbol.self < 0}), -symbol.self).solution;
    return other.found() ? std::optional(Evaluator(other.point).get(symbol)) : std::nullopt;
}

}  // namespace

Point usual_contents(const List<Tensor>& inputs) {
    Evaluator chosen;
    for (const Atom* symbol : content_symbols(inputs)) chosen.set(*symbol, 1);
    return chosen.point();
}

Point passing_contents(Oracle& oracle) {
    const List<Tensor>& inputs = oracle.engine().symbols().input_tensors();
    Evaluator chosen(usual_contents(inputs));
    Conds given = oracle.on_data().conditions();
    for (const Atom* symbol : content_symbols(inputs)) {
        const std::optional<Int> value = passing_value(*symbol, given, oracle.solver());
        if (!value) continue;
        chosen.set(*symbol, *value);
        given.push_back(symbol->self == *value);
    }
    return chosen.point();
}

}  // namespace shapeproof::core
