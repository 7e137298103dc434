#include "graph/element_type.h"

#include <array>

namespace shapeproof::core {
namespace {

enum class Family : std::uint8_t { other, signed_integer, unsigned_integer, floating };

struct Traits {
    std::string_view name;
    std::string_view short_name;
    int bits;
    Family family;
};

constexpr std::array<Traits, 29> all_traits{{
    {"unknown", "unknown", 0, Family::other},
    {"float32", "f32", 32, Family::floating},
    {"uint8", "u8", 8, Family::unsigned_integer},
    {"int8", "i8", 8, Family::signed_integer},
    {"uint16", "u16", 16, Family::unsigned_integer},
    {"int16", "i16", 16, Family::signed_integer},
    {"int32", "i32", 32, Family::signed_integer},
    {"int64", "i64", 64, Family::signed_integer},
    {"string", "string", 0, Family::other},
    {"bool", "boolean", 8, Family::other},
    {"float16", "f16", 16, Family::floating},
    {"float64", "f64", 64, Family::floating},
    {"uint32", "u32", 32, Family::unsigned_integer},
    {"uint64", "u64", 64, Family::unsigned_integer},
    {"complex64", "c64", 64, Family::other},
    {"complex128", "c128", 128, Family::other},
    {"bfloat16", "bf16", 16, Family::floating},
    {"float8_e4m3fn", "f8e4m3fn", 8, Family::floating},
    {"float8_e4m3fnuz", "f8e4m3fnuz", 8, Family::floating},
    {"float8_e5m2", "f8e5m2", 8, Family::floating},
    {"float8_e5m2fnuz", "f8e5m2fnuz", 8, Family::floating},
    {"uint4", "u4", 4, Family::unsigned_integer},
    {"int4", "i4", 4, Family::signed_integer},
    {"float4_e2m1", "f4e2m1", 4, Family::floating},
    {"float8_e8m0", "f8e8m0", 8, Family::floating},
    {"uint2", "u2", 2, Family::unsigned_integer},
    {"int2", "i2", 2, Family::signed_integer},
    {"float6_e2m3", "f6e2m3", 6, Family::floating},
    {"float6_e3m2", "f6e3m2", 6, Family::floating},
}};

const Traits& traits_of(ElementType type) { return all_traits.at(static_cast<std::size_t>(type)); }

}  // namespace

ElementType element_type_numbered(std::int64_t number) {
    const bool known = number > 0 && number < static_cast<std::int64_t>(all_traits.size());
    return known ? static_cast<ElementType>(number) : ElementType::unknown;
}

std::optional<ElementType> element_type_named(std::string_view name) {
    for (std::size_t i = 0; i < all_traits.size(); ++i) {
        if (all_traits[i].name == name || all_traits[i].short_name == name) return static_cast<ElementType>(i);
    }
    return std::nullopt;
}

std::string_view name_of(ElementType type) { return traits_of(type).name; }
int bit_width(ElementType type) { return traits_of(type).bits; }
bool is_unsigned(ElementType type) { return traits_of(type).family == Family::unsigned_integer; }
bool is_integer(ElementType type) { return is_unsigned(type) || traits_of(type).family == Family::signed_integer; }
bool is_float(ElementType type) { return traits_of(type).family == Family::floating; }

}  // namespace shapeproof::core
