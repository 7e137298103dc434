#pragma once

#include <map>

#include "analysis/engine.h"
#include "dim/lower.h"
#include "shapeproof/rules.h"

namespace shapeproof::core {

/// A user's rule, from C++ or from a file.
struct CustomRule {
    std::string domain;
    std::string type;
    int since = 1;
    AnyRule apply;

    /// Empty if there is none.
    static AnyRule find(const Rules& rules, const Operator& op);
    /// Throws `Error` for an op without a name, and for a second rule for the same op and opset.
    static void add(Rules& rules, std::string_view op, int since, AnyRule apply);
};

/// What the names in a user's rule stand for at one node. It turns the rule's terms into requirements and outputs.
class Bindings final : public Names {
public:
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
