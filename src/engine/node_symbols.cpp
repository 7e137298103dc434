#include "engine/node_symbols.h"

#include "engine/node_run.h"

namespace shapeproof::core {
namespace {

bool is_symbol_of_kind(Dim dim, SymbolKind kind) {
    const Atom* atom = atom_of(dim);
    return atom != nullptr && atom->is_symbol() && atom->symbol_kind == kind;
}

}  // namespace

Dim NodeSymbols::data_dependent(Dim lo, Dim hi) { return run_.cases().fresh(SymbolKind::data, lo, hi, {}); }

Dim NodeSymbols::unknown_number(std::string_view reason, Dim lo, Dim hi, std::string_view key) {
    const std::string name(key);
    if (const auto known = engine_.unknown_numbers().find(name); known != engine_.unknown_numbers().end())
        return known->second;
    const Dim number = run_.cases().fresh(SymbolKind::unknown, lo, hi, reason);
    // Bounds that were found under a guard hold only there.
    if (!key.empty() && log_.depth() == 0) engine_.give_key(number, name);
    return number;
}

bool NodeSymbols::is_input_symbol(Dim symbol) const { return is_symbol_of_kind(symbol, SymbolKind::input); }

bool NodeSymbols::is_data_symbol(Dim symbol) const { return is_symbol_of_kind(symbol, SymbolKind::data); }

}  // namespace shapeproof::core
