#pragma once

#include <boost/container/small_vector.hpp>

#include "dialects/onnx/schema/tables.h"
#include "engine/load_check.h"

namespace shapeproof::core::onnx::schema {

using Types = boost::container::small_vector<ValueType, 8>;

/// A node with its schema and its operands' types, and the place to report its faults.
struct TypedNode {
    const Graph& graph;
    NodeId id;
    const OpHistory& history;
    const Schema& schema;
    /// The model's, for the op's domain.
    int opset;
    LoadReport& report;
    /// An omitted operand's is not known.
    Types inputs;
    Types outputs;
    bool is_in_subgraph = false;

    [[nodiscard]] const Node& node() const { return graph.nodes[id]; }
    [[nodiscard]] const Operator& op() const { return graph.operators[node().op]; }
    [[nodiscard]] bool has_input(std::size_t index) const;
    [[nodiscard]] bool has_output(std::size_t index) const;
    [[nodiscard]] ValueType input(std::size_t index) const {
        return index < inputs.size() ? inputs[index] : ValueType{};
    }

    /// Null if the node lacks it.
    [[nodiscard]] const Attribute* attribute(std::string_view name) const;
    /// Each of these is empty, or gives the fallback, unless the node has such an attribute of that kind.
    [[nodiscard]] std::span<const Int> integers(std::string_view name) const;
    [[nodiscard]] Int integer(std::string_view name, Int fallback) const;
    [[nodiscard]] double real(std::string_view name, double fallback) const;
    [[nodiscard]] std::span<const std::string_view> texts(std::string_view name) const;
    [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback) const;
    [[nodiscard]] const Literal* literal(std::string_view name) const;
    [[nodiscard]] std::optional<BlockId> block(std::string_view name) const;

    /// Such as `input 1 ("mask")`.
    [[nodiscard]] std::string words_for_input(std::size_t index) const;
    void refuse(RefusalKind kind, std::string message, std::string fix, Remedy remedy = {}) const;
    void doubt(const std::string& cause) const;
    /// For what loads, but fails whenever the node runs. A node in a subgraph may never run, so it is only doubted.
    void refuse_running(RefusalKind kind, std::string message, std::string fix) const;
    void doubt_running(std::string cause) const;

    /// These refuse the node for its attributes. `choices` has words with spaces between them.
    void require(bool holds, std::string_view message) const;
    void require_attribute(std::string_view name) const;
    void require_choice(std::string_view name, std::string_view choices) const;
};

bool has_word(std::string_view words, std::string_view word);
const Attribute* find_attribute(const Node& node, std::string_view name);
/// The runtime may refuse the model for this cause.
LoadFault doubt_about(NodeId node, const std::string& cause);

}  // namespace shapeproof::core::onnx::schema
