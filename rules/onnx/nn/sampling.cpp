// Ops that sample an image at computed places, and the choice among boxes.
#include "rules/onnx/families.h"
#include "rules/shape/checks.h"
#include "rules/values/real.h"

namespace shapeproof::core::onnx {
namespace {

constexpr int grid_modes_are_renamed_since = 20;

void grid_sample(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& grid = op.shape(1, x.count());
    const bool renamed = op.version() >= grid_modes_are_renamed_since;
    const std::string_view mode =
        renamed
            ? choice(op, "mode", {"linear", "nearest", "cubic"}, "the mode must be linear, nearest or cubic")
            : choice(op, "mode", {"bilinear", "nearest", "bicubic"}, "the mode must be bilinear, nearest or bicubic");
    const std::string_view padding = choice(op, "padding_mode", {"zeros", "border", "reflection"},
                                            "padding_mode must be zeros, border or reflection");
    op.require(x.count() == 4 || (x.count() == 5 && !mode.ends_with("cubic")),
               "the runtime can't sample an input of rank {} in this mode", x.count());
    op.require(grid[0] == x[0], "the input and the grid must have one batch size, but have {} and {}", x[0], grid[0]);
    op.require(grid[-1] == x.count() - 2, "the grid has {} coordinates for {} axes", grid[-1], x.count() - 2);
    const Shape y = joined(x.slice(0, 2), grid.slice(1, -1));
    if (padding != "zeros") op.require(has_elements(x) || !has_elements(y), "an empty image has no border to sample");
    op.output(0, y);
}

void affine_grid(Op& op) {
    const Shape& theta = op.shape(0, 3);
    const Dim rank = op.shape(1, 1)[0];
    op.require(rank == 4 || rank == 5, "size must have 4 or 5 entries, but has {}", rank);
    const Shape size = op.elements(1);
    const Int axes = size.count() - 2;
    op.require(same_dims(theta, {size[0], axes, axes + 1}), "theta must have shape [{}, {}, {}]", size[0], axes,
               axes + 1);
    Shape y = {theta[0]};
    for (const Dim length : size.from(2)) {
        op.require(length >= 1, "the grid's sizes must be positive, but one is {}", length);
        y.push_back(length);
    }
    y.push_back(axes);
    op.output(0, y);
}

/// Returns the number of regions.
Dim require_regions(Op& op, Int columns) {
    const Shape& regions = op.shape(1, 2);
    op.require(regions[1] == columns, "a region must have {} entries, but has {}", columns, regions[1]);
    op.require(op.shape(0, 4)[0] >= 1 || regions[0] == 0, "an empty batch has no regions");
    return regions[0];
}

void roi_align(Op& op) {
    const Dim regions = require_regions(op, 4);
    const Shape& x = op.shape(0);
    const Dim height = op.integer("output_height", 1);
    const Dim width = op.integer("output_width", 1);
    choice(op, "mode", {"avg", "max"}, "the mode must be avg or max");
    op.require(op.integer("sampling_ratio", 0) >= 0, "sampling_ratio must not be negative");
    op.require(height >= 0 && width >= 0, "the output's height and width must not be negative");
    op.require(op.shape(2, 1)[0] == regions, "there are {} batch indices for {} regions", op.shape(2)[0], regions);
    op.require_within(op.input(2), 0, x[0] - 1, "a batch index must lie in {}..{}, but is {}");
    op.output(0, {regions, x[1], height, width});
}

void max_roi_pool(Op& op) {
    const Dim regions = require_regions(op, 5);
    const Shape pooled = as_dims(op.integers("pooled_shape"));
    op.require(pooled.count() == 2 && has_elements(pooled), "pooled_shape must be two positive sizes");
    op.require(op.real("spatial_scale", 1) > 0, "spatial_scale must be positive");
    if (const auto& reals = op.input(1).reals) {
        for (Int i = 0; i < reals->count(); i += 5) {
            const Dim index = truncated(op, (*reals)[i]);
            op.require(index >= 0 && index < op.shape(0)[0], "a region's batch index, {}, is out of range", index);
        }
    } else if (!regions.is(0)) {
        op.require_of_contents(op.input(1), "each region's batch index must be in range");
    }
    op.output(0, joined({regions, op.shape(0)[1]}, pooled));
}

bool has_value(Op& op, Int index) { return op.has_input(index) && op.branch(has_elements(op.shape(index))); }

void require_overlap_threshold(Op& op) {
    if (!has_value(op, 3)) return;
    const Tensor& threshold = op.input(3);
    if (!threshold.reals) return op.require_of_contents(threshold, "iou_threshold must lie in 0..1");
    const Real& value = (*threshold.reals)[0];
    op.require(real_compare(op, RealOrder::greater_equal, value, {0, nullptr}) &&
                   real_compare(op, RealOrder::less_equal, value, {1, nullptr}),
               "iou_threshold must lie in 0..1");
}

void non_max_suppression(Op& op) {
    const Shape& boxes = op.shape(0, 3);
    const Shape& scores = op.shape(1, 3);
    op.require(boxes[0] == scores[0], "the boxes and the scores must have one batch size, but have {} and {}", boxes[0],
               scores[0]);
    op.require(boxes[1] == scores[2], "there are {} boxes, but scores for {}", boxes[1], scores[2]);
    op.require(boxes[2] == 4, "a box has 4 coordinates, not {}", boxes[2]);
    const Int centered = op.integer("center_point_box", 0);
    op.require(centered == 0 || centered == 1, "center_point_box must be 0 or 1");
    const Dim limit = has_value(op, 2) ? op.elements(2)[0] : 0;
    require_overlap_threshold(op);

    const Dim lists = scores[0] * scores[1];
    const Dim most = max(min(limit, boxes[1]), 0);
    // With no threshold on the score, the best box of each class is always kept.
    const Dim fewest = op.has_input(4) ? 0 : min(most, 1);
    const Tensor& source = op.input(0).origin == Origin::data ? op.input(0) : op.input(1);
    const Dim count = fewest.is(most) ? lists * most : op.number_from(source, lists * fewest, lists * most);
    Tensor selected(ElementType::i64, {count, 3});
    selected.bounds = ElementBounds{.least = 0,
                                    .greatest = max(max(scores[0], scores[1]), scores[2]) - 1,
                                    .column_least = {0, 0, 0},
                                    .column_greatest = {scores[0] - 1, scores[1] - 1, scores[2] - 1}};
    op.output(0, std::move(selected));
}

}  // namespace

void register_sampling(Registry& registry) {
    registry.add("ai.onnx", "GridSample", 16, grid_sample).pure();
    registry.add("ai.onnx", "AffineGrid", 20, affine_grid).pure();
    registry.add("ai.onnx", "RoiAlign", 10, roi_align).pure();
    registry.add("ai.onnx", "MaxRoiPool", 1, max_roi_pool).pure();
    registry.add("ai.onnx", "NonMaxSuppression", 10, non_max_suppression).pure();
}

}  // namespace shapeproof::core::onnx
