#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::aten {
namespace {

/// The axes that a transform works on, and the lengths that it is asked for. -1 is the input's own.
std::pair<Ints, Shape> axes_and_lengths(Op& op, Int rank) {
    const std::string_view name = base_name(op);
    Shape lengths = numbers(op, has_argument(op, "n") ? "n" : has_argument(op, "s") ? "s" : "last_dim_size");
    Ints axes = fixed_list(op, "dim");
    if (!has_argument(op, "dim")) {
        const Int count = name.ends_with('2') ? 2 : !name.ends_with('n') ? 1 : lengths.empty() ? rank : lengths.count();
        for (Int axis = -count; axis < 0; ++axis) axes.push_back(axis);
    }
    const auto is_as_usual = [&](Int axis) { return axis >= 0 && axis < rank && std::ranges::count(axes, axis) == 1; };
    if (name.starts_with('_') && !std::ranges::all_of(axes, is_as_usual))
        op.give_up("the kernel doesn't check its axes");
    if (axes.empty()) op.give_up("the rule doesn't cover a transform along no axis");
    if (has_argument(op, "s"))
        op.require(lengths.size() == axes.size(), "there are {} lengths for {} axes", lengths.count(), axes.count());
    if (!has_argument(op, "s") && !lengths.empty())
        op.require(lengths[0] >= 1, "the length must be positive, but is {}", lengths[0]);
    return {distinct_axes(op, axes, rank), joined(Shape(axes.size() - lengths.size(), -1), lengths)};
}

void fourier(Op& op) {
    Shape dims = shape(op, "self");
    leave_out_empty(op, dims);
    const std::string_view name = base_name(op);
    const auto [axes, lengths] = axes_and_lengths(op, dims.count());
    const bool gives_reals = name.starts_with("fft_irfft") || name == "_fft_c2r";
    const bool gives_half = name.starts_with("fft_rfft") || (name == "_fft_r2c" && flag(op, "onesided"));
    for (Int i = 0; i < axes.count(); ++i) {
        Dim& dim = dims[axes[i]];
        const bool is_last = i + 1 == axes.count();
        if (is_last && name == "_fft_c2r")
            op.inexact("the input is not half of the spectrum", dim != floor_div(lengths[i], 2) + 1);
        dim = select(lengths[i] == -1, is_last && gives_reals ? 2 * (dim - 1) : dim, lengths[i]);
        op.require(dim >= 1, "a transform needs a positive length, but gets {}", dim);
        if (is_last && gives_half) dim = floor_div(dim, 2) + 1;
    }
    give_shape(op, 0, std::move(dims), unknown_layout());
}

void stft(Op& op) {
    const Shape x = shape(op, "self");
    op.require(x.count() == 1 || x.count() == 2, "the input must have rank 1 or 2, but has rank {}", x.count());
    leave_out_empty(op, x);
    if (overload_of(op) == "center" && flag(op, "center", true)) op.give_up("the rule doesn't cover centring");
    const Dim size = number(op, "n_fft");
    const Dim hop = number(op, "hop_length", floor_div(size, 4));
    const Dim window = number(op, "win_length", size);
    op.require(hop >= 1 && window >= 1 && window <= size, "a hop of {} and a window of {} don't suit frames of {}", hop,
               window, size);
    op.require(size <= x[-1], "a frame of {} doesn't fit a signal of {}", size, x[-1]);
    if (has_argument(op, "window"))
        require_dims(op, shape(op, "window"), {window}, "axis {} of the window must be {}, but is {}");
    const bool is_real = std::ranges::all_of(all_operands(op), [](const Tensor& operand) {
        return operand.type != ElementType::c64 && operand.type != ElementType::c128;
    });
    const Dim bins = flag(op, "onesided", is_real) ? floor_div(size, 2) + 1 : size;
    Shape dims = joined(x.slice(0, -1), {bins, floor_div(x[-1] - size, hop) + 1});
    if (!flag(op, "return_complex", true)) dims.push_back(2);
    give_shape(op, 0, std::move(dims), unknown_layout());
}

}  // namespace

void register_fourier(Ops& ops) {
    ops.add(
           "_fft_r2c _fft_c2r _fft_c2c fft_fft fft_ifft fft_rfft fft_irfft fft_fft2 fft_ifft2 fft_rfft2 fft_irfft2 "
           "fft_fftn "
           "fft_ifftn fft_rfftn fft_irfftn",
           fourier)
        .pure();
    ops.add("stft stft.center", stft).pure();
}

}  // namespace shapeproof::core::aten
