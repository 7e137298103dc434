#pragma once

#include <string>
#include <unordered_map>

#include "dim/nodes.h"

namespace shapeproof::core {

/// Writes dims and conditions as standard SMT-LIB 2 terms. Symbols and shared parts go to `preamble`.
class SmtWriter {
public:
    std::string of(Dim dim);
    std::string of(Cond condition);
    /// The declarations, ranges and definitions that the terms so far need.
    [[nodiscard]] const std::string& preamble() const { return preamble_; }

    /// A quoted symbol, with `%` and two hex digits for each byte that can't stand in one.
    static std::string quoted(std::string_view text);
    static std::string joined(std::string_view operation, const std::vector<std::string>& operands,
                              std::string_view neutral);

private:
    const std::string& of(const Atom& atom);
    std::string declared(const Atom& symbol);
    std::string defined(std::string_view sort, const std::string& body);

    std::string preamble_;
    std::unordered_map<const void*, std::string> names_;
    std::size_t definitions_ = 0;
};

}  // namespace shapeproof::core
