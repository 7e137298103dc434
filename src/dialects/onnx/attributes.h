#pragma once

#include <cstdint>
#include <string_view>

#include "dialects/onnx/tensors.h"
#include "graph/graph.h"

namespace shapeproof::core::onnx_format {

/// An AttributeProto, as far as it can be decoded without knowing where it stands.
struct DecodedAttribute {
    enum class Form : std::uint8_t { value, graph, reference, omitted };

    Form form = Form::omitted;
    /// Only the name and the stated kind are set, unless the form is `value`.
    Attribute attribute;
    /// The GraphProto, or the name of the function's attribute that this one refers to.
    std::string_view payload;
};

DecodedAttribute read_attribute(Graph& graph, TensorReader& tensors, std::string_view bytes);

}  // namespace shapeproof::core::onnx_format
