#include "dialects/onnx/saving/parts.h"

#include "dialects/onnx/encoding.h"
#include "dim/syntax/term.h"
#include "graph/build.h"
#include "graph/literals.h"
#include "support/text.h"

namespace shapeproof::core::onnx::saving {
namespace {

using namespace onnx_format;
using schema::AttributeKind;

constexpr Int type_proto_kind = 13;

bool is_single(AttributeKind kind) { return kind >= AttributeKind::real && kind <= AttributeKind::text; }

/// Rules read an integer as a real, and a list of one item as that item, so the file gets what the schema has.
AttributeKind kind_to_write(const Attribute& attribute, const schema::Schema* schema) {
    const schema::AttributeSchema* known = schema != nullptr ? schema->attribute(attribute.name) : nullptr;
    const AttributeKind wanted = known != nullptr ? known->kind : static_cast<AttributeKind>(attribute.stated_kind);
    const bool wants_reals = wanted == AttributeKind::real || wanted == AttributeKind::reals;
    if (attribute.count == 0 && wanted >= AttributeKind::reals && wanted <= AttributeKind::texts) return wanted;
    const bool single =
        attribute.count == 1 && (wanted != AttributeKind::none ? is_single(wanted) : !attribute.is_list);
    if (attribute.kind == Attribute::Kind::strings) return single ? AttributeKind::text : AttributeKind::texts;
    if (attribute.kind == Attribute::Kind::reals || wants_reals)
        return single ? AttributeKind::real : AttributeKind::reals;
    return single ? AttributeKind::integer : AttributeKind::integers;
}

std::string encoded_items(const Attribute& attribute, AttributeKind kind) {
    const bool single = is_single(kind);
    std::string items;
    for (std::size_t i = 0; i < attribute.count; ++i) {
        if (attribute.kind == Attribute::Kind::strings) {
            append_bytes(items, single ? attribute_field::text : attribute_field::texts,
                         attribute.as<std::string_view>()[i]);
        } else if (kind == AttributeKind::integer || kind == AttributeKind::integers) {
            append_integer(items, single ? attribute_field::integer : attribute_field::integers,
                           attribute.as<Int>()[i]);
        } else {
            const double real = attribute.kind == Attribute::Kind::reals ? attribute.as<double>()[i]
                                                                         : static_cast<double>(attribute.as<Int>()[i]);
            append_varint(items, single ? attribute_field::real : attribute_field::reals);
            items += packed(ElementType::f32, {}, {&real, 1});
        }
    }
    return items;
}

std::string encoded_tensor_type(const DeclaredType& type) {
    std::string tensor;
    append_integer(tensor, type_field::element, static_cast<Int>(type.type));
    std::string shape;
    for (const DeclaredDim& declared : type.dims) {
        std::string dim;
        if (declared.size >= 0) {
            append_integer(dim, type_field::dim_value, declared.size);
        } else if (declared.size == built_dim) {
            const TermPtr term = parse(declared.name);
            append_bytes(dim, type_field::dim_param, term->kind == Term::Kind::name ? term->text : declared.name);
        } else if (!declared.spelling().empty()) {
            append_bytes(dim, type_field::dim_param, declared.spelling());
        }
        append_bytes(shape, type_field::dim, dim);
    }
    if (type.ranked) append_bytes(tensor, type_field::shape, shape);
    return tensor;
}

}  // namespace

std::string encoded_type(const DeclaredType& type) {
    std::string message;
    std::string inside;
    if (type.item != nullptr) {
        append_bytes(inside, type_field::item, encoded_type(*type.item));
        append_bytes(message, type.kind == ValueKind::sequence ? type_field::sequence : type_field::optional, inside);
    } else if (type.kind == ValueKind::map) {
        append_integer(inside, type_field::element, static_cast<Int>(type.key));
        append_bytes(inside, entry_field::value, encoded_type({.type = type.type}));
        append_bytes(message, type_field::map, inside);
    } else if (type.kind == ValueKind::tensor && (type.type != ElementType::unknown || type.ranked)) {
        append_bytes(message, type_field::tensor, encoded_tensor_type(type));
    }
    return message;
}

Pieces encoded_tensor(std::string_view name, const Literal& literal) {
    Pieces tensor;
    for (const Int dim : literal.dims) tensor.add_integer(tensor_field::dims, dim);
    tensor.add_integer(tensor_field::type, static_cast<Int>(literal.type));
    tensor.add_text(tensor_field::name, name);
    Pieces data;
    if (literal.has_contents) {
        data.add(Pieces::Kind::own, packed(literal.type, literal.integers, literal.reals));
    } else if (!literal.bytes.empty()) {
        data.add(Pieces::Kind::kept, literal.bytes);
    } else if (literal.is_placeholder && bit_width(literal.type) > 0) {
        data.add_zeros(packed_size(literal.type, element_count(literal.dims)));
    } else if (element_count(literal.dims) > 0) {
        throw Error("the contents of " + support::in_quotes(name) + " are not known, so it can't be written");
    }
    if (data.size() > 0) tensor.add_message(tensor_field::raw, data);
    return tensor;
}

Pieces encoded_attribute(const Attribute& attribute, const schema::Schema* schema) {
    Pieces message;
    message.add_text(attribute_field::name, attribute.name);
    Int kind = type_proto_kind;
    if (attribute.kind == Attribute::Kind::type) {
        message.add_text(attribute_field::type, encoded_type(attribute.as<DeclaredType>()[0]));
    } else if (attribute.kind == Attribute::Kind::literal) {
        kind = static_cast<Int>(AttributeKind::tensor);
        message.add_message(attribute_field::tensor, encoded_tensor(attribute.name, attribute.as<Literal>()[0]));
    } else {
        const AttributeKind written = kind_to_write(attribute, schema);
        kind = static_cast<Int>(written);
        message.add(Pieces::Kind::own, encoded_items(attribute, written));
    }
    message.add_integer(attribute_field::kind, kind);
    return message;
}

}  // namespace shapeproof::core::onnx::saving
