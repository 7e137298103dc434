#include "dialects/aten/blocks.h"

#include <algorithm>
#include <array>
#include <boost/json/serialize.hpp>
#include <cmath>

#include "graph/limits.h"
#include "rules/aten/arguments.h"
#include "support/in_context.h"

namespace shapeproof::core::aten {
namespace {

using support::in_quotes;

/// `torch.ops.aten.add.Tensor` is `add.Tensor` of `aten`, and `_operator.add` is `add` of `_operator`.
std::pair<std::string_view, std::string_view> domain_and_type(std::string_view target) {
    constexpr std::string_view ops = "torch.ops.";
    if (target.starts_with(ops)) target.remove_prefix(ops.size());
    const std::size_t dot = target.find('.');
    if (dot == std::string_view::npos || dot == 0 || dot + 1 == target.size())
        throw Error("its target must be NAMESPACE.OP");
    return {target.substr(0, dot), target.substr(dot + 1)};
}

/// The file leaves the arguments of an op with subgraphs unnamed.
std::string unnamed_argument(std::string_view type, std::size_t position, const Json& argument) {
    using Names = std::array<const char*, 4>;
    constexpr Names branch{"pred", "true_branch", "false_branch", "arguments"};
    constexpr Names loop{"condition", "body", "carried", "arguments"};
    constexpr Names map{"body", "mapped", "arguments", "rest"};
    const Names* names = type == "cond" ? &branch : type == "while_loop" ? &loop : type == "map_impl" ? &map : nullptr;
    if (names != nullptr && position < names->size()) return names->at(position);
    return find(argument, "as_graph") != nullptr ? "body" : "argument_" + std::to_string(position);
}

/// JSON has no infinities, so the file has words for them.
double real_of_json(const Json& value) {
    if (value.is_number()) return value.to_number<double>();
    const std::string_view word = as_text(value, "a float");
    if (word != "Infinity" && word != "-Infinity" && word != "NaN") throw Error("a float must be a number");
    return word == "NaN" ? NAN : word == "Infinity" ? INFINITY : -INFINITY;
}

/// The innermost module's path, and the innermost line of code.
std::string source_of(const Json& node) {
    const auto note = [&](std::string_view key) {
        const Json* notes = find(node, "metadata");
        const Json* text = notes != nullptr ? find(*notes, key) : nullptr;
        return text != nullptr && text->is_string() ? as_text(*text, key) : std::string_view();
    };
    std::string_view module = note("nn_module_stack");
    module.remove_prefix(module.rfind(';') + 1);
    module.remove_prefix(module.find(',') + 1);
    std::string source(module.substr(0, module.find(',')));
    constexpr std::string_view frame_start = "File \"";
    constexpr std::string_view before_line = "\", line ";
    std::string_view frame = note("stack_trace");
    const std::size_t start = frame.rfind(frame_start);
    const std::size_t end = frame.find(before_line, start);
    if (end == std::string_view::npos || end < start + frame_start.size()) return source;
    std::string_view file = frame.substr(start + frame_start.size(), end - start - frame_start.size());
    file.remove_prefix(file.find_last_of("/\\") + 1);
    frame.remove_prefix(end + before_line.size());
    const std::string line = std::string(file) + ':' + std::string(frame.substr(0, frame.find_first_of(",\n")));
    return source.empty() ? line : source + " (" + line + ')';
}

}  // namespace

BlockReader::BlockReader(Graph& graph, TypeReader& types, const Json& source, BlockId block, Int depth)
    : graph_(graph), types_(types), source_(source), scope_(graph, block), depth_(depth) {
    if (depth > limits::nesting) throw Error("subgraphs nest past the limit of " + std::to_string(limits::nesting));
}

std::optional<BlockReader::Named> BlockReader::name_in(const Json& argument) {
    const auto [tag, value] = choice_in(argument, "an argument");
    if (tag == "as_tensor") return Named{as_text(member(value, "name"), "a tensor's name")};
    if (tag == "as_custom_obj") return Named{as_text(member(value, "name"), "an object's name"), ElementType::unknown};
    if (tag == "as_optional_tensor") {
        const Json* tensor = find(value, "as_tensor");
        if (tensor != nullptr) return Named{as_text(member(*tensor, "name"), "a tensor's name")};
    }
    const Json* name = tag.starts_with("as_sym_") ? find(value, "as_name") : nullptr;
    if (name == nullptr) return std::nullopt;
    using enum ElementType;
    return Named{as_text(*name, "a number's name"), tag == "as_sym_int" ? i64 : tag == "as_sym_bool" ? boolean : f64};
}

ValueId BlockReader::define(const Named& named) {
    const ValueId value = scope_.define(graph_.keep(named.name));
    if (named.number) {
        numbers_.push_back(value);
        if (named.number != ElementType::unknown) graph_.values[value].declared = types_.number(*named.number);
    } else if (const Json* meta = find(member(source_, "tensor_values"), named.name)) {
        graph_.values[value].declared =
            support::in_context("the value " + in_quotes(named.name), [&] { return types_.tensor(*meta); });
    }
    return value;
}

ValueId BlockReader::define(const Json& argument) {
    const std::optional<Named> named = name_in(argument);
    return named ? define(*named) : absent;
}

ValueId BlockReader::replace(ValueId value, std::string_view suffix) {
    const Value old = graph_.values[value];
    const ValueId replacement = scope_.define(graph_.keep(std::string_view(std::string(old.name).append(suffix))));
    graph_.values[replacement].declared = old.declared;
    if (is_number(value)) numbers_.push_back(replacement);
    scope_.rebind(old.name, replacement);
    return replacement;
}

bool BlockReader::is_number(ValueId value) const { return std::ranges::binary_search(numbers_, value); }

ValueId BlockReader::use(std::string_view name) {
    const std::optional<ValueId> value = scope_.use(name);
    if (!value) throw Error("the value " + in_quotes(name) + " is not defined before it is used");
    return *value;
}

ValueId BlockReader::use(const Json& argument) {
    const std::optional<Named> named = name_in(argument);
    return named ? use(named->name) : absent;
}

void BlockReader::read_nodes() {
    std::size_t position = 0;
    for (const Json& node : as_list(member(source_, "nodes"), "\"nodes\"")) {
        ++position;
        try {
            read_node(node);
        } catch (const Error& error) {
            const Json* target = find(node, "target");
            const bool is_named = target != nullptr && target->is_string();
            throw Error("node " + std::to_string(position) + (is_named ? " " + in_quotes(as_text(*target, {})) : "") +
                        ": " + error.what());
        }
    }
}

void BlockReader::read_node(const Json& node) {
    const auto [domain, type] = domain_and_type(as_text(member(node, "target"), "its target"));
    NodeDraft draft(graph_, domain, type);
    runs_writes_ = false;
    loop_condition_ = nullptr;
    std::size_t position = 0;
    for (const Json& input : as_list(member(node, "inputs"), "its inputs")) {
        const Json& argument = member(input, "arg");
        std::string name(as_text(member(input, "name"), "an argument's name"));
        if (name.empty()) name = unnamed_argument(type, position, argument);
        if (name == operand_labels) name += '_';
        ++position;
        read_argument(draft, name, argument);
    }
    if (runs_writes_) draft.add_integers(writes_arguments, {1});
    if (overwrites_.may_overlap(graph_, type, draft)) draft.add_integers(may_overlap, {1});
    overwrites_.mark(draft);
    const std::vector<ValueId> results = define_results(node);
    const Json* name = find(node, "name");
    std::string_view label = name != nullptr && name->is_string() ? as_text(*name, {}) : std::string_view();
    if (label.empty() && !results.empty() && results[0] != absent) label = graph_.values[results[0]].name;
    draft.finish(scope_.block(), label, source_of(node), results);
    overwrites_.note(graph_, graph_.nodes.back(), draft.labels(), runs_writes_);
}

std::vector<ValueId> BlockReader::define_results(const Json& node) {
    std::vector<ValueId> results;
    for (const Json& output : as_list(member(node, "outputs"), "its outputs")) {
        if (find(output, "as_tensors") == nullptr) results.push_back(define(output));
        for (const Json& item : list_at(output, "as_tensors"))
            results.push_back(define(Named{as_text(member(item, "name"), "a tensor's name")}));
    }
    return results;
}

void BlockReader::add_operand(NodeDraft& draft, const std::string& label, ValueId value) {
    draft.add_operand(value != absent && is_number(value) ? number_mark + label : label, value);
}

void BlockReader::read_argument(NodeDraft& draft, const std::string& name, const Json& argument) {
    if (const ValueId operand = use(argument); operand != absent) return add_operand(draft, name, operand);
    const auto [tag, value] = choice_in(argument, "an argument");
    if (tag == "as_sym_int" || tag == "as_sym_bool" || tag == "as_sym_float") {
        if (choice_in(value, "a number").tag.starts_with("as_sym_")) throw Error("a number must be a name or a value");
        read_argument(draft, name, value);
    } else if (tag == "as_int" || tag == "as_bool" || tag == "as_memory_format" || tag == "as_layout") {
        draft.add_integers(name, {as_integer(value, in_quotes(name))}, tag == "as_bool" ? stated_as_bool : 0);
    } else if (tag == "as_scalar_type") {
        draft.add_integers(name, {static_cast<Int>(element_type_coded(as_integer(value, in_quotes(name))))});
    } else if (tag == "as_float") {
        draft.add_reals(name, {real_of_json(value)});
    } else if (tag == "as_string" || tag == "as_operator") {
        draft.add_text(name, as_text(value, in_quotes(name)));
    } else if (tag == "as_device") {
        draft.add_text(name, as_text(member(value, "type"), "a device's type"));
    } else if (tag == "as_graph") {
        const Json& source = member(value, "graph");
        const BlockId block = read_subgraph(source, name == "body" ? loop_condition_ : nullptr);
        draft.add_attribute(block_attribute(graph_, graph_.keep(std::string_view(name)), block));
        if (name == "condition") loop_condition_ = &source;
    } else if (tag != "as_none" && tag != "as_optional_tensor") {
        read_list(draft, name, tag, value);
    }
}

void BlockReader::read_list(NodeDraft& draft, const std::string& name, std::string_view tag, const Json& items) {
    const bool has_reals = tag == "as_floats" || tag == "as_sym_floats";
    const bool has_integers = tag == "as_ints" || tag == "as_bools" || tag == "as_sym_ints" || tag == "as_sym_bools";
    if (!has_reals && !has_integers && tag != "as_tensors" && tag != "as_optional_tensors") {
        // No rule looks into it, but `compare` must tell two of them apart.
        return draft.add_text(name, boost::json::serialize(items));
    }
    std::vector<Int> integers;
    std::vector<double> reals;
    std::size_t position = 0;
    for (const Json& item : as_list(items, in_quotes(name))) {
        const auto add = [&](ValueId value) { add_operand(draft, name + '.' + std::to_string(position), value); };
        const Json* symbol = find(item, "as_name");
        const Json& constant = item.is_object() && symbol == nullptr && (has_reals || has_integers)
                                   ? choice_in(item, "a number").value
                                   : item;
        if (symbol != nullptr) add(use(as_text(*symbol, "a number's name")));
        if (has_reals) reals.push_back(symbol != nullptr ? 0 : real_of_json(constant));
        if (has_integers) integers.push_back(symbol != nullptr ? 0 : as_integer(constant, in_quotes(name)));
        if (tag == "as_tensors") add(use(as_text(member(item, "name"), "a tensor's name")));
        if (tag == "as_optional_tensors") add(use(item));
        ++position;
    }
    if (has_reals) draft.add_reals(name, reals);
    if (has_integers) draft.add_integers(name, integers);
}

ValueId BlockReader::returned(const Json& argument) {
    const ValueId value = use(argument);
    if (value != absent && (is_number(value) || !overwrites_.is_overwritten(value))) return value;
    if (choice_in(argument, "an output").tag == "as_none") return absent;
    NodeDraft draft(graph_, "aten", "alias.default");
    read_argument(draft, "self", argument);
    overwrites_.mark(draft);
    const std::string name = "returned " + std::to_string(graph_.values.size());
    const ValueId result = scope_.define(graph_.keep(std::string_view(name)));
    draft.finish(scope_.block(), name, {}, {result});
    return result;
}

BlockId BlockReader::read_subgraph(const Json& source, const Json* loop_condition) {
    const BlockId block = add_block(graph_);
    BlockReader inner(graph_, types_, source, block, depth_ + 1);
    std::vector<ValueId> inputs;
    for (const Json& input : list_at(source, "inputs")) {
        const ValueId value = inner.define(input);
        const std::string unused = "input " + std::to_string(inputs.size());
        inputs.push_back(value != absent ? value : inner.scope_.define(graph_.keep(std::string_view(unused))));
    }
    graph_.blocks[block].inputs = inputs;
    inner.overwrites_.share(inputs);
    inner.read_nodes();
    for (const Json& output : list_at(source, "outputs")) {
        const ValueId value = inner.returned(output);
        graph_.blocks[block].outputs.push_back(value);
    }
    runs_writes_ = runs_writes_ || inner.overwrites_.has_written(inputs);
    if (loop_condition != nullptr) inner.append_loop_condition(*loop_condition);
    return block;
}

/// The shared rule for loops takes a body whose first result says whether to go on.
void BlockReader::append_loop_condition(const Json& source) {
    const BlockId block = scope_.block();
    std::vector<ValueId> values = graph_.blocks[block].inputs;
    const std::vector<ValueId> carried = graph_.blocks[block].outputs;
    const std::span<const Json> inputs = list_at(source, "inputs");
    const std::span<const Json> outputs = list_at(source, "outputs");
    if (inputs.size() != values.size() || carried.size() > values.size() || outputs.size() != 1 ||
        std::ranges::count(carried, absent) != 0)
        throw Error("the loop's condition and body don't fit each other");
    std::ranges::copy(carried, values.begin());
    BlockReader condition(graph_, types_, source, block, depth_);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const std::optional<Named> named = name_in(inputs[i]);
        if (!named) continue;
        condition.scope_.alias(named->name, values[i]);
        if (named->number) condition.numbers_.push_back(values[i]);
    }
    std::ranges::sort(condition.numbers_);
    condition.read_nodes();
    const ValueId goes_on = condition.returned(outputs[0]);
    graph_.blocks[block].outputs.insert(graph_.blocks[block].outputs.begin(), goes_on);
}

}  // namespace shapeproof::core::aten
