#pragma once

#include <map>
#include <string>

#include "dim/syntax/lower.h"
#include "engine/symbol_table.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

/// Reads the conditions of a result back, so that further work starts from their short form. It may throw `Undecided`.
class PrintedConditions final : private NameResolver {
public:
    PrintedConditions(const SymbolTable& symbols, const Definitions& definitions);

    Cond operator()(const std::string& text) { return lower_cond(*parse(text), *this).value; }

private:
    Dim symbol(const std::string& name) override;
    Shape shape(const std::string& value) override;
    Context* context() override { return &symbols_.context(); }

    const SymbolTable& symbols_;
    std::map<std::string, Dim> defined_;
};

}  // namespace shapeproof::core
