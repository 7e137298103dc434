#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace shapeproof::core {

class Op;
using Rule = void (*)(Op&);

/// The built-in rules. Names must be string literals.
class Registry {
public:
    struct Entry {
        std::string_view domain;
        std::string_view type;
        int since = 0;
        Rule rule = nullptr;
    };

    /// The rule serves from opset `since` until that of a later entry for the same op.
    void add(std::string_view domain, std::string_view type, int since, Rule rule);
    void add(std::string_view domain, std::initializer_list<std::string_view> types, int since, Rule rule);
    /// A later opset may change any op's meaning, so it gets no rules.
    void set_newest_version(std::string_view domain, int version);

    /// Null if there is none.
    [[nodiscard]] Rule find(const Operator& op) const;
    /// The newest opset that the rules know; 1 for a domain without any.
    [[nodiscard]] int newest_version(std::string_view domain) const;
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
    std::vector<Operator> newest_;
};

}  // namespace shapeproof::core
