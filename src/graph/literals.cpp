#include "graph/literals.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "graph/build.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

Literal literal_for(Graph& graph, std::string_view name, ElementType type, std::span<const Int> dims,
                    std::size_t elements) {
    const Int count = element_count(dims);
    if (static_cast<std::size_t>(count) != elements)
        throw Error("the shape of " + support::in_quotes(name) + " needs " + std::to_string(count) +
                    " elements, but there are " + std::to_string(elements));
    return {.type = type, .has_contents = contents_matter(type, count), .dims = graph.keep(dims)};
}

bool fits(Int element, ElementType type) {
    if (type == ElementType::boolean) return element == 0 || element == 1;
    const Wide span = Wide{1} << bit_width(type);
    return is_unsigned(type) ? element >= 0 && element < span : element >= -span / 2 && element < span / 2;
}

constexpr int half_digits = 11;
constexpr int least_half_exponent = -13;

/// To the nearest number of so many binary digits, with ties to even. The exponents are those of `frexp`.
double rounded_to_digits(double real, int digits, int least_exponent, int greatest_exponent) {
    if (!std::isfinite(real)) return real;
    int exponent = 0;
    std::frexp(real, &exponent);
    const int scale = digits - std::max(exponent, least_exponent);
    const double rounded = std::ldexp(std::nearbyint(std::ldexp(real, scale)), -scale);
    return std::abs(rounded) < std::ldexp(1.0, greatest_exponent) ? rounded : std::copysign(INFINITY, real);
}

double rounded_to(ElementType type, double real) {
    if (type == ElementType::f16) return rounded_to_digits(real, half_digits, least_half_exponent, 16);
    if (type == ElementType::bf16) return rounded_to_digits(real, 8, -125, 128);
    return type == ElementType::f64 ? real : rounded_to_float(real);
}

/// For a number that the type holds exactly.
std::uint64_t bits_of(ElementType type, double real) {
    if (type == ElementType::f64) return std::bit_cast<std::uint64_t>(real);
    const auto single = std::bit_cast<std::uint32_t>(static_cast<float>(real));
    if (type != ElementType::f16) return type == ElementType::bf16 ? single >> 16U : single;
    const std::uint64_t sign = (single >> 16U) & 0x8000U;
    if (!std::isfinite(real)) return sign | (std::isnan(real) ? 0x7E00U : 0x7C00U);
    int exponent = least_half_exponent;
    if (real != 0) std::frexp(real, &exponent);
    exponent = std::max(exponent, least_half_exponent);
    // The leading digit of a normal number adds 1 to the exponent's field.
    const auto digits = static_cast<std::uint64_t>(std::ldexp(std::abs(real), half_digits - exponent));
    return sign | ((static_cast<std::uint64_t>(exponent - least_half_exponent) << 10U) + digits);
}

}  // namespace

std::size_t packed_size(ElementType type, Int count) {
    return static_cast<std::size_t>(std::min<Wide>(((Wide{count} * bit_width(type)) + 7) / 8, INT64_MAX));
}

std::string packed(ElementType type, std::span<const Int> integers, std::span<const double> reals) {
    const auto width = static_cast<std::size_t>(bit_width(type));
    if (is_float(type) && width < 16) throw Error("elements of " + std::string(name_of(type)) + " can't be written");
    const std::size_t count = is_float(type) ? reals.size() : integers.size();
    std::string bytes(packed_size(type, static_cast<Int>(count)), '\0');
    for (std::size_t i = 0; i < count; ++i) {
        std::uint64_t bits = is_float(type) ? bits_of(type, reals[i]) : static_cast<std::uint64_t>(integers[i]);
        if (width < 8) bits = (bits & ((1U << width) - 1)) << (i * width % 8);
        for (std::size_t byte = 0; byte * 8 < width; ++byte) {
            char& target = bytes[(i * width / 8) + byte];
            target = static_cast<char>(static_cast<unsigned char>(target) | (bits >> (8 * byte)));
        }
    }
    return bytes;
}

Literal integers_literal(Graph& graph, std::string_view name, ElementType type, std::span<const Int> dims,
                         std::span<const Int> elements) {
    Literal literal = literal_for(graph, name, type, dims, elements.size());
    const std::string type_name(name_of(type));
    if (!is_integer(type) && type != ElementType::boolean)
        throw Error("the integers " + support::in_quotes(name) + " can't have the type " + type_name);
    for (const Int element : elements) {
        if (!fits(element, type))
            throw Error("the element " + std::to_string(element) + " of " + support::in_quotes(name) + " doesn't fit " +
                        type_name);
    }
    if (literal.has_contents) {
        literal.integers = graph.keep(elements);
    } else {
        literal.bytes = graph.keep(std::string_view(packed(type, elements, {})));
    }
    return literal;
}

Literal reals_literal(Graph& graph, std::string_view name, ElementType type, std::span<const Int> dims,
                      std::span<const double> elements) {
    Literal literal = literal_for(graph, name, type, dims, elements.size());
    if (!is_float(type))
        throw Error("the reals " + support::in_quotes(name) + " can't have the type " + std::string(name_of(type)));
    // As a file would hold them, since sizes are scaled in that precision.
    std::vector<double> reals(elements.begin(), elements.end());
    for (double& real : reals) real = rounded_to(type, real);
    if (literal.has_contents) {
        literal.reals = keep_all(graph, reals);
    } else if (bit_width(type) >= 16) {
        literal.bytes = graph.keep(std::string_view(packed(type, {}, reals)));
    }
    return literal;
}

Literal placeholder_literal(Graph& graph, ElementType type, std::span<const Int> dims) {
    element_count(dims);
    return {.type = type, .is_placeholder = true, .dims = graph.keep(dims)};
}

}  // namespace shapeproof::core
