#include "rules/paddle/delegation.h"

#include <string>

#include "rules/paddle/families.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

/// Hands a rule some of a node's operands in another order, and keeps its results.
class Rearranged final : public NodeValues {
public:
    Rearranged(Op& op, const Ints& operands, List<Tensor>& results)
        : op_(&op), operands_(&operands), results_(&results) {}

    const Tensor& input(Int index) override { return op_->input(position(index)); }
    Shape elements(Int index) override { return op_->elements(position(index)); }
    Shape elements_of(const Tensor& tensor) override { return op_->elements_of(tensor); }
    [[nodiscard]] const DeclaredType* declared_output(Int /*index*/) const override { return nullptr; }
    void output(Int index, Tensor&& tensor) override {
        if (index < results_->count()) (*results_)[index] = std::move(tensor);
    }

private:
    [[nodiscard]] Int position(Int index) const { return index < operands_->count() ? (*operands_)[index] : omitted; }

    Op* op_;
    const Ints* operands_;
    List<Tensor>* results_;
};

/// Leaves out a rule's warnings, which the node of that op has given already.
class WithoutWarnings final : public Statements {
public:
    explicit WithoutWarnings(Statements& next) : next_(&next) {}

    void state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) override {
        if (kind != Statement::warning && kind != Statement::accident_warning)
            next_->state(kind, condition, phrase, shown);
    }
    void require_of_contents(const Tensor& tensor, Phrase phrase) override {
        next_->require_of_contents(tensor, phrase);
    }
    void inexact(std::string_view reason, Cond where) override { next_->inexact(reason, where); }
    void take_for_granted(std::string_view what) override { next_->take_for_granted(what); }
    void narrow(Dim symbol, Int greatest, std::string_view reason) override { next_->narrow(symbol, greatest, reason); }

private:
    Statements* next_;
};

Rule rule_of(Op& op, const Operator& callee) {
    const Rule rule = rules().find(callee);
    if (rule == nullptr) op.give_up("the op that it follows has no rule");
    return rule;
}

}  // namespace

void follow(Op& op, std::string_view type) { rule_of(op, {"pd_op", type, 1})(op); }

List<Tensor> results_of(Op& op, std::string_view type, const Ints& operands, Int count, const List<Attribute>& extra) {
    const Operator callee{"pd_op", type, 1};
    // A rule asks a node only which of its operands and results are present.
    List<ValueId> inputs;
    for (const Int position : operands) inputs.push_back(op.has_input(position) ? 0 : absent);
    const List<ValueId> outputs(static_cast<std::size_t>(count), 0);
    List<Attribute> attributes = extra;
    attributes.insert(attributes.end(), op.attributes().begin(), op.attributes().end());
    Node node;
    node.inputs = inputs;
    node.outputs = outputs;
    node.attributes = attributes;
    List<Tensor> results(outputs.size());
    Rearranged values(op, operands, results);
    OpParts parts = op.parts();
    parts.values = &values;
    WithoutWarnings quiet(*parts.statements);
    if (op.type().find("_grad") != std::string_view::npos) parts.statements = &quiet;
    Op delegate(node, callee, parts);
    rule_of(op, callee)(delegate);
    return results;
}

void note_no_cpu_kernel(Op& op) {
    op.take_for_granted("the program runs on a device other than the CPU, because Paddle can't run " +
                        std::string(op.type()) + " in a plain CPU run; only the shape check of that op is followed");
}

Cond has_empty_operand(Op& op) {
    Cond found = false;
    for (Int index = 0; index < op.input_count(); ++index) {
        if (!op.has_input(index)) continue;
        const Tensor& operand = op.input(index);
        if (operand.ranked) found = found || is_empty(operand.dims);
        for (const Tensor& item : operand.items) found = found || is_empty(item.dims);
    }
    return found;
}

}  // namespace shapeproof::core::paddle
