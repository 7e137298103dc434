#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "shapeproof/results.h"

// Takes printed conditions apart.
namespace shapeproof::report {

/// The operands of nested `and`s, or the expression itself.
std::vector<Expression> conjuncts_of(const Expression& condition);
std::set<std::string> symbols_in(const Expression& expression);
/// With each defined name replaced by its expression. Absent if that is longer than `longest`.
std::optional<std::string> expanded(std::string text, const Definitions& definitions, std::size_t longest);
/// The conditions joined by `and`, in parentheses where they need them.
std::string conjunction_of(const std::vector<std::string>& conditions);
/// The assumptions that are conditions on the input symbols alone.
std::vector<Condition> assumed_of_symbols(const CheckResult& result);

/// Whether a condition on one symbol holds, at each size from the symbol's least up. It stops at the end of the range,
/// after `runs` runs of true sizes, or at a limit on the work.
std::vector<bool> truth_at_first_sizes(const Condition& condition, const Symbol& symbol, std::size_t runs = SIZE_MAX);

}  // namespace shapeproof::report
