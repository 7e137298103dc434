#include "dialects/paddle/reader.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "dialects/paddle/in_place.h"
#include "dialects/paddle/tagged.h"
#include "dialects/paddle/weights.h"
#include "graph/build.h"
#include "graph/limits.h"
#include "shapeproof/error.h"
#include "support/json_input.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

using namespace paddle_format;
using support::in_quotes;

/// `1.conv2d` is pd_op's conv2d. A dialect without a number keeps its name.
Operator operator_tagged(std::string_view tag) {
    constexpr std::array<std::string_view, 5> dialects{"builtin", "pd_op", "cf", "custom_op", "pd_dist"};
    if (tag == "p") return {"builtin", "parameter", 1};
    const std::size_t dot = tag.find('.');
    if (dot == std::string_view::npos || dot == 0 || dot + 1 == tag.size()) throw Error("its name must be DIALECT.OP");
    const auto number = static_cast<std::size_t>(tag[0] - '0');
    return {dot == 1 && number < dialects.size() ? dialects.at(number) : tag.substr(0, dot), tag.substr(dot + 1), 1};
}

bool is(const Operator& op, std::string_view domain, std::string_view type) {
    return op.domain == domain && op.type == type;
}

/// The data of a named attribute, or null.
const Json* attribute_data(const Json& op, std::string_view name) {
    for (const Json& attribute : list_at(op, "A")) {
        if (as_text(member(attribute, "N"), "an attribute's name") == name) return find(member(attribute, "AT"), "D");
    }
    return nullptr;
}

class ProgramReader {
public:
    explicit ProgramReader(Graph& graph) : graph_(&graph) {}

    void read(const Json& program) {
        const std::span<const Json> regions = list_at(program, "regions");
        if (regions.size() != 1 || list_at(regions[0], "blocks").size() != 1) {
            throw Error("a program must have one region with one block");
        }
        read_region(regions[0], 0);
        std::stable_sort(fetches_.begin(), fetches_.end(), [](auto& a, auto& b) { return a.column < b.column; });
        for (const Fetch& fetch : fetches_) {
            graph_->blocks[0].outputs.push_back(fetch.value);
            graph_->output_names.push_back(fetch.name);
        }
    }

private:
    struct Fetch {
        Int column = 0;
        ValueId value = absent;
        std::string_view name;
    };

    void read_region(const Json& region, BlockId block) {
        if (std::ssize(open_blocks_) > limits::nesting) {
            throw Error("regions nest past the limit of " + std::to_string(limits::nesting));
        }
        const std::span<const Json> blocks = list_at(region, "blocks");
        if (blocks.empty()) return;
        if (blocks.size() > 1) throw Error("a region must have one block");
        open_blocks_.push_back(block);
        for (const Json& argument : list_at(blocks[0], "args")) {
            const ValueId value = define(argument, "#", block, absent);
            if (value == absent) throw Error("a block's argument can't have the id 0");
            if (block == 0) graph_->input_names.push_back(graph_->values[value].name);
            graph_->blocks[block].inputs.push_back(value);
        }
        std::size_t position = 0;
        for (const Json& op : as_list(member(blocks[0], "ops"), "\"ops\"")) read_placed_op(op, ++position, block);
        open_blocks_.pop_back();
    }

    void read_placed_op(const Json& op, std::size_t position, BlockId block) {
        std::string_view tag;
        try {
            tag = as_text(member(op, "#"), "its name");
            read_op(op, operator_tagged(tag), block);
        } catch (const Error& error) {
            const std::string named = tag.empty() ? "" : " " + in_quotes(tag);
            throw Error("op " + std::to_string(position) + named + ": " + error.what());
        }
    }

    void read_op(const Json& op, const Operator& callee, BlockId block) {
        if (is(callee, "builtin", "parameter")) {
            read_parameter(op);
        } else if (is(callee, "pd_op", "data") || is(callee, "pd_op", "feed")) {
            read_input(op);
        } else if (is(callee, "cf", "yield")) {
            graph_->blocks[block].outputs = operands_of(op);
            if (block == 0) throw Error("it must be inside a region of another op");
            if (std::ranges::count(graph_->blocks[block].outputs, absent) != 0) throw Error("it yields a null value");
        } else {
            read_node(op, callee, block);
            if (block == 0 && is(callee, "pd_op", "fetch")) add_fetch(op, graph_->nodes.back());
        }
    }

    /// The one result of an op that stands for a value of the top level.
    ValueId define_source(const Json& op) {
        const Json& results = member(op, "O");
        if (results.is_array() && results.get_array().size() != 1) throw Error("it must have one result");
        const ValueId value = define(results.is_array() ? results.get_array()[0] : results, "%", 0, absent);
        if (value == absent || graph_->values[value].declared == nullptr) throw Error("its result must have a type");
        return value;
    }

    void read_parameter(const Json& op) {
        const ValueId id = define_source(op);
        graph_->values[id].constant = paddle::stored_tensor(*graph_, *graph_->values[id].declared);
    }

    void read_input(const Json& op) {
        const ValueId value = define_source(op);
        const std::string_view name = public_name(op, value);
        if (!input_names_.insert(name).second) throw Error("the input " + in_quotes(name) + " is defined twice");
        graph_->blocks[0].inputs.push_back(value);
        graph_->input_names.push_back(name);
    }

    void add_fetch(const Json& op, const Node& node) {
        if (node.outputs.size() != 1 || node.outputs[0] == absent) throw Error("it must have one result");
        const Json* column = attribute_data(op, "col");
        fetches_.push_back({column != nullptr ? as_integer(*column, "\"col\"") : 0, node.outputs[0],
                            public_name(op, node.outputs[0])});
    }

    std::string_view public_name(const Json& op, ValueId value) {
        const Json* name = attribute_data(op, "name");
        const std::string_view text = name != nullptr ? as_text(*name, "\"name\"") : "";
        return text.empty() ? graph_->values[value].name : graph_->keep(text);
    }

    void read_node(const Json& op, const Operator& callee, BlockId block) {
        Node node{.op = graph_->operator_index({callee.domain, callee.type, callee.version, graph_->dialect}),
                  .inputs = keep_all(*graph_, operands_of(op))};
        std::vector<Attribute> attributes;
        for (const Json& attribute : list_at(op, "A")) add_attribute(attribute, node, attributes);
        add_regions(op, callee, attributes);
        node.attributes = keep_all(*graph_, attributes);

        const auto id = static_cast<NodeId>(graph_->nodes.size());
        std::vector<ValueId> results;
        for (const Json& result : list_at(op, "O")) results.push_back(define(result, "%", block, id));
        node.outputs = keep_all(*graph_, results);
        graph_->nodes.push_back(node);
        graph_->nodes[id].name = graph_->keep(std::string_view(graph_->label(id)));
        graph_->blocks[block].nodes.push_back(id);
    }

    void add_attribute(const Json& named, Node& node, std::vector<Attribute>& attributes) {
        const std::string_view name = as_text(member(named, "N"), "an attribute's name");
        try {
            const std::optional<Attribute> attribute = read_attribute(*graph_, name, member(named, "AT"));
            if (!attribute) return;
            if (name == "struct_name" && attribute->kind == Attribute::Kind::strings) {
                node.source = attribute->as<std::string_view>()[0];
            } else {
                attributes.push_back(*attribute);
            }
        } catch (const Error& error) {
            throw Error("attribute " + in_quotes(name) + ": " + error.what());
        }
    }

    void add_regions(const Json& op, const Operator& callee, std::vector<Attribute>& attributes) {
        const std::span<const Json> regions = list_at(op, "regions");
        const bool branches = is(callee, "pd_op", "if");
        if (branches && regions.size() != 2) throw Error("it must have two regions");
        if (is(callee, "pd_op", "while") && regions.size() != 1) throw Error("it must have one region");
        for (const Json& region : regions) {
            const BlockId block = add_block(*graph_);
            read_region(region, block);
            const std::string_view branch = &region == regions.data() ? "then" : "else";
            attributes.push_back(block_attribute(*graph_, branches ? branch : "body", block));
        }
    }

    std::vector<ValueId> operands_of(const Json& op) {
        std::vector<ValueId> operands;
        for (const Json& operand : list_at(op, "I")) {
            const Int id = as_integer(member(operand, "%"), "an operand's id");
            const auto found = values_.find(id);
            if (id != 0 && (found == values_.end() || !is_visible(found->second))) {
                throw Error("its operand %" + std::to_string(id) + " is not defined before it");
            }
            operands.push_back(id == 0 ? absent : found->second);
        }
        return operands;
    }

    [[nodiscard]] bool is_visible(ValueId value) const {
        return std::ranges::find(open_blocks_, graph_->values[value].block) != open_blocks_.end();
    }

    ValueId define(const Json& entry, std::string_view id_key, BlockId block, NodeId producer) {
        const Int id = as_integer(member(entry, id_key), "a value's id");
        if (id == 0) return absent;
        const std::string name = "%" + std::to_string(id);
        const auto value = static_cast<ValueId>(graph_->values.size());
        if (!values_.emplace(id, value).second) throw Error("the value " + name + " is defined twice");
        graph_->values.push_back({.name = graph_->keep(std::string_view(name)),
                                  .producer = producer,
                                  .block = block,
                                  .declared = read_type(*graph_, member(entry, "TT"))});
        return value;
    }

    Graph* graph_;
    boost::unordered_flat_map<Int, ValueId> values_;
    std::vector<BlockId> open_blocks_;
    std::set<std::string_view> input_names_;
    std::vector<Fetch> fetches_;
};

}  // namespace

void read_paddle(std::string_view text, Graph& graph) {
    // A region is 6 levels of JSON; the rest is the frame of the file and an op's types.
    const Json file = parse_json(text, (6 * limits::nesting) + 24,
                                 "regions nest past the limit of " + std::to_string(limits::nesting));
    const Json* header = find(file, "base_code");
    const Json* magic = header != nullptr ? find(*header, "magic") : nullptr;
    if (magic == nullptr || *magic != "pir") {
        throw Error(R"(this is JSON, but not a Paddle program: it has no "base_code" with the magic "pir")");
    }
    ProgramReader(graph).read(member(file, "program"));
    follow_overwritten_values(graph);
}

}  // namespace shapeproof::core
