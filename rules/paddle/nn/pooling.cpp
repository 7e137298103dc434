#include "rules/paddle/families.h"
#include "rules/paddle/nn/image.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

Shape pooled_lengths(Op& op, const Image& image, const Shape& kernel) {
    op.require(kernel.count() == image.lengths.count(), "there must be {} kernel sizes, not {}", image.lengths.count(),
               kernel.count());
    const bool global = op.flag("global_pooling");
    if (op.flag("adaptive")) {
        if (global) return image.lengths;
        for (const Dim length : kernel)
            op.require(length >= 0, "an output size can't be negative, but one is {}", length);
        return kernel;
    }
    List<Window> windows = padded_windows(op, image.lengths, kernel, Ints(kernel.size(), 1));
    const bool same = op.text("padding_algorithm", "EXPLICIT") == "SAME";
    const bool ceil_mode = op.flag("ceil_mode");
    Shape lengths;
    for (Int i = 0; i < windows.count(); ++i) {
        Window& window = windows[i];
        const Dim length = image.lengths[i];
        if (global) {
            lengths.emplace_back(1);
        } else if (same && !ceil_mode && op.proves(length >= 1 && window.kernel >= 1)) {
            lengths.push_back(ceil_div(length, window.stride));
        } else {
            // A last window that starts in the padding is kept.
            if (ceil_mode) window.pad_after += window.stride - 1;
            lengths.push_back(window_positions(op, length, window, image.axis(i)));
        }
    }
    return lengths;
}

Shape pooled_shape(Op& op, bool last) {
    const Shape& x = op.shape(0);
    op.require(x.count() == 4 || x.count() == 5, "the input must have rank 4 or 5, but has rank {}", x.count());
    Image image = Image::of(x, last);
    Shape kernel = int_list(op, 1, "kernel_size");
    if (op.type().ends_with("index") && op.flag("global_pooling") && kernel.count() != image.lengths.count()) {
        // The shape check ignores the list, and the kernel returns at once on an empty input.
        op.require(is_empty(x), "there must be {} kernel sizes, not {}", image.lengths.count(), kernel.count());
        kernel = image.lengths;
    }
    image.lengths = pooled_lengths(op, image, kernel);
    return image.shape();
}

void pool(Op& op) {
    const Shape result = pooled_shape(op, channels_last(op));
    const std::string_view kind = op.text("pooling_type", "max");
    if (kind != "max" && kind != "avg") {
        const Cond idle = is_empty(op.shape(0));
        op.require(idle || result.count() == 4, "only max and average pooling take three axes");
        op.require(idle || kind != "lp" || op.real("norm_type", 0) != 0, "the norm's order can't be 0");
    }
    op.output(0, result);
}

void max_pool_with_index(Op& op) {
    const Shape result = pooled_shape(op, false);
    const Int paddings = op.integers("paddings", Ints(result.size() - 2, 0)).count();
    op.require(paddings == result.count() - 2, "there must be {} paddings, not {}", result.count() - 2, paddings);
    op.output(0, result);
    op.output(1, result, ElementType::i32);
}

}  // namespace

void register_pooling(Registry& registry) {
    add_ops(registry, {"pool2d", "pool3d", "lp_pool2d"}, pool).pure();
    add_ops(registry, {"max_pool2d_with_index", "max_pool3d_with_index"}, max_pool_with_index).pure();
}

}  // namespace shapeproof::core::paddle
