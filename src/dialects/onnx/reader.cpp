#include "dialects/onnx/reader.h"

#include "dialects/onnx/blocks.h"
#include "dialects/onnx/exported_ranges.h"
#include "dialects/onnx/schema/signature.h"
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

void read_versions(std::string_view model, onnx::FileForm& form) {
    for (Message message(model); message.next(number_of(model_field::ir_version), protozero::pbf_wire_type::varint);)
        form.ir_version = message.get_int64();
    form.opsets = read_opsets(model, model_field::opset);
    if (form.opsets.empty()) throw Error("the ONNX model imports no opset; it may be truncated");

    const auto note = [&](std::string_view opset) {
        int& highest = form.highest_opsets[canonical_domain(bytes_of(opset, opset_field::domain))];
        highest = static_cast<int>(std::clamp<Int>(integer_of(opset, opset_field::version), highest, INT32_MAX));
    };
    for_each(model, model_field::opset, note);
    for_each(model, model_field::function,
             [&](std::string_view function) { for_each(function, function_field::opset, note); });
}

}  // namespace

OnnxFacts read_onnx(ModelFile& file, const std::string& path, const Registry& builtin, Graph& graph) {
    load_skeleton(file);
    const std::string_view bytes = file.bytes();
    return naming_corruption("", [&] {
        const std::string_view top = find_graph(bytes);
        onnx::FileForm form;
        read_versions(bytes, form);
        Functions functions(bytes, form.opsets, builtin);
        TensorReader tensors(graph, file, path);
        read_exported_sizes(bytes, read_blocks(top, functions, tensors, graph, form), graph);

        for (const auto& [domain, version] : form.opsets) graph.opsets.emplace(domain, version);
        onnx::schema::read_outdated_nodes_as_written(graph);
        form.node_count = graph.nodes.size();
        form.value_count = graph.values.size();
        form.has_empty_constant = tensors.has_read_empty();
        form.has_small_external_constant = tensors.has_read_small_external();
        return OnnxFacts{tensors.external_files(), std::move(form)};
    });
}

}  // namespace shapeproof::core
