#include <algorithm>
#include <cmath>

#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/shape/checks.h"
#include "rules/values/real.h"

namespace shapeproof::core::onnx {
namespace {

constexpr ElementType f32 = ElementType::f32;

/// What the runtime's kernels ask of one axis's scale.
struct ScaleFacts {
    Cond is_one = true;
    Cond at_least_one = true;
};

class Resizer {
public:
    explicit Resizer(Op& op)
        : op_(&op),
          x_(op.shape(0)),
          y_(x_),
          facts_(x_.size()),
          mode_(choice(op, "mode", {"nearest", "linear", "cubic"}, "the mode must be nearest, linear or cubic")) {
        op.require(!x_.empty(), "a scalar can't be resized");
        read_axes();
        const bool antialias = op.flag("antialias");
        op.require(!antialias || mode_ != "nearest", "antialias needs the linear or cubic mode");
        op.require(!op.flag("exclude_outside") || mode_ == "cubic" || antialias,
                   "exclude_outside needs the cubic mode or antialias");
    }

    void by_scales(const List<Real>& scales) {
        require_one_for_each_axis(scales.count());
        for (Int i = 0; i < scales.count(); ++i) scale_axis(axes_[i], scales[i]);
    }

    void by_scales(const Tensor& scales) {
        if (scales.reals) return by_scales(*scales.reals);
        require_one_for_each_axis(product(scales.shape()));
        op_->require_of_contents(scales, "the scales must be ones that the runtime supports");
        for (const Int axis : axes_) y_[axis] = op_->number_from(scales, 0, int_max);
    }

    void by_sizes(Shape sizes, std::string_view policy) {
        if (!op_->has("axes") && !sizes.empty() && sizes.size() < x_.size()) add_missing_sizes(sizes);
        require_one_for_each_axis(sizes.count());
        for (Int i = 0; i < sizes.count(); ++i) {
            const Int axis = axes_[i];
            op_->require(x_[axis] >= 1 || sizes[i] == 0, "axis {} is empty, so it can't grow to {}", axis, sizes[i]);
            y_[axis] = sizes[i];
        }
        if (policy != "stretch") return keep_aspect_ratio(policy == "not_larger");
        for (const Int axis : axes_) {
            op_->require(y_[axis] >= 1 || x_[axis] == 0, "the new size of axis {} must be positive, but is {}", axis,
                         y_[axis]);
            if (mode_ != "nearest") facts_[axis] = {y_[axis] == x_[axis], y_[axis] >= x_[axis]};
        }
    }

    /// Without `axes`, the kernel looks at it only once it has a result to fill.
    void require_region() {
        if (!op_->has_input(1)) return;
        const Dim bounds = product(op_->shape(1));
        op_->require(op_->has("axes") ? bounds >= 2 * axes_.count() : bounds == 2 * axes_.count() || is_empty(y_),
                     "roi has {} entries for the two ends of {} axes", bounds, axes_.count());
    }

    void finish() {
        if (mode_ == "linear") {
            op_->require(has_linear_kernel(),
                         "the runtime's linear mode takes ranks 2 to 5, and from rank 4 keeps batch and channels");
        } else if (mode_ == "cubic") {
            op_->require(has_cubic_kernel(),
                         "the runtime's cubic mode takes rank 2, or rank 4 and keeps batch and channels");
        }
        op_->output(0, y_);
    }

private:
    void read_axes() {
        const Ints given = op_->integers("axes", {});
        axes_ = given.empty() ? all_axes(x_.count()) : distinct_axes(*op_, given, x_.count());
        if (!given.empty() && given != axes_)
            op_->inexact("the runtime writes out of bounds for a negative axis", true);
    }

    void require_one_for_each_axis(Dim count) {
        op_->require(count == axes_.count(), "there are {} scales or sizes for {} axes", count, axes_.count());
    }

    /// The kernel takes a missing size for 0, which suits an empty axis.
    void add_missing_sizes(Shape& sizes) {
        for (const Dim dim : x_.from(sizes.count())) {
            op_->require(dim == 0, "there are {} scales or sizes for {} axes", sizes.count(), x_.count());
        }
        check_on_loading(*op_, false, "there is a size for each of {} axes", x_.count());
        sizes.resize(x_.size(), 0);
    }

    Cond compared(const Real& scale, RealOrder order, double bound) {
        return real_compare(*op_, order, scale, real_constant(bound, f32));
    }

    void note_facts(Int axis, const Real& scale) {
        if (mode_ != "nearest") facts_[axis].is_one = compared(scale, RealOrder::equal, 1);
        if (mode_ == "cubic") facts_[axis].at_least_one = compared(scale, RealOrder::greater_equal, 1);
    }

    void scale_axis(Int axis, const Real& scale) {
        if (op_->type() == "Upsample") {
            op_->require(compared(scale, RealOrder::greater_equal, 1),
                         "Upsample can't shrink, but the scale of axis {} is below 1", axis);
        } else {
            op_->require(compared(scale, RealOrder::greater, 0), "the scale of axis {} must be positive", axis);
        }
        note_facts(axis, scale);
        const Dim length = scaled_length(*op_, x_[axis], scale);
        if (!length.range().has_lo()) op_->require(length >= 0, "the scale of axis {} must be finite", axis);
        y_[axis] = max(length, 0);
        // Others multiply in double precision, where a product with a float32 constant is exact.
        const auto constant = constant_of(scale);
        if (constant && *constant != std::floor(*constant)) {
            op_->require_portable(y_[axis] == exact_floor(x_[axis], *constant),
                                  "axis {} comes to {} only because of float32 rounding", axis, y_[axis]);
        }
    }

    /// For a float32 `factor` with a fractional part.
    static Dim exact_floor(Dim length, double factor) {
        constexpr int finest_shift = 62;
        const int shift = std::min(23 - std::ilogb(factor), finest_shift);
        return floor_div(length * static_cast<Int>(std::ldexp(factor, shift)), Int{1} << shift);
    }

    /// Every listed axis takes the least or the greatest scale. Rounding keeps order, so that choice can come last.
    void keep_aspect_ratio(bool least) {
        List<Real> scales;
        for (const Int axis : axes_) {
            const Real ratio =
                real_binary(RealBinary::divide, real_of(y_[axis], f32), real_of(max(x_[axis], 1), f32), f32);
            scales.push_back(real_select(x_[axis] == 0, real_constant(1, f32), ratio));
            // The search for the greatest starts at a tiny positive scale.
            if (least) op_->require(y_[axis] >= 1 || x_[axis] == 0, "the common scale must be positive");
        }
        const ScaleFacts common = common_facts(least);
        for (const Int axis : axes_) {
            facts_[axis] = common;
            for (Int i = 0; i < scales.count(); ++i) {
                const Dim length = rounded_length(x_[axis], scales[i]);
                y_[axis] = i == 0 ? length : least ? min(y_[axis], length) : max(y_[axis], length);
            }
        }
    }

    [[nodiscard]] ScaleFacts common_facts(bool least) const {
        Cond none_shrinks = true;
        Cond none_grows = true;
        Cond one_stays = false;
        for (const Int axis : axes_) {
            none_shrinks = none_shrinks && y_[axis] >= x_[axis];
            none_grows = none_grows && y_[axis] <= x_[axis];
            one_stays = one_stays || y_[axis] == x_[axis];
        }
        if (least) return {one_stays && none_shrinks, none_shrinks};
        return {one_stays && none_grows, one_stays || !none_grows};
    }

    /// Halves round up.
    Dim rounded_length(Dim length, const Real& scale) {
        constexpr ElementType f64 = ElementType::f64;
        const Real scaled = real_binary(RealBinary::multiply, real_of(length, f32), scale, f32);
        return floored(*op_, real_binary(RealBinary::add, real_cast(scaled, f64), real_constant(0.5, f64), f64));
    }

    [[nodiscard]] Cond has_linear_kernel() const {
        switch (x_.count()) {
            case 2:
            case 3: return true;
            case 4: return facts_[0].is_one && (facts_[1].is_one || facts_[3].is_one);
            case 5: return facts_[0].is_one && facts_[1].is_one;
            default: return false;
        }
    }

    [[nodiscard]] Cond has_cubic_kernel() const {
        if (x_.count() != 4) return x_.count() == 2;
        const Cond enlarges = facts_[1].at_least_one && facts_[2].at_least_one;
        return facts_[0].is_one && (facts_[1].is_one || (facts_[3].is_one && (enlarges || op_->flag("antialias"))));
    }

    Op* op_;
    Shape x_;
    Shape y_;
    Ints axes_;
    List<ScaleFacts> facts_;
    std::string_view mode_;
};

void upsample_by_attribute(Op& op) {
    Resizer resizer(op);
    List<Real> scales;
    for (const double scale : op.reals("scales")) scales.push_back(real_constant(scale, f32));
    resizer.by_scales(scales);
    resizer.finish();
}

void resize_by_scales(Op& op) {
    Resizer resizer(op);
    resizer.by_scales(op.input(1));
    resizer.finish();
}

void removed_upsample(Op& op) { op.require(false, "Upsample ends at opset 9; later opsets have Resize"); }

void resize(Op& op) {
    Resizer resizer(op);
    choice(op, "nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"},
           "nearest_mode is not known");
    const std::string_view policy = choice(op, "keep_aspect_ratio_policy", {"stretch", "not_larger", "not_smaller"},
                                           "keep_aspect_ratio_policy is not known");
    const std::string_view coordinates =
        choice(op, "coordinate_transformation_mode",
               {"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners", "asymmetric",
                "tf_half_pixel_for_nn", "tf_crop_and_resize"},
               "coordinate_transformation_mode is not known");
    const Cond has_scales = op.has_input(2) ? has_elements(op.shape(2)) : Cond(false);
    op.require(op.has_input(3) ? !has_scales : has_scales, "there must be either scales or sizes");
    if (op.has_input(3)) {
        const Int rank = op.input(3).rank();
        check_on_loading(op, rank == 1, "the sizes are a list, but they have rank {}", rank);
        resizer.by_sizes(op.elements(3), policy);
    } else {
        op.require(policy == "stretch", "keep_aspect_ratio_policy needs sizes");
        op.require_portable(coordinates != "tf_crop_and_resize", "the spec scales the region, the runtime the input");
        resizer.by_scales(op.input(2));
    }
    if (coordinates == "tf_crop_and_resize") resizer.require_region();
    resizer.finish();
}

}  // namespace

void register_resizing(Registry& registry) {
    registry.add("ai.onnx", "Upsample", 7, upsample_by_attribute).pure();
    registry.add("ai.onnx", "Upsample", 9, resize_by_scales).pure();
    registry.add("ai.onnx", "Upsample", 10, removed_upsample).pure();
    registry.add("ai.onnx", "Resize", 10, resize_by_scales).pure();
    registry.add("ai.onnx", "Resize", 11, resize).pure();
}

}  // namespace shapeproof::core::onnx
