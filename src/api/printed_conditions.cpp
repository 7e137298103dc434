#include "api/printed_conditions.h"

#include "dim/context.h"

namespace shapeproof::core {

PrintedConditions::PrintedConditions(const SymbolTable& symbols, const Definitions& definitions) : symbols_(symbols) {
    for (const auto& [name, text] : definitions) {
        try {
            defined_[name] = lower_dim(*parse(text), *this).value;
        } catch (const Undecided&) {
            continue;  // Only a condition that uses it is lost.
        }
    }
}

Dim PrintedConditions::symbol(const std::string& name) {
    if (const auto defined = defined_.find(name); defined != defined_.end()) return defined->second;
    const std::optional<Dim> found = symbols_.find(name);
    if (!found) throw_undecided(too_large_reason);
    return *found;
}

Shape PrintedConditions::shape(const std::string& /*value*/) { throw_undecided("a condition names a value"); }

}  // namespace shapeproof::core
