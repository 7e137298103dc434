#include "rules/aten/viewing.h"

#include <algorithm>

#include "rules/shape/checks.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

/// Some old axes, which hold the same elements as some new ones. None of them is the constant 1.
struct Run {
    Ints from;
    Ints to;
};

Ints long_axes(const Shape& dims) {
    Ints axes = all_axes(dims.count());
    std::erase_if(axes, [&](Int axis) { return dims[axis].is(1); });
    return axes;
}

/// Cuts both shapes wherever what follows is known to have the same number of elements.
List<Run> runs_of(Op& op, const Shape& from, const Shape& to) {
    Run rest{long_axes(from), long_axes(to)};
    const auto agree = [&](const Ints& old_axes, const Ints& new_axes) {
        const Cond same = same_product(at_axes(from, old_axes), at_axes(to, new_axes));
        return same.is_true() || (!same.is_false() && op.proves(same));
    };
    List<Run> runs;
    for (Int i = rest.from.count() - 1; i > 0; --i) {
        for (Int k = rest.to.count() - 1; k > 0; --k) {
            if (!agree(rest.from.from(i), rest.to.from(k)) && !agree(rest.from.slice(0, i), rest.to.slice(0, k)))
                continue;
            runs.push_back({rest.from.from(i), rest.to.from(k)});
            rest = {rest.from.slice(0, i), rest.to.slice(0, k)};
            break;
        }
    }
    runs.push_back(std::move(rest));
    return runs;
}

struct View {
    Cond is_possible = true;
    /// Where it is possible; absent if they aren't known.
    std::optional<Shape> strides;
};

/// Two axes that are next to each other, but for axes of 1, must be so in memory unless the new shape parts them too.
/// Without strides, the answer is whether the view is possible whatever they are.
Cond can_merge(Op& op, const Shape& from, const Shape* strides, const Shape& to) {
    Cond possible = true;
    for (Int inner = 1; inner < from.count(); ++inner) {
        Cond is_parted = false;
        for (Int k = 1; k < to.count(); ++k) is_parted = is_parted || same_product(from.from(inner), to.from(k));
        Cond are_neighbours = from[inner] != 1;
        for (Int outer = inner - 1; outer >= 0 && !op.proves(!are_neighbours); --outer) {
            const Cond is_dense = strides != nullptr ? (*strides)[outer] == (*strides)[inner] * from[inner] : false;
            possible = possible && (is_dense || is_parted || !are_neighbours || from[outer] == 1);
            are_neighbours = are_neighbours && from[outer] == 1;
        }
    }
    return possible;
}

View view_of(Op& op, const Tensor& x, const Shape* strides, const Shape& dims, const List<Run>& runs) {
    View view;
    if (strides != nullptr) view.strides = Shape(dims.size(), 1);
    for (const Run& run : runs) {
        const Shape from = at_axes(x.dims, run.from);
        const Shape to = at_axes(dims, run.to);
        const Shape steps = strides != nullptr ? at_axes(*strides, run.from) : Shape();
        view.is_possible = view.is_possible && can_merge(op, from, strides != nullptr ? &steps : nullptr, to);
        if (!view.strides || from.empty()) continue;
        bool is_dense = true;
        for (Int i = 1; i < from.count(); ++i) is_dense = is_dense && op.proves(steps[i - 1] == steps[i] * from[i]);
        Dim stride = steps[0];
        for (Int i = 1; i < from.count(); ++i) stride = is_dense ? steps[i] : select(from[i] == 1, stride, steps[i]);
        for (Int k = to.count() - 1; k >= 0; stride *= to[k--]) (*view.strides)[run.to[k]] = stride;
        if (!is_dense && to.count() > 1) view.strides.reset();
    }
    view.is_possible = view.is_possible || is_empty(x.dims);
    return view;
}

bool is_like_copy(Op& op, Cond is_view, const Shape& dims, const Shape& strides) {
    return op.proves(implies(is_view, is_row_major(dims, strides)));
}

/// One for each layout that `x` may have, or one that holds for any.
List<View> views_of(Op& op, const Tensor& x, const Shape& dims) {
    const List<Run> runs = runs_of(op, x.shape(), dims);
    List<View> views;
    for (const Shape& strides : possible_strides(op, x)) views.push_back(view_of(op, x, &strides, dims, runs));
    if (views.empty()) views.push_back(view_of(op, x, nullptr, dims, runs));
    return views;
}

}  // namespace

Layout viewed_layout(Op& op, const Tensor& x, const Shape& dims) {
    op.take_for_granted(dense_inputs);
    if (!x.layout) return nullptr;
    const List<View> views = views_of(op, x, dims);
    const bool is_known = !x.layout->strides.empty();
    const Cond doubt = is_known ? doubt_of(x) : true;
    Cond any = !is_known;
    Cond all = true;
    List<Shape> options;
    for (const View& view : views) {
        any = any || view.is_possible;
        all = all && view.is_possible;
        if (view.strides) options.push_back(*view.strides);
    }
    op.require(views[0].is_possible || (doubt && any),
               "the axes that a view merges must lie next to each other in memory; reshape would copy them");
    op.inexact("whether the view is possible depends on strides that are not known", doubt && any && !all);
    return options.count() == views.count() ? layout_with(dims, std::move(options), doubt) : unknown_layout();
}

Layout reshaped_layout(Op& op, const Tensor& x, const Shape& dims) {
    if (!x.layout) return nullptr;
    if (x.layout->strides.empty()) return unknown_layout();
    List<Shape> options;
    Cond doubt = doubt_of(x);
    for (const View& view : views_of(op, x, dims)) {
        const Cond is_view = view.is_possible && !is_empty(x.dims);
        const bool may_copy = !op.proves(view.is_possible);
        // Where it is a view only because some axis is 1, it is often laid out as the copy would be.
        const bool is_copy =
            op.proves(!is_view) || (may_copy && view.strides && is_like_copy(op, is_view, dims, *view.strides));
        if (!is_copy && !view.strides) return unknown_layout();
        if (may_copy || is_copy) {
            options.push_back(strides_of(dims));
            doubt = doubt || (is_copy ? false : is_view);
        }
        if (!is_copy) options.push_back(*view.strides);
    }
    return layout_with(dims, std::move(options), doubt);
}

}  // namespace shapeproof::core::aten
