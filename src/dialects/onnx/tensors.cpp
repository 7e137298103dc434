#include "dialects/onnx/tensors.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "dialects/onnx/skeleton.h"
#include "dialects/onnx/wire.h"
#include "dim/arithmetic.h"
#include "graph/build.h"
#include "graph/limits.h"
#include "graph/literals.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::onnx_format {
namespace {

/// Elements of large integer constants that are read from one model, since quantised weights may be int32 too.
constexpr Int scan_budget = 16 * limits::scanned_integers;

[[noreturn]] void wrong_amount(std::size_t found, std::size_t needed, const char* unit) {
    throw Error("its shape needs " + std::to_string(needed) + " " + unit + ", but it has " + std::to_string(found));
}

void append_little_endian(std::string& raw, std::uint64_t bits, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) raw.push_back(static_cast<char>(bits >> (8 * i)));
}

Field typed_field(ElementType type) {
    switch (type) {
        case ElementType::string: return tensor_field::strings;
        case ElementType::c64:
        case ElementType::f32: return tensor_field::floats;
        case ElementType::c128:
        case ElementType::f64: return tensor_field::doubles;
        case ElementType::i64: return tensor_field::int64s;
        case ElementType::u32:
        case ElementType::u64: return tensor_field::uint64s;
        default: return tensor_field::int32s;
    }
}

/// Data in the typed fields, laid out as raw data. Types below 8 bits are packed a byte to an entry.
std::string typed_data(std::string_view bytes, ElementType type) {
    const Field single = typed_field(type);
    const Field packed = delimited(number_of(single));
    const bool fixed = single == tensor_field::floats || single == tensor_field::doubles;
    const std::size_t size = packed_size(type, 1);
    std::string raw;
    for (Message tensor(bytes); tensor.next();) {
        if (tensor.field() == packed && fixed) {
            raw += tensor.bytes();
        } else if (tensor.field() == packed) {
            for (const std::uint64_t bits : tensor.get_packed_uint64()) append_little_endian(raw, bits, size);
        } else if (tensor.field() != single) {
            tensor.skip();
        } else if (fixed) {
            append_little_endian(raw, type == ElementType::f32 ? tensor.get_fixed32() : tensor.get_fixed64(), size);
        } else {
            append_little_endian(raw, tensor.get_uint64(), size);
        }
    }
    return raw;
}

/// As far as the lengths of its fields tell, without reading them.
bool holds_its_data(std::string_view bytes, ElementType type, Int count) {
    constexpr Int largest_sized = Int{1} << 48;
    bool has_typed_data = false;
    for (Message tensor(bytes); tensor.next();) {
        if (tensor.field() == tensor_field::raw && bit_width(type) > 0)
            return count < largest_sized && tensor.bytes().size() == packed_size(type, count);
        has_typed_data |= tensor.tag() == number_of(typed_field(type));
        tensor.skip();
    }
    return has_typed_data || count == 0;
}

std::uint64_t byte_count(std::string_view text) {
    std::uint64_t count = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, count);
    if (!text.empty() && (parsed.ec != std::errc() || parsed.ptr != end)) {
        throw Error("its external data has the offset or length " + support::in_quotes(text));
    }
    return count;
}

std::string_view external_entry(std::string_view bytes, std::string_view key) {
    std::string_view value;
    for_each(bytes, tensor_field::external, [&](std::string_view entry) {
        if (bytes_of(entry, entry_field::key) == key) value = bytes_of(entry, entry_field::value);
    });
    return value;
}

std::optional<std::string> external_data(std::string_view bytes, std::size_t size, ExternalData& files) {
    const std::uint64_t offset = byte_count(external_entry(bytes, "offset"));
    const std::uint64_t length = byte_count(external_entry(bytes, "length"));
    std::optional<std::string> data = files.read(external_entry(bytes, "location"), offset, size);
    if (data && length != 0 && length != size) wrong_amount(length, size, "bytes");
    return data;
}

std::uint64_t bits_at(std::string_view raw, std::size_t index, unsigned width) {
    const std::size_t first = index * width / 8;
    std::uint64_t bits = 0;
    for (unsigned i = 0; i * 8 < width; ++i)
        bits |= std::uint64_t{static_cast<unsigned char>(raw[first + i])} << (8 * i);
    return width >= 8 ? bits : (bits >> (index * width % 8)) & ((1U << width) - 1);
}

Int integer_from(std::uint64_t bits, ElementType type) {
    if (type == ElementType::boolean) return bits != 0 ? 1 : 0;
    if (is_unsigned(type)) return static_cast<Int>(bits);
    const std::uint64_t sign = std::uint64_t{1} << static_cast<unsigned>(bit_width(type) - 1);
    return static_cast<Int>((bits ^ sign) - sign);
}

double half_from(std::uint64_t bits) {
    const auto exponent = static_cast<int>((bits >> 10U) & 31U);
    const auto fraction = static_cast<double>(bits & 1023U);
    double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
    return (bits & 0x8000U) != 0 ? -size : size;
}

double real_from(std::uint64_t bits, ElementType type) {
    if (type == ElementType::f64) return std::bit_cast<double>(bits);
    if (type == ElementType::f16) return half_from(bits);
    return std::bit_cast<float>(static_cast<std::uint32_t>(type == ElementType::bf16 ? bits << 16U : bits));
}

/// Where the values of a sparse tensor go. Indices are linear, or one row of coordinates each.
std::vector<std::size_t> sparse_positions(const Literal& indices, std::span<const Int> dims, Int count) {
    const bool linear = indices.dims.size() == 1;
    if (!linear && (indices.dims.size() != 2 || indices.dims[1] != std::ssize(dims) || dims.empty())) {
        throw Error("its sparse indices don't match its rank");
    }
    const std::span<const Int> extents = linear ? std::span<const Int>(&count, 1) : dims;
    std::vector<std::size_t> positions;
    for (std::size_t row = 0; row < indices.integers.size(); row += extents.size()) {
        Int position = 0;
        for (std::size_t axis = 0; axis < extents.size(); ++axis) {
            const Int index = indices.integers[row + axis];
            if (count == 0 || index < 0 || index >= extents[axis]) throw Error("a sparse index is out of range");
            position = (position * extents[axis]) + index;
        }
        positions.push_back(static_cast<std::size_t>(position));
    }
    return positions;
}

template <class T>
std::span<const T> spread(std::vector<T>& values, const std::vector<std::size_t>& positions, Int count) {
    if (values.size() != positions.size()) wrong_amount(values.size(), positions.size(), "sparse values");
    std::vector<T> all(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < positions.size(); ++i) all[positions[i]] = values[i];
    values = std::move(all);
    return values;
}

}  // namespace

std::string data_of_tensor(std::string_view bytes, const ModelFile& file, ExternalData& external) {
    constexpr Int most_bytes = Int{1} << 26;
    std::vector<Int> dims;
    for (Message tensor(bytes); tensor.next(number_of(tensor_field::dims));) tensor.append_integers(dims);
    const ElementType type = element_type_numbered(integer_of(bytes, tensor_field::type));
    const Int count = element_count(dims);
    if (bit_width(type) < 8 || count > most_bytes * 8 / bit_width(type)) return {};
    const std::size_t size = packed_size(type, count);
    if (integer_of(bytes, tensor_field::location) == 1) return external_data(bytes, size, external).value_or("");
    std::string whole;
    bytes = file.read(bytes, whole);
    const std::string_view raw = bytes_of(bytes, tensor_field::raw);
    const std::string data = raw.empty() ? typed_data(bytes, type) : std::string(raw);
    return data.size() == size ? data : std::string();
}

bool TensorReader::wants_contents(ElementType type, Int count, Literal& literal) {
    if (!contents_matter(type, count)) return false;
    literal.contents_missing = true;
    if (is_float(type)) return bit_width(type) >= 16;
    if (count <= limits::tracked_integers) return true;
    scanned_ += count;
    return scanned_ <= scan_budget;
}

Literal TensorReader::decode(std::string_view bytes) {
    dims_.clear();
    integers_.clear();
    reals_.clear();
    Literal literal;
    bool external = false;
    for (Message tensor(bytes); tensor.next();) {
        switch (tensor.field()) {
            case tensor_field::dims:
            case tensor_field::packed_dims: tensor.append_integers(dims_); break;
            case tensor_field::type: literal.type = element_type_numbered(tensor.get_int64()); break;
            case tensor_field::location: external = tensor.get_int64() == 1; break;
            default: tensor.skip();
        }
    }
    if (external) external_files_.insert(external_entry(bytes, "location"));
    literal.dims = dims_;
    const Int count = element_count(dims_);
    if (external) literal.storage = Literal::Storage::external;
    if (!external && !holds_its_data(bytes, literal.type, count)) literal.storage = Literal::Storage::nowhere;
    has_read_empty_ |= literal.storage == Literal::Storage::nowhere;
    has_read_small_external_ |= external && count <= 2 * limits::rank;
    if (!wants_contents(literal.type, count, literal)) return literal;
    if (count != 0 && !decode_contents(bytes, literal.type, count, external)) return literal;
    return {literal.type, true, false, literal.storage, false, dims_, integers_, reals_};
}

bool TensorReader::decode_contents(std::string_view bytes, ElementType type, Int count, bool external) {
    const std::size_t size = packed_size(type, count);
    std::string whole;
    if (bytes.size() > small_field) bytes = file_->read(bytes, whole);
    std::string_view raw = bytes_of(bytes, tensor_field::raw);
    std::string gathered;
    if (external || raw.empty()) {
        gathered = external ? external_data(bytes, size, external_).value_or("") : typed_data(bytes, type);
        raw = gathered;
    }
    // No data at all is a model whose weights were stripped.
    if (raw.empty()) return false;
    if (raw.size() != size) wrong_amount(raw.size(), size, "bytes of data");

    const auto width = static_cast<unsigned>(bit_width(type));
    const bool real = is_float(type);
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
        const std::uint64_t bits = bits_at(raw, i, width);
        if (type == ElementType::u64 && bits > INT64_MAX) return false;
        if (real) {
            reals_.push_back(real_from(bits, type));
        } else {
            integers_.push_back(integer_from(bits, type));
        }
    }
    return true;
}

const Literal* TensorReader::initializer(std::string_view bytes) {
    const Literal literal = decode(bytes);
    if (literal.has_contents) return keep(literal);
    auto hash = static_cast<std::size_t>(literal.type);
    for (const Int dim : literal.dims) hash = mix(hash, dim);
    const Literal*& known = recent_weights_.at(hash % recent_weights_.size());
    const bool is_alike = known != nullptr && known->type == literal.type && known->storage == literal.storage &&
                          known->contents_missing == literal.contents_missing &&
                          std::ranges::equal(known->dims, literal.dims);
    return is_alike ? known : known = keep(literal);
}

const Literal* TensorReader::sparse(std::string_view bytes) {
    std::vector<Int> dims;
    for (Message tensor(bytes); tensor.next();) {
        if (tensor.field() == sparse_field::dims || tensor.field() == sparse_field::packed_dims) {
            tensor.append_integers(dims);
        } else {
            tensor.skip();
        }
    }
    const Int count = element_count(dims);
    const std::string_view values = bytes_of(bytes, sparse_field::values);
    if (integer_of(values, tensor_field::location) == 1) external_files_.insert(external_entry(values, "location"));
    Literal literal{.type = element_type_numbered(integer_of(values, tensor_field::type)), .dims = dims};
    if (!wants_contents(literal.type, count, literal)) return keep(literal);

    const Literal indices = decode(bytes_of(bytes, sparse_field::indices));
    if (!indices.has_contents) return keep(literal);
    const std::vector<std::size_t> positions = sparse_positions(indices, dims, count);
    if (!decode(values).has_contents) return keep(literal);
    literal.has_contents = true;
    literal.contents_missing = false;
    if (is_float(literal.type)) {
        literal.reals = spread(reals_, positions, count);
    } else {
        literal.integers = spread(integers_, positions, count);
    }
    return keep(literal);
}

const Literal* TensorReader::keep(Literal literal) {
    literal.dims = graph_->keep(literal.dims);
    literal.integers = graph_->keep(literal.integers);
    literal.reals = graph_->keep(literal.reals);
    return keep_one(*graph_, literal);
}

}  // namespace shapeproof::core::onnx_format
