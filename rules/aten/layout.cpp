#include "rules/aten/layout.h"

#include <algorithm>

#include "dim/identity.h"
#include "rules/shape/checks.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

constexpr Int most_possibilities = 4;

enum class MemoryFormat : std::uint8_t { contiguous = 1, channels_last, channels_last_3d, preserve };

bool is_image(const Shape& dims) { return dims.count() == 4 || dims.count() == 5; }

/// With one channel or one pixel, an image is in both formats at once, so kernels go by the strides of its axes of 1.
bool may_be_in_both_formats(const Shape& dims) {
    if (!is_image(dims)) return false;
    const auto may_be_1 = [](Dim dim) { return dim.range().contains(1); };
    return may_be_1(dims[1]) || std::ranges::all_of(dims.from(2), may_be_1);
}

Ints channels_last_order(Int rank) {
    Ints order = all_axes(rank);
    order.erase_at(1);
    order.push_back(1);
    return order;
}

/// For the strides of a tensor with elements, which are products of positive sizes.
bool is_no_less(Op& op, Dim a, Dim b) {
    if (a.is_constant() && b.is_constant()) return a.offset() >= b.offset();
    if (b.is(1)) return true;
    return (!a.is_constant() && (exact_div(a, b) * b).is(a)) || op.proves(a >= b);
}

/// The axes that may be longer than 1 and don't repeat one element, from the outermost. Nothing if that is in doubt.
std::optional<Ints> order_of(Op& op, const Shape& dims, const Shape& strides) {
    Ints order;
    for (Int axis = 0; axis < dims.count(); ++axis) {
        if (dims[axis].is(1) || strides[axis].is(0)) continue;
        // Whether it repeats may hang on a size.
        if (strides[axis].range().lo < 1 && !op.proves(strides[axis] >= 1 || is_empty(dims))) return std::nullopt;
        Int place = order.count();
        for (; place > 0; --place) {
            const Dim other = strides[order[place - 1]];
            if (other.is(strides[axis])) return std::nullopt;
            if (is_no_less(op, other, strides[axis])) break;
            if (!is_no_less(op, strides[axis], other)) return std::nullopt;
        }
        order.insert_at(place, axis);
    }
    return order;
}

bool follows(const Ints& part, const Ints& order) {
    auto from = order.begin();
    return std::ranges::all_of(part,
                               [&](Int axis) { return (from = std::find(from, order.end(), axis)) != order.end(); });
}

/// With the axes of 1 put back, each before the axis that follows it.
Ints with_all_axes(Ints order, Int rank) {
    for (Int axis = rank - 1; axis >= 0; --axis) {
        if (std::ranges::count(order, axis) == 0) order.insert(std::ranges::find(order, axis + 1), axis);
    }
    return order;
}

/// What one operand says of the order of a result's axes, for each layout that it may have.
struct Opinion {
    List<Ints> orders;
    /// It broadcasts along no axis.
    bool is_full = true;
    /// Its axes broadcast either always or never.
    bool is_steady = true;
};

std::optional<Opinion> opinion_of(Op& op, const Tensor& x, const Shape& result) {
    Opinion opinion;
    const Int added = result.count() - x.rank();
    const auto is_long = [](Dim dim) { return !dim.is(1); };
    const auto long_axes = std::ranges::count_if(result, is_long);
    if (std::ranges::count_if(x.dims, is_long) <= 1) return Opinion{{Ints()}, long_axes <= 1};
    for (const Shape& strides : possible_strides(op, x)) {
        std::optional<Ints> order = order_of(op, x.dims, strides);
        if (!order) return std::nullopt;
        for (Int& axis : *order) {
            const Dim own = x.dims[axis];
            axis += added;
            opinion.is_steady = opinion.is_steady && (own.is(result[axis]) || op.proves(own == result[axis]));
        }
        opinion.is_full = opinion.is_full && opinion.is_steady && order->count() == long_axes;
        opinion.orders.push_back(std::move(*order));
    }
    return opinion.orders.empty() ? std::nullopt : std::optional(opinion);
}

/// The order that a kernel gives a result whose operands each leave some axes out. It is an insertion sort from the
/// innermost axis, which passes over the pairs that no operand tells apart.
Ints sorted_by(const List<Ints>& orders, Int rank) {
    Ints axes = all_axes(rank);
    for (Int first = rank - 2; first >= 0; --first) {
        for (Int outer = first, inner = first + 1; inner < rank; ++inner) {
            const auto tells = std::ranges::find_if(orders, [&](const Ints& order) {
                return std::ranges::count(order, axes[outer]) != 0 && std::ranges::count(order, axes[inner]) != 0;
            });
            if (tells == orders.end()) continue;
            if (follows({axes[outer], axes[inner]}, *tells)) break;
            std::swap(axes[outer], axes[inner]);
            outer = inner;
        }
    }
    return axes;
}

}  // namespace

Layout unknown_layout() { return std::make_shared<const MemoryLayout>(); }

Layout layout_with(const Shape& dims, List<Shape> strides, Cond doubt) {
    const auto are_alike = [&](const Shape& a, const Shape& b) {
        return std::ranges::all_of(all_axes(dims.count()),
                                   [&](Int axis) { return dims[axis].is(1) || a[axis].is(b[axis]); });
    };
    MemoryLayout layout{{}, doubt};
    for (Shape& option : strides) {
        const auto is_same = [&](const Shape& known) { return are_alike(known, option); };
        if (layout.strides.empty() || (!doubt.is_false() && std::ranges::none_of(layout.strides, is_same)))
            layout.strides.push_back(std::move(option));
    }
    if (layout.strides.count() > most_possibilities) return unknown_layout();
    if (layout.strides.count() == 1) {
        const Shape row_major = strides_of(dims);
        if (identical(layout.strides[0], row_major) && strides.count() == 1) return nullptr;
        if (are_alike(layout.strides[0], row_major) && !may_be_in_both_formats(dims)) return nullptr;
        layout.doubt = false;
    }
    return std::make_shared<const MemoryLayout>(std::move(layout));
}

List<Shape> possible_strides(Op& op, const Tensor& x) {
    if (!x.layout) return {strides_of(x.shape())};
    List<Shape> options = x.layout->strides;
    for (Shape& strides : options) {
        if (strides.count() != x.rank()) return {};
        for (Dim& stride : strides) stride = op.simplify(stride);
    }
    return options;
}

Cond is_row_major(const Shape& dims, const Shape& strides) {
    const Shape expected = strides_of(dims);
    Cond holds = true;
    for (Int axis = 0; axis < dims.count(); ++axis)
        holds = holds && (dims[axis] == 1 || strides[axis] == expected[axis]);
    return holds;
}

Shape strides_in_order(const Shape& dims, const Ints& order) {
    Shape strides(dims.size(), 0);
    Dim stride = 1;
    for (Int place = order.count() - 1; place >= 0; --place) {
        strides[order[place]] = stride;
        if (place > 0) stride *= dims[order[place]];
    }
    return strides;
}

void give_view(Op& op, Int index, const Tensor& x, Tensor result, const std::function<Shape(Shape)>& strides) {
    result.origin = result.elements ? Origin::inherited : x.origin;
    if (base_name(op).ends_with("_copy")) return give(op, index, std::move(result));
    List<Shape> options = possible_strides(op, x);
    for (Shape& option : options) option = strides(std::move(option));
    // The strides that a view gives its axes of 1 are the real ones, which may lead a kernel to another order.
    const bool is_odd = options.count() == 1 && !identical(options[0], strides_of(result.dims));
    Layout layout = is_odd ? std::make_shared<const MemoryLayout>(MemoryLayout{std::move(options)})
                           : layout_with(result.dims, std::move(options), doubt_of(x));
    give(op, index, std::move(result), std::move(layout));
}

Layout row_major_if_all_are(const List<Tensor>& operands) {
    return std::ranges::any_of(operands, [](const Tensor& x) { return x.layout != nullptr; }) ? unknown_layout()
                                                                                              : nullptr;
}

Layout made_contiguous(const Tensor& x) {
    if (!x.layout || !may_be_in_both_formats(x.shape())) return nullptr;
    return std::make_shared<const MemoryLayout>(MemoryLayout{{strides_of(x.dims)}});
}

Layout layout_like(Op& op, const Tensor& x) {
    return is_in_place(op) || !x.layout ? x.layout : elementwise_layout(op, {x}, x.shape());
}

Layout dense_in_order_of(Op& op, const Tensor& x, const Shape& dims) {
    if (!x.layout) return nullptr;
    const std::optional<Opinion> opinion = opinion_of(op, x, x.dims);
    const auto grows_from_1 = [&](Int axis) { return x.dims[axis].is(1) && !dims[axis].is(1); };
    if (!opinion || !opinion->is_full || std::ranges::any_of(all_axes(x.rank()), grows_from_1)) return unknown_layout();
    List<Shape> options;
    for (const Ints& order : opinion->orders) options.push_back(strides_in_order(dims, with_all_axes(order, x.rank())));
    return layout_with(dims, std::move(options), doubt_of(x));
}

Layout elementwise_layout(Op& op, const List<Tensor>& operands, const Shape& dims) {
    const auto odd = std::ranges::find_if(operands, [](const Tensor& x) { return x.layout != nullptr; });
    if (odd == operands.end()) return nullptr;
    // The first operand that tells two axes apart decides their order.
    List<Ints> earlier;
    bool is_certain = true;
    // An axis of 1 takes part in the sorting too, with a stride that we don't know.
    const bool may_have_1 = !std::ranges::all_of(dims, [&](Dim dim) { return op.proves(dim != 1); });
    for (const Tensor& x : operands) {
        const std::optional<Opinion> opinion = opinion_of(op, x, dims);
        if (!opinion) return unknown_layout();
        const auto agrees = [&](const Ints& order) {
            return std::ranges::all_of(earlier, [&](const Ints& part) { return follows(part, order); });
        };
        if (opinion->is_full && std::ranges::all_of(opinion->orders, agrees)) {
            // Another operand then places the axes of 1 that this one lacks, which may upset the rest.
            const auto adds_axes = [&](const Tensor& other) { return other.layout && other.rank() > x.rank(); };
            if (std::ranges::any_of(operands, adds_axes)) return unknown_layout();
            List<Shape> options;
            for (const Ints& order : opinion->orders)
                options.push_back(strides_in_order(dims, with_all_axes(order, dims.count())));
            Layout layout = layout_with(dims, std::move(options), doubt_of(x));
            return layout || !identical(odd->dims, dims) ? layout : made_contiguous(*odd);
        }
        if (x.layout && may_have_1) return unknown_layout();
        earlier.append(opinion->orders);
        is_certain = is_certain && opinion->is_steady && opinion->orders.count() == 1;
    }
    if (std::ranges::all_of(earlier, std::ranges::is_sorted)) return nullptr;

    return is_certain ? layout_with(dims, {strides_in_order(dims, sorted_by(earlier, dims.count()))})
                      : unknown_layout();
}

Layout requested_layout(Op& op, const Tensor& x) {
    const Int format = fixed(op, "memory_format", static_cast<Int>(MemoryFormat::preserve));
    if (format == static_cast<Int>(MemoryFormat::preserve)) return layout_like(op, x);
    if (format == static_cast<Int>(MemoryFormat::contiguous)) return nullptr;
    const Int rank = format == static_cast<Int>(MemoryFormat::channels_last) ? 4 : 5;
    op.require(x.rank() == rank, "the memory format needs rank {}, but the tensor has rank {}", rank, x.rank());
    return layout_in({true}, x.dims);
}

ImageFormat image_format(Op& op, const Tensor& x) {
    if (!x.layout || !is_image(x.shape())) return {};
    const Ints wanted = channels_last_order(x.rank());
    List<ImageFormat> formats;
    for (const Shape& strides : possible_strides(op, x)) {
        const std::optional<Ints> order = order_of(op, x.dims, strides);
        if (!order || std::ranges::any_of(strides, [](Dim stride) { return stride.is(0); })) return {false, true};
        // With an axis of 1, whose stride may be any, the answer can go either way unless two others are out of order.
        Cond any_is_one = false;
        for (const Dim dim : x.dims) any_is_one = any_is_one || dim == 1;
        for (Int i = 0; i < order->count(); ++i) {
            for (const Int inner : order->from(i + 1)) {
                const Int outer = (*order)[i];
                if (!follows({outer, inner}, wanted))
                    any_is_one = any_is_one && (x.dims[outer] == 1 || x.dims[inner] == 1);
            }
        }
        // A slice with a step may leave an axis longer than the stride of the next one.
        Cond overlaps = false;
        for (Int i = 1; i < order->count() && follows(*order, wanted); ++i) {
            const Dim outer = strides[(*order)[i - 1]];
            const Dim extent = strides[(*order)[i]] * x.dims[(*order)[i]];
            if (!is_no_less(op, outer, extent)) overlaps = overlaps || outer < extent;
        }
        formats.push_back({follows(*order, wanted), any_is_one || overlaps});
    }
    if (formats.empty()) return {false, true};
    ImageFormat format = formats[0];
    if (formats.count() > 1) format.doubt = format.doubt || doubt_of(x);
    if (op.proves(!format.doubt)) format.doubt = false;
    return format;
}

Layout layout_in(const ImageFormat& format, const Shape& dims) {
    if (!is_image(dims) || (!format.has_channels_last && format.doubt.is_false())) return nullptr;
    List<Shape> options{strides_of(dims), strides_in_order(dims, channels_last_order(dims.count()))};
    if (format.has_channels_last) std::swap(options[0], options[1]);
    return layout_with(dims, std::move(options), format.doubt);
}

}  // namespace shapeproof::core::aten
