#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace shapeproof::core {

/// The numbers are fixed, as a reader may take them straight from its file.
enum class ElementType : std::uint8_t {
    unknown,
    f32,
    u8,
    i8,
    u16,
    i16,
    i32,
    i64,
    string,
    boolean,
    f16,
    f64,
    u32,
    u64,
    c64,
    c128,
    bf16,
    f8e4m3fn,
    f8e4m3fnuz,
    f8e5m2,
    f8e5m2fnuz,
    u4,
    i4,
    f4e2m1,
    f8e8m0,
    u2,
    i2,
    f6e2m3,
    f6e3m2,
};

/// `unknown` for a number that names no type.
ElementType element_type_numbered(std::int64_t number);
/// Takes NumPy's names (`float32`, `int64`, `bool`) and the short ones above.
std::optional<ElementType> element_type_named(std::string_view name);
std::string_view name_of(ElementType type);
/// 0 for strings and unknown types.
int bit_width(ElementType type);
bool is_integer(ElementType type);
bool is_unsigned(ElementType type);
bool is_float(ElementType type);

}  // namespace shapeproof::core
