#include "dialects/onnx/types.h"

#include <array>

#include "dialects/onnx/file_form.h"
#include "dialects/onnx/wire.h"
#include "graph/build.h"
#include "graph/limits.h"
#include "shapeproof/error.h"

namespace shapeproof::core::onnx_format {
namespace {

DeclaredDim read_dim(std::string_view bytes, bool in_container) {
    DeclaredDim dim;
    for (Message message(bytes); message.next();) {
        switch (message.field()) {
            case type_field::dim_value:
                dim = {message.get_int64()};
                if (dim.size < 0) dim.size = in_container ? onnx::negative_size : -1;
                break;
            case type_field::dim_param: dim = named_dim(message.bytes()); break;
            default: message.skip();
        }
    }
    return dim;
}

DeclaredType read_tensor_type(Graph& graph, std::string_view bytes, bool in_container) {
    const std::string_view shape = bytes_of(bytes, type_field::shape);
    std::array<DeclaredDim, limits::rank> dims;
    std::size_t rank = 0;
    for_each(shape, type_field::dim, [&](std::string_view dim) {
        check_rank(rank + 1);
        dims.at(rank++) = read_dim(dim, in_container);
    });
    return {.type = element_type_numbered(integer_of(bytes, type_field::element)),
            .ranked = shape.data() != nullptr,
            .dims = graph.keep(std::span<const DeclaredDim>(dims.data(), rank))};
}

const DeclaredType* read_nested_type(Graph& graph, std::string_view bytes, Int depth) {
    if (depth > limits::nesting) throw Error("types nest past the limit of " + std::to_string(limits::nesting));
    DeclaredType type;
    for (Message message(bytes); message.next();) {
        switch (message.field()) {
            case type_field::tensor: type = read_tensor_type(graph, message.bytes(), depth > 0); continue;
            case type_field::sequence:
            case type_field::optional:
                type = {message.field() == type_field::sequence ? ValueKind::sequence : ValueKind::optional};
                type.item = read_nested_type(graph, bytes_of(message.bytes(), type_field::item), depth + 1);
                continue;
            case type_field::map: {
                const std::string_view entries = message.bytes();
                // A map has its values' element type.
                type = {ValueKind::map,
                        read_nested_type(graph, bytes_of(entries, entry_field::value), depth + 1)->type};
                type.key = element_type_numbered(integer_of(entries, type_field::element));
                continue;
            }
            case type_field::opaque:
            case type_field::sparse_tensor: type = {ValueKind::other}; break;
            default: break;
        }
        message.skip();
    }
    return keep_one(graph, type);
}

}  // namespace

const DeclaredType* read_type(Graph& graph, std::string_view bytes) { return read_nested_type(graph, bytes, 0); }

}  // namespace shapeproof::core::onnx_format
