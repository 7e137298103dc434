#include "dialects/aten/weights.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "graph/build.h"
#include "graph/limits.h"
#include "support/in_context.h"

namespace shapeproof::core::aten {
namespace {

/// A small tensor may be a view of a large storage.
constexpr std::uint64_t largest_storage = 16U << 20U;

template <class T>
T stored_at(std::string_view bytes) {
    T value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
}

Int integer_stored_at(std::string_view bytes, ElementType type) {
    switch (type) {
        case ElementType::i64: return stored_at<std::int64_t>(bytes);
        case ElementType::i32: return stored_at<std::int32_t>(bytes);
        case ElementType::i16: return stored_at<std::int16_t>(bytes);
        case ElementType::i8: return stored_at<std::int8_t>(bytes);
        case ElementType::u8: return stored_at<std::uint8_t>(bytes);
        default: return bytes[0] != 0 ? 1 : 0;
    }
}

bool is_decoded(ElementType type) {
    using enum ElementType;
    return type == i64 || type == i32 || type == i16 || type == i8 || type == u8 || type == boolean || type == f32 ||
           type == f64;
}

/// Where each element lies in a storage of `capacity` elements, in row-major order.
std::vector<Int> storage_positions(const Json& meta, std::span<const Int> dims, Int capacity) {
    const std::vector<Int> strides = example_values(meta, "strides");
    if (strides.size() != dims.size()) throw Error("it must have one stride for each axis");
    if (element_count(dims) == 0) return {};
    const Json* offset = find(member(meta, "storage_offset"), "as_int");
    const auto checked = [&](Wide position) {
        if (position < 0 || position >= capacity) throw Error("its stored data is too short");
        return static_cast<Int>(position);
    };
    std::vector<Int> positions{checked(offset != nullptr ? as_integer(*offset, "\"storage_offset\"") : 0)};
    for (std::size_t axis = 0; axis < dims.size(); ++axis) {
        std::vector<Int> longer;
        for (const Int first : positions) {
            for (Int i = 0; i < dims[axis]; ++i) longer.push_back(checked(first + (Wide{strides[axis]} * i)));
        }
        positions = std::move(longer);
    }
    return positions;
}

}  // namespace

Json read_json(Archive& archive, const std::string& name) {
    const std::string text = archive.read(name);
    // A subgraph is 7 levels of JSON; the rest is the frame of the file and a value's type.
    return support::in_context(name, [&] {
        return parse_json(support::without_byte_order_mark(text), (7 * limits::nesting) + 16,
                          "subgraphs nest past the limit of " + std::to_string(limits::nesting));
    });
}

StoredTensors::StoredTensors(Archive& archive, Graph& graph) : archive_(archive), graph_(graph) {
    const bool is_little = !archive.size_of("byteorder") || archive.read("byteorder") == "little";
    if (!is_little || std::endian::native != std::endian::little) return;
    for (const std::string kind : {"weights", "constants"}) {
        const std::string path = "data/" + kind + "/";
        const std::string config = std::string(path).append("model_").append(kind).append("_config.json");
        if (archive.size_of(config)) folders_.push_back({path, read_json(archive, config)});
    }
}

const Literal* StoredTensors::literal(const DeclaredType& type, std::string_view name) {
    std::vector<Int> dims;
    for (const DeclaredDim& dim : type.dims) {
        if (dim.size < 0) throw Error("a stored tensor must have fixed sizes");
        dims.push_back(dim.size);
    }
    Literal literal{.type = type.type, .dims = keep_all(graph_, dims)};
    if (!contents_matter(type.type, element_count(dims)) || name.empty()) return keep_one(graph_, literal);
    for (const Folder& folder : folders_) {
        const Json* entry = find(member(folder.config, "config"), name);
        if (entry != nullptr && !literal.has_contents) literal.has_contents = read_contents(folder, *entry, literal);
    }
    literal.contents_missing = !literal.has_contents;
    return keep_one(graph_, literal);
}

bool StoredTensors::read_contents(const Folder& folder, const Json& entry, Literal& literal) {
    if (as_integer(member(entry, "use_pickle"), "\"use_pickle\"") != 0 || !is_decoded(literal.type)) return false;
    const Json& meta = member(entry, "tensor_meta");
    const bool is_alike = element_type_coded(as_integer(member(meta, "dtype"), "\"dtype\"")) == literal.type &&
                          std::ranges::equal(example_values(meta, "sizes"), literal.dims);
    const std::string path = folder.path + std::string(as_text(member(entry, "path_name"), "\"path_name\""));
    // The data of a tensor that was saved without any is empty.
    const std::uint64_t size = archive_.size_of(path).value_or(0);
    if (!is_alike || size > largest_storage || (size == 0 && element_count(literal.dims) > 0)) return false;
    const std::string bytes = size > 0 ? archive_.read(path) : std::string();
    const Int width = bit_width(literal.type) / 8;
    std::vector<Int> integers;
    std::vector<double> reals;
    for (const Int position : storage_positions(meta, literal.dims, std::ssize(bytes) / width)) {
        const std::string_view at = std::string_view(bytes).substr(static_cast<std::size_t>(position * width));
        if (is_float(literal.type)) {
            reals.push_back(literal.type == ElementType::f32 ? stored_at<float>(at) : stored_at<double>(at));
        } else {
            integers.push_back(integer_stored_at(at, literal.type));
        }
    }
    literal.integers = keep_all(graph_, integers);
    literal.reals = keep_all(graph_, reals);
    return true;
}

}  // namespace shapeproof::core::aten
