#include "dialects/paddle/legacy/branch.h"

#include <algorithm>
#include <set>

namespace shapeproof::core::paddle::legacy {
namespace {

VariableId only(std::span<const VariableId> variables) { return variables.size() == 1 ? variables[0] : absent; }

VariableId condition_of(const Operation& op) {
    return op.type == "conditional_block" && op.integer("is_scalar_condition") != 0 ? only(op.input("Cond")) : absent;
}

/// The op's one result, if no other op writes it, and the op reads only `operand`, or nothing if that is `absent`.
VariableId made_from(const Operation& op, VariableId operand, const Program& program) {
    const VariableId result = only(op.output("Out"));
    const bool reads_it =
        operand == absent ? op.inputs.empty() : op.inputs.size() == 1 && only(op.input("X")) == operand;
    return reads_it && result != absent && program.variables[result].writes == 1 ? result : absent;
}

void add_selections(Branch& branch, std::span<const Operation> ops, const Program& program) {
    std::vector<const Operation*> passed;
    std::set<VariableId> selected;
    VariableId mask = absent;
    for (std::size_t next = branch.length; next < ops.size(); ++next) {
        const Operation& op = ops[next];
        const bool is_constant = op.type == "fill_constant" || op.type == "assign_value";
        if (op.type == "cast" && mask == absent) {
            mask = made_from(op, branch.condition, program);
            if (mask == absent) return;
            passed.push_back(&op);
        } else if (is_constant && made_from(op, absent, program) != absent) {
            passed.push_back(&op);
        } else {
            const std::span<const VariableId> choices = op.input("X");
            const VariableId result = only(op.output("Out"));
            if (op.type != "select_input" || mask == absent || only(op.input("Mask")) != mask || result == absent ||
                choices.size() != 2 || selected.contains(choices[0]) || selected.contains(choices[1]))
                return;
            selected.insert(result);
            branch.preparations.insert(branch.preparations.end(), passed.begin(), passed.end());
            passed.clear();
            branch.selections.push_back(&op);
            branch.length = next + 1;
        }
    }
}

}  // namespace

Branch branch_at(std::span<const Operation> ops, const Program& program) {
    Branch branch{.condition = condition_of(ops[0]), .then_scope = ops[0].body};
    if (branch.condition == absent) return branch;
    branch.length = 1;
    const auto keeps_condition = [&](ScopeId scope) {
        return !std::ranges::binary_search(program.scopes[scope].outer_writes, branch.condition);
    };
    if (!keeps_condition(branch.then_scope)) return branch;
    if (ops.size() >= 3 && ops[1].type == "logical_not" && condition_of(ops[2]) != absent &&
        condition_of(ops[2]) == made_from(ops[1], branch.condition, program)) {
        branch.preparations.push_back(&ops[1]);
        branch.else_scope = ops[2].body;
        branch.length = 3;
        if (!keeps_condition(branch.else_scope)) return branch;
    }
    add_selections(branch, ops, program);
    return branch;
}

}  // namespace shapeproof::core::paddle::legacy
