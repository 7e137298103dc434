#include "dialects/paddle/tagged.h"

#include <algorithm>
#include <cmath>

#include "graph/build.h"
#include "shapeproof/error.h"

namespace shapeproof::core::paddle_format {
namespace {

/// Without its dialect.
std::string_view tag_of(const Json& tagged) {
    const std::string_view tag = as_text(member(tagged, "#"), "a tag");
    return tag.substr(tag.find('.') + 1);
}

ElementType element_type_of(const Json& tagged) {
    const std::string_view tag = tag_of(tagged);
    if (tag == "t_ui8") return ElementType::u8;
    if (tag == "t_index") return ElementType::i64;
    return tag.starts_with("t_") ? element_type_named(tag.substr(2)).value_or(ElementType::unknown)
                                 : ElementType::unknown;
}

DeclaredType tensor_type(Graph& graph, std::span<const Json> data) {
    if (data.size() < 2) throw Error("a tensor type must give an element type and dims");
    const auto& sizes = as_list(data[1], "a tensor's dims");
    check_rank(sizes.size());
    std::vector<DeclaredDim> dims;
    dims.reserve(sizes.size());
    for (const Json& size : sizes) dims.push_back({std::max<Int>(as_integer(size, "a dim"), -1)});
    return {.type = element_type_of(data[0]), .ranked = true, .dims = keep_all(graph, dims)};
}

double real_in(const Json& value) {
    if (value.is_number()) return value.to_number<double>();
    if (value.is_null() || value == "NAN" || value == "NaN") return NAN;
    if (value == "INF") return INFINITY;
    if (value == "-INF") return -INFINITY;
    throw Error("its value must be a number");
}

/// The items of one attribute. Integers become reals if there is a real among them.
class Items {
public:
    /// False for a kind that we don't read.
    bool add(const Json& tagged) {
        const std::string_view tag = tag_of(tagged);
        if (tag == "a_f32" || tag == "a_f64") {
            const Json* special = find(tagged, "VD");
            add_real(real_in(special != nullptr ? *special : member(tagged, "D")), tag == "a_f32");
        } else if (tag == "a_bool" || tag == "a_i32" || tag == "a_i64" || tag == "a_index") {
            add_integer(member(tagged, "D"));
        } else if (tag == "a_intarray") {
            for (const Json& item : list_at(tagged, "D")) add_integer(item);
        } else if (tag == "a_str" || tag == "a_dtype" || tag == "a_layout") {
            texts_.push_back(as_text(member(tagged, "D"), "its value"));
        } else {
            return tag == "a_scalar" && add_scalar(list_at(tagged, "D"));
        }
        return true;
    }

    Attribute keep(Graph& graph, std::string_view name) {
        if (texts_.empty()) {
            return integers_.size() == reals_.size()
                       ? make_attribute(name, Attribute::Kind::integers, keep_all(graph, integers_))
                       : make_attribute(name, Attribute::Kind::reals, keep_all(graph, reals_));
        }
        if (!reals_.empty()) throw Error("it mixes strings and numbers");
        for (std::string_view& text : texts_) text = graph.keep(text);
        return make_attribute(name, Attribute::Kind::strings, keep_all(graph, texts_));
    }

private:
    void add_real(double real, bool single_precision) {
        reals_.push_back(single_precision ? rounded_to_float(real) : real);
    }

    void add_integer(const Json& value) {
        integers_.push_back(as_integer(value, "its value"));
        reals_.push_back(static_cast<double>(integers_.back()));
    }

    bool add_scalar(std::span<const Json> data) {
        if (data.size() < 2) throw Error("a scalar must give a type and a value");
        const ElementType type = element_type_named(as_text(data[0], "its type")).value_or(ElementType::unknown);
        if (is_float(type) || data[1].is_uint64()) {
            add_real(real_in(data[1]), type == ElementType::f32);
        } else if (is_integer(type) || type == ElementType::boolean) {
            add_integer(data[1]);
        } else {
            return false;
        }
        return true;
    }

    std::vector<Int> integers_;
    std::vector<double> reals_;
    std::vector<std::string_view> texts_;
};

}  // namespace

const DeclaredType* read_type(Graph& graph, const Json& tagged) {
    const std::string_view tag = tag_of(tagged);
    if (tag == "NULL") return nullptr;
    if (tag == "t_dtensor" || tag == "t_selected_rows")
        return keep_one(graph, tensor_type(graph, list_at(tagged, "D")));
    if (tag != "t_vec" && tag != "t_dtensor_array") return keep_one(graph, DeclaredType{ValueKind::other});

    // The items of a list may differ in type and shape; those of an array share their element type.
    DeclaredType item;
    const std::span<const Json> data = list_at(tagged, "D");
    if (tag == "t_dtensor_array" && !data.empty()) item.type = element_type_of(data[0]);
    return keep_one(graph, DeclaredType{.kind = ValueKind::sequence, .item = keep_one(graph, item)});
}

std::optional<Attribute> read_attribute(Graph& graph, std::string_view name, const Json& tagged) {
    Items items;
    for (const Json& item : tag_of(tagged) == "a_array" ? list_at(tagged, "D") : std::span(&tagged, 1)) {
        if (!items.add(item)) return std::nullopt;
    }
    return items.keep(graph, graph.keep(name));
}

}  // namespace shapeproof::core::paddle_format
