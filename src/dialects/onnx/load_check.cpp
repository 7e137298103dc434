#include "dialects/onnx/load_check.h"

#include "dialects/onnx/load_inference.h"
#include "dialects/onnx/schema/check.h"

namespace shapeproof::core::onnx {
namespace {

class RuntimeLoadCheck final : public LoadCheck {
    [[nodiscard]] LoadReport check_form(const Graph& graph, const EngineSettings& settings) const override {
        return schema::check_form(graph, settings);
    }
    [[nodiscard]] LoadReport check_shapes(Engine& analysed, LoadScope scope, const Proves& proves) const override {
        return check_inferred_shapes(analysed, scope, proves);
    }
};

}  // namespace

const LoadCheck& load_check() {
    static const RuntimeLoadCheck check;
    return check;
}

}  // namespace shapeproof::core::onnx
