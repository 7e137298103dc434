#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/pad.h"

namespace shapeproof::core::paddle {
namespace {

void pad(Op& op) {
    constexpr Int greatest_padded_rank = 6;
    const Tensor& x = op.input(0);
    const Ints paddings = sized_attribute(op, "paddings", 2 * x.rank(), {}, "there must be {} paddings, not {}");
    op.require(x.rank() >= 1 && (x.rank() <= greatest_padded_rank || is_empty(x.dims)),
               "the input must have rank 1 to 6, but has rank {}", x.rank());
    Shape before;
    Shape after;
    for (Int i = 0; i < paddings.count(); ++i) {
        op.require(paddings[i] >= 0, "a padding can't be negative, but one is {}", paddings[i]);
        (i % 2 == 0 ? before : after).emplace_back(paddings[i]);
    }
    if (x.elements && real_scalar(op, 1, "pad_value") == 0) {
        op.output(0, padded(op, x, before, after, integer_tensor(x.type, {0})));
    } else {
        op.output(0, padded_shape(op, x.dims, before, after));
    }
}

void pad3d(Op& op) {
    const Shape& x = op.shape(0, 5);
    const Shape paddings = int_list(op, 1, "paddings");
    op.require(paddings.count() == 6, "there must be 6 paddings, not {}", paddings.count());
    const std::string_view mode = choice(op, "mode", {"constant", "reflect", "replicate", "circular"},
                                         "the mode must be constant, reflect, replicate or circular");
    const Int last_axis = op.text("data_format", "NCDHW") == "NCDHW" ? 4 : 3;
    Shape before(x.size(), 0);
    Shape after(x.size(), 0);
    for (Int i = 0; i < 3; ++i) {
        const Int axis = last_axis - i;
        before[axis] = paddings[2 * i];
        after[axis] = paddings[2 * i + 1];
        if (mode == "reflect") {
            op.require(
                is_empty(x) || (before[axis] < x[axis] && after[axis] < x[axis]),
                "reflection needs paddings below the length, but on axis {} they are {} and {} and the length is {}",
                axis, before[axis], after[axis], x[axis]);
        }
    }
    op.output(0, padded_shape(op, x, before, after));
}

}  // namespace

void register_padding(Registry& registry) {
    add_ops(registry, {"pad"}, pad).pure();
    add_ops(registry, {"pad3d"}, pad3d).pure();
}

}  // namespace shapeproof::core::paddle
