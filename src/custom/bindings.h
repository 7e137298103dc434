#pragma once

#include <map>
#include <string>

#include "dim/syntax/lower.h"
#include "op/op.h"

namespace shapeproof::core {

/// What the names in a user's rule stand for at one node. It turns the rule's terms into requirements and outputs.
class Bindings final : public NameResolver {
public:
    /// Of the dims in one message.
    static constexpr std::size_t most_shown = 8;

    explicit Bindings(Op& op) : op_(op) {}

    /// False, with nothing changed, if the name stands for something already.
    bool bind(const std::string& name, Dim dim) { return dims_.try_emplace(name, dim).second; }
    void name_input(const std::string& name, Int index) { inputs_[name] = index; }
    Dim symbol(const std::string& name) override;
    Shape shape(const std::string& value) override;

    /// Requires that it divides by no zero.
    Dim value(const Term& term);
    /// Each `{}` in the message stands for the next of `shown`.
    void require(const Term& condition, const std::string& message, const Shape& shown);
    void require(Cond condition, const std::string& message, Shape shown);
    Dim data_dependent(const Term& least, const Term& greatest);
    /// An unknown type stands for that of input 0.
    void output(Int index, const Shape& dims, ElementType type);

private:
    template <class Lower>
    auto lowered(const Term& term, Lower lower);

    Op& op_;
    std::map<std::string, Dim> dims_;
    std::map<std::string, Int> inputs_;
};

}  // namespace shapeproof::core
