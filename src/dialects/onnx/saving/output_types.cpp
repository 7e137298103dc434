#include "dialects/onnx/saving/output_types.h"

#include "dialects/onnx/saving/parts.h"
#include "engine/engine.h"

namespace shapeproof::core::onnx::saving {

struct OutputTypes::Pass {
    explicit Pass(const Graph& graph)
        : engine(graph, symbols, settings, budget, Simplification::by_earlier_requirements) {
        symbols.read_inputs(graph);
        engine.advance();
    }

    Context expressions;
    SymbolTable symbols{expressions};
    EngineSettings settings;
    Budget budget;
    Engine engine;
};

OutputTypes::OutputTypes(const Graph& graph) : graph_(graph) {}
OutputTypes::~OutputTypes() = default;

std::string OutputTypes::encoded(ValueId output) {
    if (!pass_) pass_ = std::make_unique<Pass>(graph_);
    const Tensor& tensor = pass_->engine.stored(output).tensor;
    if (tensor.kind != ValueKind::tensor || tensor.type == ElementType::unknown) return {};
    // Sizes are left out, since the runtime may infer others than the true ones and then refuse the model.
    const std::vector<DeclaredDim> dims(tensor.dims.size());
    return encoded_type({.type = tensor.type, .ranked = tensor.ranked, .dims = dims});
}

}  // namespace shapeproof::core::onnx::saving
