#pragma once

#include "dialects/aten/overwrites.h"
#include "dialects/aten/types.h"
#include "graph/scope.h"

namespace shapeproof::core::aten {

/// Reads the nodes of one of the file's graphs into a block. A subgraph sees no outer names.
class BlockReader {
public:
    /// `source` must outlive this.
    BlockReader(Graph& graph, TypeReader& types, const Json& source, BlockId block, Int depth = 0);

    /// Makes the value that an argument such as `{"as_tensor": ...}` names, with its declared type.
    /// Gives `absent` for a constant.
    ValueId define(const Json& argument);
    /// Makes a value that takes the place of `value` from now on.
    ValueId replace(ValueId value, std::string_view suffix);
    /// The value that an argument names, or `absent` for a constant.
    ValueId use(const Json& argument);

    void read_nodes();

private:
    struct Named {
        std::string_view name;
        /// Absent for a tensor.
        std::optional<ElementType> number;
    };

    static std::optional<Named> name_in(const Json& argument);
    ValueId define(const Named& named);
    ValueId use(std::string_view name);
    [[nodiscard]] bool is_number(ValueId value) const;

    void read_node(const Json& node);
    void read_argument(NodeDraft& draft, const std::string& name, const Json& argument);
    void read_list(NodeDraft& draft, const std::string& name, std::string_view tag, const Json& items);
    void add_operand(NodeDraft& draft, const std::string& label, ValueId value);
    std::vector<ValueId> define_results(const Json& node);

    /// The value that a subgraph returns, which may take a node of its own.
    ValueId returned(const Json& argument);
    BlockId read_subgraph(const Json& source, const Json* loop_condition);
    void append_loop_condition(const Json& source);

    Graph& graph_;
    TypeReader& types_;
    const Json& source_;
    Scope scope_;
    Int depth_;
    Overwrites overwrites_;
    std::vector<ValueId> numbers_;
    /// Of the node at hand: a subgraph writes to its inputs, and a loop's condition waits for the body.
    bool runs_writes_ = false;
    const Json* loop_condition_ = nullptr;
};

}  // namespace shapeproof::core::aten
