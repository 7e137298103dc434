#include "dialects/paddle/legacy/program.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <string>

#include "dialects/paddle/legacy/fields.h"
#include "graph/build.h"
#include "graph/limits.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::paddle::legacy {
namespace {

using support::in_quotes;

/// In the format's order.
enum class AttributeKind : std::uint8_t {
    int32,
    real,
    text,
    int32s,
    reals,
    texts,
    flag,
    flags,
    block,
    int64,
    blocks,
    int64s,
    doubles,
    variable,
    variables,
    one_double,
    scalar,
    scalars,
    other,
};

AttributeKind kind_of(std::string_view attribute) {
    const Int kind = integer_of(attribute, attribute_field::kind);
    return kind >= 0 && kind < static_cast<Int>(AttributeKind::other) ? static_cast<AttributeKind>(kind)
                                                                      : AttributeKind::other;
}

/// Integers become reals if there is a real among them. Nothing for complex numbers.
std::optional<Attribute> scalars_attribute(Graph& graph, const std::vector<std::string_view>& scalars) {
    constexpr Int flag = 1, integer = 2, real = 3;
    std::vector<Int> integers;
    std::vector<double> reals;
    for (const std::string_view scalar : scalars) {
        const Int kind = integer_of(scalar, scalar_field::kind);
        if (kind == real) {
            const std::vector<double> values = doubles_of(scalar, scalar_field::real);
            reals.push_back(values.empty() ? 0 : values.back());
        } else if (kind == flag || kind == integer) {
            integers.push_back(integer_of(scalar, kind == flag ? scalar_field::flag : scalar_field::integer));
            reals.push_back(static_cast<double>(integers.back()));
        } else {
            return std::nullopt;
        }
    }
    return integers.size() == reals.size() ? make_attribute({}, Attribute::Kind::integers, keep_all(graph, integers))
                                           : make_attribute({}, Attribute::Kind::reals, keep_all(graph, reals));
}

/// Without its name. Nothing for a kind that we don't read.
std::optional<Attribute> plain_attribute(Graph& graph, std::string_view bytes) {
    namespace field = attribute_field;
    const auto integers = [&](Field at) {
        return make_attribute({}, Attribute::Kind::integers, keep_all(graph, integers_of(bytes, at)));
    };
    const auto reals = [&](const std::vector<double>& values) {
        return make_attribute({}, Attribute::Kind::reals, keep_all(graph, values));
    };
    const auto texts = [&](Field at) {
        std::vector<std::string_view> values = parts_of(bytes, at);
        for (std::string_view& value : values) value = graph.keep(value);
        return make_attribute({}, Attribute::Kind::strings, keep_all(graph, values));
    };
    switch (kind_of(bytes)) {
        case AttributeKind::int32: return integers(field::int32);
        case AttributeKind::int32s: return integers(field::int32s);
        case AttributeKind::int64: return integers(field::int64);
        case AttributeKind::int64s: return integers(field::int64s);
        case AttributeKind::flag: return integers(field::flag);
        case AttributeKind::flags: return integers(field::flags);
        case AttributeKind::real: return reals(floats_of(bytes, field::real));
        case AttributeKind::reals: return reals(floats_of(bytes, field::reals));
        case AttributeKind::one_double: return reals(doubles_of(bytes, field::one_double));
        case AttributeKind::doubles: return reals(doubles_of(bytes, field::doubles));
        case AttributeKind::text: return texts(field::text);
        case AttributeKind::texts: return texts(field::texts);
        case AttributeKind::scalar: return scalars_attribute(graph, parts_of(bytes, field::scalar));
        case AttributeKind::scalars: return scalars_attribute(graph, parts_of(bytes, field::scalars));
        default: return std::nullopt;
    }
}

const DeclaredType* declared_type(Graph& graph, std::string_view bytes) {
    constexpr Int dense = 7, array = 13;
    const Int kind = integer_of(bytes, type_field::kind);
    if (kind != dense && kind != array) return nullptr;
    const std::string_view tensor =
        part_of(part_of(bytes, kind == dense ? type_field::dense : type_field::array), type_field::tensor);
    DeclaredType type;
    if (!tensor.empty()) type.type = element_type_numbered(integer_of(tensor, type_field::element));
    if (kind == array) return keep_one(graph, DeclaredType{.kind = ValueKind::sequence, .item = keep_one(graph, type)});
    if (tensor.empty()) return nullptr;
    std::vector<DeclaredDim> dims;
    for (const Int size : integers_of(tensor, type_field::dims)) dims.push_back({std::max<Int>(size, -1)});
    check_rank(dims.size());
    type.ranked = true;
    type.dims = keep_all(graph, dims);
    return keep_one(graph, type);
}

/// The innermost frame of a Python traceback that is not Paddle's own.
std::string_view line_of_user(const std::vector<std::string_view>& traceback) {
    for (auto line = traceback.rbegin(); line != traceback.rend(); ++line) {
        const std::string_view text = support::without_leading_blanks(*line);
        const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
        if (text.starts_with("File \"") && !has("/paddle/") && !has("\\paddle\\"))
            return text.substr(0, text.find('\n'));
    }
    return {};
}

std::span<const VariableId> slot_named(const std::vector<Slot>& slots, std::string_view name) {
    const auto found = std::ranges::find(slots, name, &Slot::name);
    return found != slots.end() ? std::span<const VariableId>(found->variables) : std::span<const VariableId>();
}

class Parser {
public:
    Parser(std::string_view bytes, Graph& graph)
        : graph_(graph), blocks_(parts_of(bytes, program_field::block)), used_(blocks_.size()) {}

    Program run() {
        parse_scope(0);
        return std::move(program_);
    }

private:
    using Names = boost::unordered_flat_map<std::string_view, VariableId, std::hash<std::string_view>>;

    ScopeId parse_scope(Int index) {
        const std::string place = "block " + std::to_string(index);
        if (index < 0 || index >= std::ssize(blocks_)) throw Error("the file has no " + place);
        if (used_[static_cast<std::size_t>(index)]++ != 0) throw Error(place + " is used twice");
        if (std::ssize(open_) > limits::nesting) {
            throw Error("blocks nest past the limit of " + std::to_string(limits::nesting));
        }
        const std::string_view bytes = blocks_[static_cast<std::size_t>(index)];
        const auto id = static_cast<ScopeId>(program_.scopes.size());
        program_.scopes.emplace_back();
        open_.emplace_back();
        for (const std::string_view variable : parts_of(bytes, block_field::variable)) declare(variable, id);
        std::vector<Operation> ops;
        for (const std::string_view op : parts_of(bytes, block_field::op)) {
            try {
                ops.push_back(parse_op(op));
            } catch (const Error& error) {
                throw Error("op " + std::to_string(ops.size() + 1) + " " + in_quotes(part_of(op, op_field::type)) +
                            ": " + error.what());
            }
        }
        open_.pop_back();
        program_.scopes[id].outer_writes = outer_writes(ops, id);
        program_.scopes[id].ops = std::move(ops);
        return id;
    }

    [[nodiscard]] std::vector<VariableId> outer_writes(const std::vector<Operation>& ops, ScopeId scope) const {
        std::vector<VariableId> writes;
        const auto add = [&](const std::vector<VariableId>& variables) {
            std::ranges::copy_if(variables, std::back_inserter(writes),
                                 [&](VariableId variable) { return program_.variables[variable].scope != scope; });
        };
        for (const Operation& op : ops) {
            for (const Slot& slot : op.outputs) add(slot.variables);
            if (op.body != absent) add(program_.scopes[op.body].outer_writes);
        }
        std::ranges::sort(writes);
        writes.erase(std::unique(writes.begin(), writes.end()), writes.end());
        return writes;
    }

    VariableId add_variable(Variable variable, Names& names) {
        variable.name = graph_.keep(variable.name);
        const auto [entry, is_new] = names.emplace(variable.name, static_cast<VariableId>(program_.variables.size()));
        if (is_new) {
            program_.scopes[variable.scope].variables.push_back(entry->second);
            program_.variables.push_back(variable);
        }
        return entry->second;
    }

    void declare(std::string_view bytes, ScopeId scope) {
        // What is persistable lives at the top level, wherever it is declared.
        const bool persistable = integer_of(bytes, variable_field::persistable) != 0;
        add_variable({.name = part_of(bytes, variable_field::name),
                      .scope = persistable ? 0 : scope,
                      .type = declared_type(graph_, part_of(bytes, variable_field::type)),
                      .persistable = persistable,
                      .is_fed = integer_of(bytes, variable_field::is_fed) != 0},
                     persistable ? open_.front() : open_.back());
    }

    VariableId resolve(std::string_view name) {
        for (auto names = open_.rbegin(); names != open_.rend(); ++names) {
            if (const auto found = names->find(name); found != names->end()) return found->second;
        }
        return add_variable({.name = name}, open_.front());
    }

    void add_slot(std::vector<Slot>& slots, std::string_view name, const std::vector<std::string_view>& variables) {
        Slot slot;
        for (const std::string_view variable : variables) {
            if (!variable.empty() && variable != "@EMPTY@") slot.variables.push_back(resolve(variable));
        }
        if (slot.variables.empty()) return;
        slot.name = graph_.keep(name);
        slots.push_back(std::move(slot));
    }

    Operation parse_op(std::string_view bytes) {
        Operation op{.type = graph_.keep(part_of(bytes, op_field::type))};
        if (op.type.empty()) throw Error("it has no type");
        // These also list what their block reads and writes, which the block itself tells better.
        const bool is_control_flow = op.type == "while" || op.type == "conditional_block";
        for (const Field side : {op_field::input, op_field::output}) {
            for (const std::string_view slot : parts_of(bytes, side)) {
                const std::string_view name = part_of(slot, op_field::slot_name);
                if (is_control_flow && !name.starts_with("Cond")) continue;
                add_slot(side == op_field::input ? op.inputs : op.outputs, name,
                         parts_of(slot, op_field::slot_variable));
            }
        }
        if (op.type == "write_to_array" && !op.outputs.empty()) op.inputs.push_back({"Array", op.outputs[0].variables});
        for (const std::string_view attribute : parts_of(bytes, op_field::attribute)) add_attribute(op, attribute);
        if (is_control_flow && op.body == absent) throw Error("it has no block");
        for (const Slot& slot : op.inputs) {
            for (const VariableId variable : slot.variables) ++program_.variables[variable].reads;
        }
        for (const Slot& slot : op.outputs) {
            for (const VariableId variable : slot.variables) ++program_.variables[variable].writes;
        }
        return op;
    }

    void add_attribute(Operation& op, std::string_view bytes) {
        const std::string_view name = part_of(bytes, attribute_field::name);
        const AttributeKind kind = kind_of(bytes);
        if (name == "op_callstack") op.source = graph_.keep(line_of_user(parts_of(bytes, attribute_field::texts)));
        if (name.starts_with("op_")) return;  // the exporter's bookkeeping
        if (kind == AttributeKind::block && op.body == absent) {
            op.body = parse_scope(integer_of(bytes, attribute_field::block));
        } else if (kind == AttributeKind::variable || kind == AttributeKind::variables) {
            const Field field =
                kind == AttributeKind::variable ? attribute_field::variable : attribute_field::variables;
            add_slot(op.inputs, "@" + std::string(name), parts_of(bytes, field));
        } else if (std::optional<Attribute> attribute = plain_attribute(graph_, bytes)) {
            attribute->name = graph_.keep(name);
            op.attributes.push_back(*attribute);
        } else {
            op.has_unread_attribute = true;
        }
    }

    Graph& graph_;
    std::vector<std::string_view> blocks_;
    std::vector<int> used_;
    std::vector<Names> open_;
    Program program_;
};

}  // namespace

std::span<const VariableId> Operation::input(std::string_view name) const { return slot_named(inputs, name); }
std::span<const VariableId> Operation::output(std::string_view name) const { return slot_named(outputs, name); }

const Attribute* Operation::attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found != attributes.end() ? &*found : nullptr;
}

Int Operation::integer(std::string_view name, Int fallback) const {
    const Attribute* found = attribute(name);
    const bool is_integer = found != nullptr && found->kind == Attribute::Kind::integers && found->count == 1;
    return is_integer ? found->as<Int>()[0] : fallback;
}

Program parse_program(std::string_view bytes, Graph& graph) {
    try {
        return Parser(bytes, graph).run();
    } catch (const protozero::end_of_buffer_exception&) {
        throw Error("the Paddle program is cut short or corrupt: a field runs past the end of its message");
    } catch (const protozero::exception&) {
        throw Error("the Paddle program is corrupt: a field is not valid protobuf");
    }
}

ElementType element_type_numbered(Int number) {
    using enum ElementType;
    constexpr std::array<std::pair<Int, ElementType>, 16> types{{{0, boolean},
                                                                 {1, i16},
                                                                 {2, i32},
                                                                 {3, i64},
                                                                 {4, f16},
                                                                 {5, f32},
                                                                 {6, f64},
                                                                 {20, u8},
                                                                 {21, i8},
                                                                 {22, bf16},
                                                                 {23, c64},
                                                                 {24, c128},
                                                                 {32, f8e4m3fn},
                                                                 {33, f8e5m2},
                                                                 {37, u32},
                                                                 {38, u64}}};
    for (const auto& [known, type] : types) {
        if (known == number) return type;
    }
    return unknown;
}

}  // namespace shapeproof::core::paddle::legacy
