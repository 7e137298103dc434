#include "dialects/onnx/reader.h"

#include "dialects/onnx/blocks.h"
#include "dialects/onnx/skeleton.h"
#include "dialects/onnx/wire.h"
#include "shapeproof/error.h"

namespace shapeproof::core {
namespace {

using namespace onnx_format;

constexpr const char* not_a_model = "this is neither an ONNX model nor a Paddle program";

/// Checks the outermost message, which is all that tells an ONNX model from other bytes.
std::string_view find_graph(std::string_view bytes) {
    constexpr Int plausible_versions = 100;
    std::string_view graph;
    Int version = 0;
    const auto seems_onnx = [&] { return graph.data() != nullptr || (version > 0 && version < plausible_versions); };
    try {
        for (Message model(bytes); model.next();) {
            if (model.field() == model_field::ir_version) {
                version = model.get_int64();
            } else if (model.field() == model_field::graph) {
                if (graph.data() != nullptr) throw Error("the ONNX model has more than one graph");
                graph = model.bytes();
            } else {
                model.skip();
            }
        }
    } catch (const protozero::end_of_buffer_exception&) {
        if (!seems_onnx()) throw Error(not_a_model);
        throw Error("the ONNX model is truncated after " + std::to_string(bytes.size()) + " bytes");
    } catch (const protozero::exception&) {
        if (!seems_onnx()) throw Error(not_a_model);
        throw;
    }
    if (!seems_onnx()) throw Error(not_a_model);
    if (graph.data() == nullptr) throw Error("there is no graph: the file is truncated, or is not an ONNX model");
    return graph;
}

}  // namespace

OnnxFacts read_onnx(ModelFile& file, const std::string& path, const Registry& builtin, Graph& graph) {
    load_skeleton(file);
    const std::string_view bytes = file.bytes();
    return naming_corruption("", [&] {
        const std::string_view top = find_graph(bytes);
        const Opsets opsets = read_opsets(bytes, model_field::opset);
        if (opsets.empty()) throw Error("the ONNX model imports no opset; it may be truncated");
        Functions functions(bytes, opsets, builtin);
        TensorReader tensors(graph, file, path);
        read_blocks(top, opsets, functions, tensors, graph);

        for (const auto& [domain, version] : opsets) graph.opsets.emplace(domain, version);
        return OnnxFacts{tensors.external_files()};
    });
}

}  // namespace shapeproof::core
