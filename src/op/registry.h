#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "op/traits.h"

namespace shapeproof::core {

class Op;
using Rule = void (*)(Op&);

struct RegisteredOp {
    std::string_view domain;
    std::string_view type;
    int since = 0;
    Rule rule = nullptr;
    OpTraits traits;
};

/// Sets the traits of the ops that were just added: `registry.add(...).pure().looks_up_in(0)`.
class Registration {
public:
    explicit Registration(std::span<RegisteredOp> ops) : ops_(ops) {}

    /// An op that doesn't say so is taken to give other results on each call.
    Registration pure();
    Registration pure_if(bool (*test)(const Node&));
    Registration may_copy();
    Registration steps_in(std::size_t operand);
    Registration looks_up_in(std::size_t operand);
    Registration gate(Gate kind);

private:
    std::span<RegisteredOp> ops_;
};

/// The built-in rules of one dialect. Names must be string literals.
class Registry {
public:
    /// The rule serves from opset `since` until that of a later entry for the same op.
    Registration add(std::string_view domain, std::string_view type, int since, Rule rule);
    Registration add(std::string_view domain, std::initializer_list<std::string_view> types, int since, Rule rule);
    Registration add(std::string_view domain, const std::vector<std::string_view>& types, int since, Rule rule);
    /// A later opset may change any op's meaning, so it gets no rules.
    void set_newest_version(std::string_view domain, int version);

    /// Null if there is none.
    [[nodiscard]] Rule find(const Operator& op) const;
    [[nodiscard]] OpTraits traits_of(const Operator& op) const;
    /// The newest opset that the rules know; 1 for a domain without any.
    [[nodiscard]] int newest_version(std::string_view domain) const;
    [[nodiscard]] const std::vector<RegisteredOp>& entries() const { return entries_; }

private:
    [[nodiscard]] const RegisteredOp* entry_for(const Operator& op) const;

    std::vector<RegisteredOp> entries_;
    std::vector<Operator> newest_;
};

}  // namespace shapeproof::core
