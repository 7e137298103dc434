#include <array>
#include <bit>

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"

// Small codes packed into bytes or words.
namespace shapeproof::core::onnx {
namespace {

struct Code {
    Int radix;
    Int group_size;
    Int group_bits;

    [[nodiscard]] Dim words(Dim count, ElementType storage) const {
        return ceil_div(ceil_div(count, group_size) * group_bits, bit_width(storage));
    }
};

Code code_of(Op& op) {
    if (op.has("bits")) {
        const Int bits = op.integer("bits");
        op.require(!op.has("radix") && !op.has("group_size"), "bits can't be used with radix or group_size");
        op.require(bits >= 1 && bits <= 8, "bits must lie in 1..8, but is {}", bits);
        return {Int{1} << bits, 1, bits};
    }
    const Int radix = op.integer("radix");
    const Int group_size = positive_attribute(op, "group_size");
    op.require(radix >= 2 && radix <= 256, "radix must lie in 2..256, but is {}", radix);
    Int groups = 1;
    for (Int digit = 0; digit < group_size; ++digit) {
        op.require(groups <= int_max / radix, "a group of {} codes of radix {} does not fit int64", group_size, radix);
        groups *= radix;
    }
    return {radix, group_size, static_cast<Int>(std::bit_width(static_cast<std::uint64_t>(groups - 1)))};
}

ElementType storage_type(Op& op, ElementType type) {
    if (type == ElementType::unknown) op.give_up("the type of the packed words is unknown");
    op.require(type == ElementType::u8 || type == ElementType::u32, "packed words must be uint8 or uint32");
    return type;
}

void pack(Op& op) {
    Shape shape = op.shape(0);
    const Int axis = op.axis(op.integer("axis", -1), shape.count());
    const Code code = code_of(op);
    const ElementType storage = storage_type(op, element_type_numbered(op.integer("output_type", 2)));
    if (code.radix < 256) op.require_within(op.input(0), 0, code.radix - 1, "codes must lie in {}..{}, but one is {}");
    shape[axis] = code.words(shape[axis], storage);
    op.output(0, shape, storage);
}

void unpack(Op& op) {
    Shape shape = op.shape(0);
    const Int axis = op.axis(op.integer("axis", -1), shape.count());
    op.shape(1, 0);
    const Dim count = op.elements(1)[0];
    op.require(count >= 0, "the count must not be negative, but is {}", count);
    const Dim words = code_of(op).words(count, storage_type(op, op.input(0).type));
    op.require(shape[axis] == words, "{} codes take {} words, but there are {}", count, words, shape[axis]);
    shape[axis] = count;
    op.output(0, shape, ElementType::u8);
}

struct BlockFormat {
    std::string_view name;
    Int elements;
    Int bytes;
};

constexpr auto block_formats = std::to_array<BlockFormat>({
    {"gguf:q4_0", 32, 18},     {"gguf:q4_1", 32, 20},    {"gguf:q5_0", 32, 22},     {"gguf:q5_1", 32, 24},
    {"gguf:q8_0", 32, 34},     {"gguf:q8_1", 32, 36},    {"gguf:q2_k", 256, 84},    {"gguf:q3_k", 256, 110},
    {"gguf:q4_k", 256, 144},   {"gguf:q5_k", 256, 176},  {"gguf:q6_k", 256, 210},   {"gguf:q8_k", 256, 292},
    {"gguf:iq2_xxs", 256, 66}, {"gguf:iq2_xs", 256, 74}, {"gguf:iq3_xxs", 256, 98}, {"gguf:iq1_s", 256, 50},
    {"gguf:iq4_nl", 32, 18},   {"gguf:iq3_s", 256, 110}, {"gguf:iq2_s", 256, 82},   {"gguf:iq4_xs", 256, 136},
    {"gguf:iq1_m", 256, 56},   {"gguf:tq1_0", 256, 54},  {"gguf:tq2_0", 256, 66},   {"gguf:mxfp4", 32, 17},
    {"gguf:nvfp4", 64, 36},    {"gguf:q1_0", 128, 18},   {"gguf:q2_0", 64, 18},
});

BlockFormat block_format(Op& op) {
    const std::string_view name = op.text("format");
    BlockFormat found{};
    for (const BlockFormat& format : block_formats) {
        if (format.name == name) found = format;
    }
    op.require(found.elements > 0, "the format is not one that the standard lists");
    return found;
}

void dequantize_packed(Op& op) {
    const BlockFormat format = block_format(op);
    const Shape shape = require_sizes(op, as_dims(op.integers("shape")));
    op.require(!shape.empty(), "the shape must have an axis");
    op.require(divides(format.elements, shape[-1]), "the last axis must be a multiple of {}, but is {}",
               format.elements, shape[-1]);
    require_shape(op, 0, {floor_div(product(shape), format.elements) * format.bytes}, "the payload");
    op.output(0, shape, element_type_numbered(op.integer("output_dtype", 1)));
}

}  // namespace

void register_packing(Registry& registry) {
    registry.add("ai.onnx", "Pack", 29, pack).pure();
    registry.add("ai.onnx", "Unpack", 29, unpack).pure();
    registry.add("ai.onnx", "DequantizePacked", 29, dequantize_packed).pure();
}

}  // namespace shapeproof::core::onnx
