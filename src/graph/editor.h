#pragma once

#include <boost/container/small_vector.hpp>

#include "graph/history.h"
#include "graph/name_map.h"

namespace shapeproof::core {

/// Changes a graph, and keeps its indices and an undo log. Get it from `Graph::edit`.
///
/// Invariant: between calls the graph is valid, and no id changes its meaning unless its making is rolled back. A call
/// that throws `Error` has changed nothing. Names, operands and literals are copied; what they point to, and what
/// attributes point to, must be kept by the graph (see graph/build.h and graph/literals.h).
/// Example: to give one Reshape its own target, `set_operand(reshape, 1, add_constant(unused_name("shape"), literal))`.
class Editor {
public:
    explicit Editor(Graph& graph);
    /// For a copy of the other's graph.
    Editor(Graph& graph, const Editor& other);

    [[nodiscard]] Graph& graph() const { return *graph_; }

    /// A value of the top level; `absent` if there is none.
    [[nodiscard]] ValueId find(std::string_view name) const;
    /// The stem, with a number after it if a value of any block has that name.
    [[nodiscard]] std::string unused_name(std::string_view stem);
    /// The nodes of any block that have it as an operand, once for each use and in no order.
    [[nodiscard]] std::span<const NodeId> users(ValueId value) const {
        return {index_.users[value].data(), index_.users[value].size()};
    }
    /// Whether a block has it as an output.
    [[nodiscard]] bool is_returned(ValueId value) const { return index_.returns[value] > 0; }
    [[nodiscard]] bool is_used(ValueId value) const { return !users(value).empty() || is_returned(value); }
    /// `absent` for a node that was removed.
    [[nodiscard]] BlockId block_of(NodeId node) const { return index_.homes[node]; }
    /// Among the nodes of its block.
    [[nodiscard]] std::size_t place_of(NodeId node) const { return index_.places[node]; }
    /// `absent` for the top level.
    [[nodiscard]] NodeId holder_of(BlockId block) const { return index_.holders[block]; }
    /// The node itself, or the one of that block that holds it at any depth; `absent` if there is neither.
    [[nodiscard]] NodeId ancestor_in(BlockId block, NodeId node) const;
    /// Whether it is in the body of a function, which all its calls share. Such a node can't be edited.
    [[nodiscard]] bool is_in_function(NodeId node) const { return outermost_call(block_of(node)) != absent; }

    // A name must be new to the top level. New constants belong to the top level, so any block can use them.

    ValueId add_input(std::string_view name, const DeclaredType& type);
    ValueId add_constant(std::string_view name, const Literal& literal);

    struct NewNode {
        Operator op;
        std::vector<ValueId> inputs;
        /// An empty name omits a result.
        std::vector<std::string> outputs;
        std::vector<Attribute> attributes;
        std::string name;
        BlockId block = 0;
    };
    /// Puts it just ahead of `before`, in that node's block, or else at the end of `node.block`. Its results are in
    /// `graph.nodes[id].outputs`. Here and below, the nodes that an operand comes from are moved up if need be.
    NodeId add_node(const NewNode& node, NodeId before = absent);

    /// The node keeps its name, its results and its place. It can keep subgraphs among its attributes, but not gain
    /// any.
    void replace_node(NodeId node, const Operator& op, std::span<const ValueId> inputs,
                      std::span<const Attribute> attributes);
    /// An index past the end lengthens the list with omitted operands.
    void set_operand(NodeId node, std::size_t index, ValueId value);
    /// Adds it, or replaces the one of that name.
    void set_attribute(NodeId node, const Attribute& attribute);
    void remove_attribute(NodeId node, std::string_view name);
    void rename_node(NodeId node, std::string_view name);
    /// Its results must be unused, and go with it.
    void remove_node(NodeId node);

    /// In all nodes but those that `replacement` is computed by. What its own block returns stays: see `set_output`.
    void replace_uses(ValueId value, ValueId replacement);
    /// For a constant, or for the only result of a node, which is then removed.
    void set_constant(ValueId value, const Literal& literal);
    /// The type of an input, or the annotation of a result. Null drops an annotation.
    void set_declared(ValueId value, const DeclaredType* type);
    /// All of them, but for those in the bodies of functions.
    void remove_annotations();
    void rename_value(ValueId value, std::string_view name);
    /// An unused constant, or an unused input of the top level.
    void remove_value(ValueId value);

    /// The index after the last one adds an output, at the top level only.
    void set_output(BlockId block, std::size_t index, ValueId value);
    void remove_output(std::size_t index);

    /// For the ops that are added from now on.
    void use_opset(std::string_view domain, int version);
    /// For the whole model, functions included. No node is converted.
    void set_opset(std::string_view domain, int version);
    void set_format_version(Int version);
    [[nodiscard]] const auto& restamped() const { return restamped_; }

    struct Mark {
        std::size_t steps = 0;
        /// Tells the last of them from one that was made at the same place after a rollback.
        std::size_t serial = 0;
    };
    [[nodiscard]] Mark mark() const { return {serials_.size(), serials_.empty() ? 0 : serials_.back()}; }
    /// False once an earlier mark was rolled back to.
    [[nodiscard]] bool can_roll_back(Mark mark) const;
    void roll_back(Mark mark);
    /// Runs `edits`, and undoes them if they throw.
    template <class Edits>
    auto atomically(Edits edits) {
        const Mark start = mark();
        try {
            return edits();
        } catch (...) {
            roll_back(start);
            throw;
        }
    }

    [[nodiscard]] const History& history() const { return history_; }
    /// Every step ever taken, with the undoing of one as a step of its own. Its length is the graph's revision.
    [[nodiscard]] const std::vector<EditStep>& journal() const { return journal_; }

private:
    using List = EditStep::List;

    struct Index {
        NameMap<ValueId> top_names;
        /// How many values of subgraphs have the name.
        NameMap<std::uint32_t> inner_names;
        // By value, by node and by block.
        std::vector<boost::container::small_vector<NodeId, 2>> users;
        std::vector<std::uint32_t> returns;
        std::vector<BlockId> homes;
        std::vector<std::uint32_t> places;
        std::vector<NodeId> holders;
    };

    // The steps, which check nothing.
    ValueId make_value(const Value& value);
    NodeId make_node(const Node& node);
    void change_node(NodeId id, const Node& node);
    void change_value(ValueId id, const Value& value);
    void list(BlockId block, List list, std::size_t place, std::uint32_t id);
    void unlist(BlockId block, List list, std::size_t place);
    void save_stamps();
    void record(const EditStep& step);
    void undo_last();

    // These change the graph and the index, and record nothing.
    void put_node(NodeId id, const Node& node);
    void put_value(ValueId id, const Value& value);
    void put_in(const EditStep& where, std::string_view public_name);
    std::string_view take_out(const EditStep& where);
    void index_name(ValueId id);
    void renumber(BlockId block, std::size_t from);

    ValueId define(std::string_view name, Value value);
    void check_editable(NodeId node) const;
    void check_unused(ValueId value) const;
    void check_value(ValueId value) const;
    [[nodiscard]] NodeId outermost_call(BlockId block) const;
    /// Throws unless the block can name the value.
    void check_visible(ValueId value, BlockId block) const;
    /// The nodes of the value's block, from `first_place` on, that it is computed by, in order.
    [[nodiscard]] std::vector<NodeId> producers_from(ValueId value, std::size_t first_place) const;
    void make_available(ValueId value, NodeId user);
    void set_operands(NodeId node, std::span<const ValueId> operands);
    void rewire_body(BlockId body, ValueId value, ValueId replacement);
    std::span<const Attribute> keep_attributes(std::span<const Attribute> attributes, std::span<const Attribute> old);
    [[nodiscard]] std::vector<Attribute> attributes_but(NodeId node, std::string_view name) const;
    void set_attributes(NodeId node, std::span<const Attribute> attributes);
    void erase_node(NodeId node);
    void erase_block(BlockId block);

    Graph* graph_;
    Index index_;
    History history_;
    std::vector<EditStep> journal_;
    /// For each step of the history, the length of the journal after it.
    std::vector<std::size_t> serials_;
    std::map<std::string, int, std::less<>> restamped_;
    /// The number that `unused_name` last put after each stem.
    std::map<std::string, std::size_t, std::less<>> suffixes_;
};

}  // namespace shapeproof::core
