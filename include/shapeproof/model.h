#pragma once

#include <cstdint>
#include <map>
#include <memory>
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

/// A graph, loaded or built. Copies refer to the same graph. It may grow while an `Analysis` of it exists,
/// which then analyses only what is new; analyses on several threads may share one that doesn't grow.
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

private:
    friend struct core::Access;
    struct State;
    std::shared_ptr<State> state_;
};

/// Writes a loaded ONNX model to `path`, whole or not at all, with the inferred type and shape of each top-level
/// value. External data is not copied: where the model's folder has it, that of `path` must have it too.
void write_with_shapes(const Model& model, const Inference& inference, const std::string& path);

struct SupportedOp {
    std::string domain;
    std::string name;
    int since = 0;
};

/// The ops that have a built-in rule, sorted by domain and name.
std::vector<SupportedOp> supported_ops();

}  // namespace shapeproof
