#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

void require_bits(Op& op) {
    const Int bits = op.integer("bit_length", 8);
    op.require(bits >= 1 && bits <= 16, "there must be 1 to 16 bits, not {}", bits);
}

Dim quantised_channels(Op& op) {
    const Int axis = op.integer("quant_axis", 0);
    op.require(axis == 0 || axis == 1, "the channels must be on axis 0 or 1, not {}", axis);
    return op.shape(0)[op.axis(axis, op.input(0).rank())];
}

/// The kernels read only the first element of such an operand, which therefore may have any shape.
void read_number(Op& op, Int index) { static_cast<void>(op.shape(index)); }

/// The running statistics that follow the result.
void output_statistics(Op& op) {
    for (Int i = 1; i < op.output_count(); ++i) op.output(i, scratch_tensor());
}

void quantise_linearly(Op& op) {
    const bool quantises = op.type().starts_with("quantize");
    const bool by_channel = op.integer("quant_axis", 0) != -1;
    const bool trains = !op.flag("is_test", true);
    require_bits(op);
    if (trains && !by_channel) {
        for (const Int index : {1, 3, 4}) read_number(op, index);
    } else if (trains) {
        static_cast<void>(quantised_channels(op));
    } else if (by_channel && !op.flag("only_observer")) {
        require_count(op, 1, quantised_channels(op));
    } else {
        read_number(op, 1);
    }
    op.output(0, op.shape(0), op.input(quantises || op.flag("only_observer") ? 0 : 1).type);
    output_statistics(op);
}

void quantise_by_greatest(Op& op) {
    require_bits(op);
    op.output(0, op.shape(0));
    op.output(1, Shape{op.has("quant_axis") || op.type().starts_with("fake_channel") ? quantised_channels(op) : 1});
}

/// In a test the op takes its scale from the second operand; in training it keeps statistics in the further ones.
void quantise_by_running_scale(Op& op) {
    require_bits(op);
    const bool observes = op.type().starts_with("moving");
    const Int statistics = op.type().starts_with("fake_quantize_range") ? 1 : 2;
    const Int last = (observes ? 0 : 1) + (op.flag("is_test") ? 0 : statistics);
    for (Int index = 1; index <= last; ++index) read_number(op, index);
    op.output(0, op.shape(0));
    output_statistics(op);
    op.output(1, Shape{1});
}

void dequantise(Op& op) {
    read_number(op, 1);
    op.output(0, op.shape(0), op.input(1).type);
}

void dequantise_by_table(Op& op) {
    const Dim entries = product(op.shape(1));
    if (!op.proves(entries >= 128)) op.require_of_contents(op.input(0), "each code must have an entry in the table");
    dequantise(op);
}

void dequantise_channels(Op& op) {
    const List<Tensor>& scales = tensor_list(op, 1);
    op.require(scales.count() == 1 || scales.count() == 2, "there must be 1 or 2 scales, not {}", scales.count());
    if (scales.count() == 2) op.give_up("the layouts that go with two scales are not followed");
    const Dim channels = quantised_channels(op);
    const Dim count = product(scales[0].shape());
    op.require(count == channels, "there must be a scale for each of {} channels, not {}", channels, count);
    op.output(0, op.shape(0));
}

/// The scales of a weight with that many inputs and outputs.
Shape weight_scales(Op& op, Dim inputs, Dim outputs) {
    const Int group = op.integer("group_size", -1);
    op.require(group == -1 || group == 64 || group == 128, "the group size must be -1, 64 or 128, not {}", group);
    return group == -1 ? Shape{outputs} : Shape{ceil_div(inputs, group), outputs};
}

/// How many weights one byte holds.
Int weights_in_byte(Op& op) {
    return op.text("algo", "") == "weight_only_int4" || op.text("weight_dtype", "") == "int4" ? 2 : 1;
}

void weight_quantize(Op& op) {
    const Shape& x = op.shape(0, 2);
    const std::string_view method = op.text("algo", "weight_only_int8");
    const Int architecture = op.integer("arch", 80);
    if (!method.starts_with("weight_only_int") && method != "llm.int8") op.give_up("this algorithm is not followed");
    if (architecture < 75 || architecture > 90) op.give_up("the layout for this GPU architecture is not followed");
    const Int rows = method == "llm.int8" ? 1 : 64;
    op.require(floor_mod(x[0], rows) == 0 && floor_mod(x[1], 16) == 0,
               "the weight must be a multiple of {} by a multiple of 16, but is {} by {}", rows, x[0], x[1]);
    op.output(0, {floor_div(x[1], weights_in_byte(op)), x[0]}, ElementType::i8);
    op.output(1, weight_scales(op, x[0], x[1]), ElementType::unknown);
}

void weight_dequantize(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Dim outputs = x[0] * weights_in_byte(op);
    require_operand(op, 1, weight_scales(op, x[1], outputs));
    op.output(0, {x[1], outputs}, op.input(1).type);
}

void quantised_linear(Op& op) {
    Shape x = op.shape(0);
    const Shape& weight = op.shape(1, 2);
    const Dim outputs = weight[0] * weights_in_byte(op);
    op.require(x.empty() ? Cond(false) : x[-1] == weight[1], "the input's last axis must be the weight's {}",
               weight[1]);
    op.require(floor_mod(weight[0], 16) == 0 && floor_mod(weight[1], 16) == 0,
               "the weight's dims must be multiples of 16, but are {} and {}", weight[0], weight[1]);
    require_optional(op, 2, {outputs});
    require_operand(op, 3, weight_scales(op, weight[1], outputs));
    x[-1] = outputs;
    op.output(0, x);
}

}  // namespace

void register_quantisation(Registry& registry) {
    add_ops(registry, {"quantize_linear_", "dequantize_linear_"}, unless_empty<quantise_linearly>).pure();
    add_ops(registry,
            {"fake_quantize_abs_max", "fake_quantize_dequantize_abs_max", "fake_channel_wise_quantize_abs_max",
             "fake_channel_wise_quantize_dequantize_abs_max"},
            unless_empty<quantise_by_greatest>)
        .pure();
    add_ops(registry,
            {"fake_quantize_moving_average_abs_max_", "fake_quantize_dequantize_moving_average_abs_max_",
             "fake_quantize_range_abs_max_", "moving_average_abs_max_scale_"},
            unless_empty<quantise_by_running_scale>)
        .pure();
    add_ops(registry, {"dequantize_abs_max", "fake_dequantize_max_abs"}, unless_empty<dequantise>).pure();
    add_ops(registry, {"dequantize_log"}, unless_empty<dequantise_by_table>).pure();
    add_ops(registry, {"fake_channel_wise_dequantize_max_abs"}, unless_empty<dequantise_channels>).pure();
    add_ops(registry, {"weight_quantize"}, unless_empty<weight_quantize>).pure();
    add_ops(registry, {"weight_dequantize"}, off_cpu<weight_dequantize>).pure();
    add_ops(registry, {"weight_only_linear", "llm_int8_linear"}, off_cpu<quantised_linear>).pure();
}

}  // namespace shapeproof::core::paddle
