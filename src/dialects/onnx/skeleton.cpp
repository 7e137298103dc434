#include "dialects/onnx/skeleton.h"

#include "dialects/onnx/wire.h"
#include "graph/limits.h"

namespace shapeproof::core::onnx_format {
namespace {

/// What a large field holds: a message that may have weights in it, or bytes that are all needed or all skipped.
enum class Part : std::uint8_t { model, function, graph, node, attribute, sparse_tensor, tensor, needed, skipped };

struct Link {
    Part outer;
    Field field;
    Part inner;
};

constexpr std::array<Link, 21> links{{
    {Part::model, model_field::graph, Part::graph},
    {Part::model, model_field::function, Part::function},
    {Part::model, model_field::opset, Part::needed},
    {Part::function, function_field::node, Part::node},
    {Part::function, function_field::default_attribute, Part::attribute},
    {Part::graph, graph_field::node, Part::node},
    {Part::graph, graph_field::initializer, Part::tensor},
    {Part::graph, graph_field::sparse_initializer, Part::sparse_tensor},
    {Part::node, node_field::attribute, Part::attribute},
    {Part::attribute, attribute_field::graph, Part::graph},
    {Part::attribute, attribute_field::tensor, Part::tensor},
    {Part::attribute, attribute_field::sparse_tensor, Part::sparse_tensor},
    {Part::sparse_tensor, sparse_field::values, Part::tensor},
    {Part::sparse_tensor, sparse_field::indices, Part::tensor},
    {Part::tensor, tensor_field::raw, Part::skipped},
    {Part::tensor, tensor_field::packed_floats, Part::skipped},
    {Part::tensor, tensor_field::packed_doubles, Part::skipped},
    {Part::tensor, tensor_field::packed_int32s, Part::skipped},
    {Part::tensor, tensor_field::packed_int64s, Part::skipped},
    {Part::tensor, tensor_field::packed_uint64s, Part::skipped},
    {Part::tensor, tensor_field::strings, Part::skipped},
}};

Part part_at(Part outer, Field field) {
    for (const Link& link : links) {
        if (link.outer == outer && link.field == field) return link.inner;
    }
    // A large file that is no model is then not read either.
    return outer == Part::model ? Part::skipped : Part::needed;
}

void load_message(ModelFile& file, std::string_view bytes, Part part, Int depth) {
    // A tag and a length, or a tag and a number.
    constexpr std::size_t longest_head = std::size_t{2} * protozero::max_varint_length;
    // A subgraph lies three messages below its graph.
    constexpr Int deepest = 4 * limits::nesting;
    try {
        for (Message message(bytes); message.length() > 0;) {
            file.load(bytes.substr(bytes.size() - message.length(), longest_head));
            message.next();
            if (!message.has_wire_type(protozero::pbf_wire_type::length_delimited)) {
                message.skip();
                continue;
            }
            const Field field = message.field();
            const std::string_view inside = message.bytes();
            const Part inner = inside.size() <= small_field || depth > deepest ? Part::needed : part_at(part, field);
            if (inner == Part::needed) {
                file.load(inside);
            } else if (inner != Part::skipped) {
                load_message(file, inside, inner, depth + 1);
            }
        }
    } catch (const protozero::exception&) {  // NOLINT(bugprone-empty-catch): the reader fails at the same byte
    }
}

}  // namespace

void load_skeleton(ModelFile& file) { load_message(file, file.bytes(), Part::model, 0); }

}  // namespace shapeproof::core::onnx_format
