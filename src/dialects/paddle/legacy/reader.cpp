#include "dialects/paddle/legacy/reader.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "dialects/paddle/legacy/branch.h"
#include "dialects/paddle/legacy/graph_builder.h"
#include "dialects/paddle/legacy/mapped_op.h"
#include "graph/build.h"
#include "shapeproof/error.h"

namespace shapeproof::core::paddle::legacy {
namespace {

using Variables = std::vector<VariableId>;

class Reader {
public:
    Reader(const Program& program, Graph& graph) : program_(program), graph_(graph), builder_(program, graph) {}

    void run() {
        const std::vector<const Operation*> feeds = by_column("feed");
        for (const Operation* feed : feeds) builder_.feed(only(feed->output("Out"), *feed));
        // A program that was not saved for inference marks its inputs instead.
        for (const VariableId id : program_.scopes[0].variables) {
            const Variable& variable = program_.variables[id];
            if (feeds.empty() && variable.is_fed && variable.writes == 0) builder_.feed(id);
        }
        read_scope(0);
        for (const Operation* fetch : by_column("fetch")) {
            const VariableId variable = only(fetch->input("X"), *fetch);
            graph_.blocks[0].outputs.push_back(fetched_.at(fetch));
            graph_.output_names.push_back(program_.variables[variable].name);
        }
        builder_.finish();
    }

private:
    static VariableId only(std::span<const VariableId> variables, const Operation& op) {
        if (variables.size() != 1) throw Error("a " + std::string(op.type) + " op must name one variable");
        return variables[0];
    }

    [[nodiscard]] std::vector<const Operation*> by_column(std::string_view type) const {
        std::vector<const Operation*> ops;
        for (const Operation& op : program_.scopes[0].ops) {
            if (op.type == type) ops.push_back(&op);
        }
        std::ranges::stable_sort(ops, {}, [](const Operation* op) { return op->integer("col"); });
        return ops;
    }

    void read_scope(ScopeId id) {
        const Scope& scope = program_.scopes[id];
        for (const VariableId variable : scope.variables) {
            if (program_.variables[variable].is_array()) create_array(variable);
        }
        for (std::span<const Operation> ops = scope.ops; !ops.empty();) {
            const Operation& op = ops[0];
            const Branch branch = branch_at(ops, program_);
            if (branch.length != 0) {
                read_branch(branch, op);
            } else if (op.type == "while") {
                read_loop(op);
            } else if (id == 0 && op.type == "fetch") {
                fetched_[&op] = builder_.read(only(op.input("X"), op));
            } else if (id != 0 || op.type != "feed") {
                read_op(op);
            }
            ops = ops.subspan(std::max<std::size_t>(branch.length, 1));
        }
    }

    Attribute dtype_attribute(ElementType type) {
        return make_attribute("dtype", Attribute::Kind::strings, std::span(keep_one(graph_, name_of(type)), 1));
    }

    void create_array(VariableId variable) {
        builder_.add_node({.type = "create_array",
                           .outputs = {builder_.write(variable)},
                           .attributes = {dtype_attribute(program_.variables[variable].type->item->type)}});
    }

    std::vector<ValueId> read_all(std::span<const VariableId> variables) {
        std::vector<ValueId> values;
        for (const VariableId variable : variables) values.push_back(builder_.read(variable));
        return values;
    }

    std::vector<ValueId> write_all(std::span<const VariableId> variables) {
        std::vector<ValueId> values;
        for (const VariableId variable : variables) values.push_back(builder_.write(variable));
        return values;
    }

    ValueId read_operand(const Operand& operand) {
        if (operand.variables.empty()) return absent;
        std::vector<ValueId> items = read_all(operand.variables);
        if (!operand.is_list) return items[0];
        const ValueId list = builder_.new_list(operand.variables[0]);
        builder_.add_node({"builtin", "combine", std::move(items), {list}});
        return list;
    }

    void read_op(const Operation& op) {
        const std::optional<MappedOp> mapped = map_op(op, program_, graph_);
        if (!mapped) return read_unmapped(op);
        GraphBuilder::Draft node{.type = mapped->type, .attributes = mapped->attributes, .origin = &op};
        for (const Operand& input : mapped->inputs) node.inputs.push_back(read_operand(input));
        for (const auto& [variables, is_list] : mapped->outputs) {
            node.outputs.push_back(variables.empty() ? absent
                                   : is_list         ? builder_.new_list(variables[0])
                                                     : builder_.write(variables[0]));
        }
        builder_.add_node(node);
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            const Operand& output = mapped->outputs[i];
            if (output.is_list) builder_.add_node({"builtin", "split", {node.outputs[i]}, write_all(output.variables)});
        }
    }

    /// Its operands and results are in the file's order, which is that of their slots' names.
    void read_unmapped(const Operation& op) {
        Variables inputs;
        Variables outputs;
        for (const Slot& slot : op.inputs) inputs.insert(inputs.end(), slot.variables.begin(), slot.variables.end());
        for (const Slot& slot : op.outputs) outputs.insert(outputs.end(), slot.variables.begin(), slot.variables.end());
        if (op.body != absent) {
            const Variables& inside = program_.scopes[op.body].outer_writes;
            outputs.insert(outputs.end(), inside.begin(), inside.end());
        }
        builder_.add_node({own_domain, op.type, read_all(inputs), write_all(outputs), op.attributes, &op});
    }

    std::vector<ValueId> held_by(const Variables& variables) {
        std::vector<ValueId> values;
        for (const VariableId variable : variables) values.push_back(builder_.held(variable));
        return values;
    }

    /// A block that takes `arguments`, runs the scope if there is one, and yields `results`. It changes no variable.
    Attribute read_block(std::string_view name, ScopeId scope, const Variables& arguments, const Variables& results) {
        const Variables changed = scope != absent ? program_.scopes[scope].outer_writes : Variables();
        const std::vector<ValueId> before = held_by(changed);
        const BlockId block = add_block(graph_);
        const BlockId outer = std::exchange(builder_.block, block);
        graph_.blocks[block].inputs = write_all(arguments);
        if (scope != absent) read_scope(scope);
        graph_.blocks[block].outputs = read_all(results);
        builder_.block = outer;
        for (std::size_t i = 0; i < changed.size(); ++i) builder_.restore(changed[i], before[i]);
        return block_attribute(graph_, name, block);
    }

    void read_branch(const Branch& branch, const Operation& origin) {
        const ValueId condition = builder_.read(branch.condition);
        for (const Operation* op : branch.preparations) read_op(*op);
        std::map<VariableId, std::size_t> other_reads;
        for (const ScopeId scope : {branch.then_scope, branch.else_scope}) {
            if (scope == absent) continue;
            for (const VariableId id : program_.scopes[scope].outer_writes)
                other_reads[id] = program_.variables[id].reads;
        }
        for (const Operation* selection : branch.selections) {
            for (const VariableId choice : selection->input("X")) {
                if (const auto found = other_reads.find(choice); found != other_reads.end()) --found->second;
            }
        }
        Variables results;
        for (const auto& [variable, reads] : other_reads) {
            if (reads != 0) results.push_back(variable);
        }
        Variables if_true = results;
        Variables if_false = results;
        for (const Operation* selection : branch.selections) {
            if_false.push_back(selection->input("X")[0]);
            if_true.push_back(selection->input("X")[1]);
            results.push_back(selection->output("Out")[0]);
        }
        const std::vector<Attribute> blocks{read_block("then", branch.then_scope, {}, if_true),
                                            read_block("else", branch.else_scope, {}, if_false)};
        builder_.add_node({"pd_op", "if", {condition}, write_all(results), blocks, &origin});
    }

    void read_loop(const Operation& op) {
        const VariableId condition = only(op.input("Condition"), op);
        Variables carried = program_.scopes[op.body].outer_writes;
        std::erase_if(carried, [&](VariableId variable) { return program_.variables[variable].reads == 0; });
        Variables results{condition};
        results.insert(results.end(), carried.begin(), carried.end());
        const std::vector<ValueId> inputs = read_all(results);
        const Attribute body = read_block("body", op.body, carried, results);
        builder_.add_node({"pd_op", "while", inputs, write_all(carried), {body}, &op});
    }

    const Program& program_;
    Graph& graph_;
    GraphBuilder builder_;
    std::map<const Operation*, ValueId> fetched_;
};

}  // namespace

bool is_program(std::string_view opening) {
    // The first block has the index 0 and the parent -1.
    using namespace std::string_view_literals;
    constexpr std::size_t length = 12;
    return opening.starts_with('\n') &&
           opening.substr(0, length).find("\x08\x00\x10\xff\xff\xff"sv) != std::string::npos;
}

void read_program(std::string_view bytes, Graph& graph) {
    const Program program = parse_program(bytes, graph);
    Reader(program, graph).run();
}

}  // namespace shapeproof::core::paddle::legacy
