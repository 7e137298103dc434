#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/nn/image.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

void dropout(Op& op) {
    Tensor result = op.input(0).without_contents();
    if (!op.flag("is_test")) result.origin = Origin::data;
    op.output(0, result);
    result.type = ElementType::u8;
    op.output(1, result);
}

void rrelu(Op& op) {
    const double lower = op.real("lower", 0);
    const double upper = op.real("upper", 1);
    op.require(0 <= lower && lower <= upper && upper <= 1, "the slope's bounds must be in order, and from 0 to 1");
    Tensor result = op.input(0).without_contents();
    if (!op.flag("is_test")) result.origin = Origin::data;
    op.output(0, result);
    op.output(1, result);
}

void prelu(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& alpha = op.shape(1);
    const std::string_view mode = op.text("mode", "all");
    if (mode == "all") {
        op.require(product(alpha) == 1, "there must be one slope, not {}", product(alpha));
    } else if (mode == "channel") {
        op.require(x.count() >= 2, "the input must have rank 2 at least, but has rank {}", x.count());
        const Dim channels = is_nhwc(op) ? x[-1] : x[1];
        op.require(product(alpha) == channels, "there must be a slope for each of {} channels, not {}", channels,
                   product(alpha));
    } else {
        op.require(mode == "element", "the mode must be all, channel or element");
        op.require(!x.empty() && alpha.count() == x.count(),
                   "the input and the slopes need the same positive rank, but have {} and {}", x.count(),
                   alpha.count());
        op.require(same_product(alpha.from(1), x.from(1)),
                   "there must be a slope for each of a sample's {} elements, not {}", product(x.from(1)),
                   product(alpha.from(1)));
        op.require(alpha[0] >= 1 || is_empty(x), "the slopes can't be empty");
    }
    op.output(0, x);
}

void embedding(Op& op) {
    const Tensor& ids = op.input(0);
    const Shape& table = op.shape(1, 2);
    const Dim padding = op.integer("padding_idx", -1);
    op.inexact("the padding index is outside the table", padding < -1 || padding >= table[0]);
    op.require_within(ids, 0, table[0] - 1, "the ids must be from {} to {}, but one is {}");
    op.output(0, joined(ids.shape(), {table[1]}), op.input(1).type);
}

void apply_per_channel_scale(Op& op) {
    note_no_cpu_kernel(op);
    const Shape& x = op.shape(0, 2);
    const Shape& scales = op.shape(1, 1);
    op.require(scales[0] == x[1], "there must be a scale for each of {} channels, not {}", x[1], scales[0]);
    op.warn_unless(floor_mod(x[1], 8) == 0, "the GPU kernel moves 8 channels at a time, but there are {}", x[1]);
    // The kernel takes more rows at a time as the matrix grows, and has no tail handling.
    for (const auto& [side, rows] : {std::pair<Int, Int>{2048, 4}, {4096, 8}, {8192, 16}}) {
        op.warn_unless(x[0] * x[1] < side * side || floor_mod(x[0], rows) == 0,
                       "from {} elements the GPU kernel takes {} rows at a time, but there are {}", side * side, rows,
                       x[0]);
    }
    op.output(0, x);
}

}  // namespace

void register_layers(Registry& registry) {
    add_ops(registry, {"dropout"}, dropout).pure_if(is_in_test_mode);
    add_ops(registry, {"rrelu"}, rrelu).pure_if(is_in_test_mode);
    add_ops(registry, {"prelu"}, prelu).pure();
    add_ops(registry, {"embedding"}, embedding).pure().looks_up_in(1);
    add_ops(registry, {"apply_per_channel_scale"}, apply_per_channel_scale).pure();
}

}  // namespace shapeproof::core::paddle
