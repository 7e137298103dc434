#pragma once

#include "engine/node_part.h"

namespace shapeproof::core {

class NodeOperands final : public NodeValues, private NodePart {
public:
    explicit NodeOperands(const NodePart& part) : NodePart(part) {}

    const Tensor& input(Int index) override;
    Shape elements(Int index) override;
    Shape elements_of(const Tensor& tensor) override;
    void name_nonzeros(Int index) override;
    [[nodiscard]] const DeclaredType* declared_output(Int index) const override {
        return declared(node_.outputs, index);
    }
    void output(Int index, Tensor&& tensor) override;

    /// Replaces `Origin::inherited`.
    void settle_origin(Tensor& tensor);

private:
    Int element_count(const Tensor& tensor);
    /// Whether an operand's elements have a symbol that stands for a graph input's contents.
    bool reads_input_contents();
};

}  // namespace shapeproof::core
