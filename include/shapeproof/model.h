#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shapeproof/expression.h"

namespace shapeproof {

struct Inference;

namespace core {
class Graph;
}

using AttributeValue = std::variant<std::int64_t, double, std::string, std::vector<std::int64_t>, std::vector<double>,
                                    std::vector<std::string>>;
using Attributes = std::map<std::string, AttributeValue>;

/// A graph, loaded or built. Copies refer to the same graph. It may change while an `Analysis` of it exists, which
/// then analyses what the change reaches. Several threads may share one while none calls a function that is not const.
class Model {
public:
    /// An empty graph to build on.
    Model();
    /// An ONNX model or a Paddle program, told apart by content, or a folder that holds a Paddle program.
    static Model load(const std::string& path);
    /// `name` stands for the file in messages. External data is treated as absent.
    static Model from_bytes(std::string bytes, const std::string& name = "model");

    /// The opset for ops of `domain` that are added from now on. The default is the newest.
    void use_opset(std::string_view domain, int version);
    /// Element types have NumPy's names: `float32`, `int64`, `bool`.
    void add_input(const std::string& name, const Shape& shape, std::string_view type = "float32");
    /// A constant whose contents don't matter.
    void add_weight(const std::string& name, const std::vector<std::int64_t>& shape, std::string_view type = "float32");
    void add_integers(const std::string& name, const std::vector<std::int64_t>& shape,
                      const std::vector<std::int64_t>& elements, std::string_view type = "int64");
    void add_reals(const std::string& name, const std::vector<std::int64_t>& shape, const std::vector<double>& elements,
                   std::string_view type = "float32");
    /// `op` is `Conv`, `com.microsoft::Attention` or `pd_op.reshape`. An empty name omits an optional operand.
    void add_node(std::string_view op, const std::vector<std::string>& inputs, const std::vector<std::string>& outputs,
                  const Attributes& attributes = {}, const std::string& name = {});
    void add_output(const std::string& name);

    struct Node {
        std::string name;
        std::string op;
        std::string source;
        std::vector<std::string> inputs;
        std::vector<std::string> outputs;
    };

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] std::vector<std::string> inputs() const;
    [[nodiscard]] std::vector<std::string> outputs() const;
    /// The top-level nodes, in an order in which they can run.
    [[nodiscard]] std::size_t node_count() const;
    [[nodiscard]] Node node(std::size_t index) const;
    /// The index of the node that gives the value. Absent for an input or a constant.
    [[nodiscard]] std::optional<std::size_t> producer(const std::string& value);
    /// The indices of the nodes that take it as an input, or that have a subgraph in which a node does.
    [[nodiscard]] std::vector<std::size_t> users(const std::string& value);

    // Edits. One that throws `Error` has changed nothing. Where a node gets an input that is computed after it, the
    // nodes that compute it move ahead. Indices shift when nodes come, go or move.

    /// Ahead of the node at `index`.
    void insert_node(std::size_t index, std::string_view op, const std::vector<std::string>& inputs,
                     const std::vector<std::string>& outputs, const Attributes& attributes = {},
                     const std::string& name = {});
    /// The node keeps its name and its results, and none of its attributes.
    void replace_node(std::size_t index, std::string_view op, const std::vector<std::string>& inputs,
                      const Attributes& attributes = {});
    /// Its results must be unused.
    void remove_node(std::size_t index);
    /// Replaces one input, or adds one after the last.
    void set_node_input(std::size_t index, std::size_t input, const std::string& value);
    void set_attribute(std::size_t index, const std::string& name, const AttributeValue& value);
    /// In all nodes but those that `replacement` is computed by. The model's outputs stay as they are.
    void replace_uses(const std::string& value, const std::string& replacement);
    void rename_value(const std::string& value, const std::string& name);
    /// An input or a constant that is unused.
    void remove_value(const std::string& value);
    /// For a constant, or for the only result of a node, which is then removed.
    void set_integers(const std::string& value, const std::vector<std::int64_t>& shape,
                      const std::vector<std::int64_t>& elements, std::string_view type = "int64");
    void set_reals(const std::string& value, const std::vector<std::int64_t>& shape,
                   const std::vector<double>& elements, std::string_view type = "float32");
    void set_input_shape(const std::string& input, const Shape& shape);
    /// A value that is no longer an output loses its annotation.
    void set_outputs(const std::vector<std::string>& values);
    /// Drops the types that the file declares for outputs and intermediate values, which other edits leave alone.
    void remove_annotations();

    class Checkpoint {
        friend class Model;
        std::weak_ptr<const void> model_;
        std::size_t steps_ = 0;
        std::size_t serial_ = 0;
    };
    [[nodiscard]] Checkpoint checkpoint();
    /// Undoes all that was added or edited since. The checkpoint can be used again, and later ones can't.
    void roll_back(const Checkpoint& checkpoint);
    /// A model that changes on its own. Weights are shared, not copied.
    [[nodiscard]] Model clone() const;
    /// As ONNX, whole or not at all. What no edit has touched is copied from the model's file, and a constant from
    /// `add_weight` is zeros. External data is not copied: where the model's folder has it, that of `path` must too.
    void save(const std::string& path) const;

private:
    friend struct core::Access;
    struct State;
    std::shared_ptr<State> state_;
};

/// Writes a loaded ONNX model to `path`, whole or not at all, with the inferred type and shape of each top-level
/// value. External data is not copied: where the model's folder has it, that of `path` must have it too.
/// The call has the inference's time limit to itself, and half a second at least. Past that it throws `Error`.
void write_with_shapes(const Model& model, const Inference& inference, const std::string& path);

struct SupportedOp {
    std::string domain;
    std::string name;
    int since = 0;
};

/// The ops that have a built-in rule, sorted by domain and name.
std::vector<SupportedOp> supported_ops();

}  // namespace shapeproof
