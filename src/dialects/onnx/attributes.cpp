#include "dialects/onnx/attributes.h"

#include <boost/container/small_vector.hpp>

#include "dialects/onnx/types.h"
#include "dialects/onnx/wire.h"
#include "graph/build.h"

namespace shapeproof::core::onnx_format {
namespace {

/// The field that holds the value, for an AttributeProto.AttributeType.
Field field_of_kind(Int kind) {
    switch (kind) {
        case 1: return attribute_field::real;
        case 2: return attribute_field::integer;
        case 3: return attribute_field::text;
        case 4: return attribute_field::tensor;
        case 5: return attribute_field::graph;
        case 6: return attribute_field::reals;
        case 7: return attribute_field::integers;
        case 8: return attribute_field::texts;
        case 11: return attribute_field::sparse_tensor;
        case 13: return attribute_field::type;
        default: return 0;
    }
}

/// For the oldest files, which don't state the kind.
Field first_value_field(std::string_view bytes) {
    constexpr Int kinds = 14;
    for (Message message(bytes); message.next(); message.skip()) {
        for (Int kind = 1; kind < kinds; ++kind) {
            if (number_of(field_of_kind(kind)) == message.tag()) return field_of_kind(kind);
        }
    }
    return 0;
}

template <class T>
using Items = boost::container::small_vector<T, 8>;

/// Writers leave out a single value that is zero, and the last of several counts.
template <class T>
std::span<const T> keep_values(Graph& graph, const Items<T>& items, bool single) {
    if (!single) return keep_all(graph, items);
    return {keep_one(graph, items.empty() ? T{} : items.back()), 1};
}

Attribute read_integers(Graph& graph, std::string_view name, std::string_view bytes, Field field) {
    Items<Int> items;
    for (Message message(bytes); message.next();) {
        if (message.field() == field || message.field() == delimited(number_of(field))) {
            message.append_integers(items);
        } else {
            message.skip();
        }
    }
    return make_attribute(name, Attribute::Kind::integers,
                          keep_values(graph, items, field == attribute_field::integer));
}

Attribute read_reals(Graph& graph, std::string_view name, std::string_view bytes, Field field) {
    Items<double> items;
    for (Message message(bytes); message.next();) {
        if (message.field() == field) {
            items.push_back(message.get_float());
        } else if (message.field() == delimited(number_of(field))) {
            for (const float item : message.get_packed_float()) items.push_back(item);
        } else {
            message.skip();
        }
    }
    return make_attribute(name, Attribute::Kind::reals, keep_values(graph, items, field == attribute_field::real));
}

Attribute read_texts(Graph& graph, std::string_view name, std::string_view bytes, Field field) {
    Items<std::string_view> items;
    for_each(bytes, field, [&](std::string_view item) { items.push_back(item); });
    return make_attribute(name, Attribute::Kind::strings, keep_values(graph, items, field == attribute_field::text));
}

DecodedAttribute read_value(Graph& graph, TensorReader& tensors, std::string_view bytes, Int kind) {
    using Form = DecodedAttribute::Form;
    using Kind = Attribute::Kind;
    const std::string_view name = bytes_of(bytes, attribute_field::name);
    const std::string_view reference = bytes_of(bytes, attribute_field::reference);
    if (!reference.empty()) return {Form::reference, {name}, reference};

    const Field field = kind != 0 ? field_of_kind(kind) : first_value_field(bytes);
    switch (field) {
        case attribute_field::integer:
        case attribute_field::integers: return {Form::value, read_integers(graph, name, bytes, field)};
        case attribute_field::real:
        case attribute_field::reals: return {Form::value, read_reals(graph, name, bytes, field)};
        case attribute_field::text:
        case attribute_field::texts: return {Form::value, read_texts(graph, name, bytes, field)};
        case attribute_field::tensor:
            return {Form::value, {name, Kind::literal, 0, false, 1, tensors.dense(bytes_of(bytes, field))}};
        case attribute_field::sparse_tensor:
            return {Form::value, {name, Kind::literal, 0, false, 1, tensors.sparse(bytes_of(bytes, field))}};
        case attribute_field::type:
            return {Form::value, {name, Kind::type, 0, false, 1, read_type(graph, bytes_of(bytes, field))}};
        case attribute_field::graph: return {Form::graph, {name}, bytes_of(bytes, field)};
        // No op takes a list of tensors, graphs or types, so only its name and its stated kind matter.
        default: return {Form::value, {name}};
    }
}

}  // namespace

DecodedAttribute read_attribute(Graph& graph, TensorReader& tensors, std::string_view bytes) {
    const Int kind = integer_of(bytes, attribute_field::kind);
    DecodedAttribute decoded = read_value(graph, tensors, bytes, kind);
    decoded.attribute.stated_kind = static_cast<std::uint8_t>(kind);
    return decoded;
}

}  // namespace shapeproof::core::onnx_format
