#include <bit>

#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/operands.h"
#include "rules/values/real.h"

namespace shapeproof::core::onnx {
namespace {

constexpr int dft_axis_is_an_input_since = 20;

/// The kernels take a list of one too.
Dim true_scalar(Op& op, Int index) {
    const Dim value = op.scalar(index);
    check_on_loading(op, !value.is_constant() || op.shape(index).empty(), "input {} is a scalar", index);
    return value;
}

Dim frequency_bins(Dim length, bool onesided) { return onesided ? trunc_div(length, 2) + 1 : length; }

void require_real_or_complex(Op& op, Dim parts) {
    op.require(parts == 1 || parts == 2, "the last axis must be 1 (real) or 2 (complex), but is {}", parts);
}

Int dft_axis(Op& op, Int rank) {
    const Int fallback = op.version() >= dft_axis_is_an_input_since ? -2 : op.integer("axis", 1);
    const Int axis = op.axis(op.has_input(2) ? op.constant(true_scalar(op, 2)) : fallback, rank);
    op.require(axis != rank - 1, "the last axis holds the parts of a number, so it can't be transformed");
    return axis;
}

/// For a length that is no power of 2, the runtime copies all samples into a buffer of the least power of 2 that holds
/// two transforms.
Cond may_overrun_buffer(Dim samples, Dim length) {
    const std::optional<Int> fixed = length.constant();
    if (!fixed || *fixed > INT32_MAX) return samples >= 2 * length;
    const auto count = static_cast<std::uint64_t>(*fixed);
    return std::has_single_bit(count) ? Cond(false) : samples > static_cast<Int>(std::bit_ceil(2 * count));
}

void dft(Op& op) {
    const Shape& x = op.shape(0);
    const Int axis = dft_axis(op, x.count());
    if (x.count() == 2) op.give_up("the runtime and the spec read a signal of rank 2 differently");
    const bool onesided = op.flag("onesided");
    require_real_or_complex(op, x[-1]);
    op.require(x[axis] >= 1, "the signal must not be empty");
    const Dim length = op.has_input(1) ? true_scalar(op, 1) : x[axis];
    op.require(length >= 1, "dft_length must be positive, but is {}", length);
    op.inexact("the runtime may write out of bounds for a signal of over twice dft_length",
               may_overrun_buffer(x[axis], length));
    op.require_portable(!onesided || !op.flag("inverse"),
                        "the spec's one-sided inverse is a real signal, the runtime's isn't");
    if (onesided) {
        const Cond suits = x[-1] == (op.flag("inverse") ? 2 : 1);
        check_on_loading(op, suits.is_true() || !x[-1].is_constant(),
                         "a one-sided transform takes a real signal, and its inverse a complex one");
        op.require_portable(suits, "the spec has no one-sided transform of a complex signal");
    }
    Shape y = x;
    y[axis] = frequency_bins(length, onesided);
    y[-1] = 2;
    op.output(0, y);
}

Dim frame_length(Op& op) {
    op.require(op.has_input(2) || op.has_input(3), "there must be a window or a frame_length");
    if (!op.has_input(2)) return op.scalar(3);
    const Dim length = op.shape(2, 1)[0];
    if (op.has_input(3)) {
        const Dim stated = op.scalar(3);
        op.require(stated == length, "frame_length is {}, but the window's length is {}", stated, length);
    }
    return length;
}

void stft(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() == 2 || x.count() == 3, "the signal must have rank 2 or 3, but has rank {}", x.count());
    op.require_portable(x.count() == 3, "the spec's signal has rank 3");
    if (x.count() == 3) require_real_or_complex(op, x[2]);
    const Dim step = op.scalar(1);
    const Dim length = frame_length(op);
    op.require(step >= 1, "frame_step must be positive, but is {}", step);
    op.require(length >= 1, "a frame's length must be positive, but is {}", length);
    op.require(length <= x[1], "a frame of {} samples must fit the signal's {}", length, x[1]);
    // The runtime divides in float32 here.
    const Real steps = real_binary(RealBinary::divide, real_of(x[1] - length, ElementType::f32),
                                   real_of(max(step, 1), ElementType::f32), ElementType::f32);
    op.output(0, {x[0], floored(op, steps) + 1, frequency_bins(length, op.flag("onesided", true)), 2});
}

void window(Op& op) {
    const Dim size = true_scalar(op, 0);
    op.require(size >= 0, "the size must be positive, but is {}", size);
    check_on_loading(op, !size.is(0), "the size is positive");
    op.require_portable(size >= 1, "the spec has no empty window");
    op.output(0, {size}, type_attribute(op, "output_datatype", ElementType::f32));
}

void require_edge_in_spectrum(Op& op, Int index, Dim length, Dim sample_rate) {
    const Tensor& edge = op.input(index);
    op.require(product(edge.shape()) == 1, "input {} must be one frequency", index);
    if (!edge.reals) return op.require_of_contents(edge, "an edge frequency must lie in the spectrum");
    const Real scaled =
        real_binary(RealBinary::multiply, real_of(length + 1, ElementType::f32), (*edge.reals)[0], ElementType::f32);
    const Dim bin = floored(
        op, real_binary(RealBinary::divide, scaled, real_of(max(sample_rate, 1), ElementType::f32), ElementType::f32));
    op.require(bin >= 0 && bin < frequency_bins(length, true), "an edge frequency falls in bin {} of {}", bin,
               frequency_bins(length, true));
}

void mel_weight_matrix(Op& op) {
    const Dim bands = op.scalar(0);
    const Dim length = op.scalar(1);
    const Dim sample_rate = op.scalar(2);
    op.require(bands >= 0, "num_mel_bins must not be negative");
    op.require(sample_rate >= 1, "the sample rate must be positive, but is {}", sample_rate);
    require_edge_in_spectrum(op, 3, length, sample_rate);
    require_edge_in_spectrum(op, 4, length, sample_rate);
    op.output(0, {frequency_bins(length, true), bands}, type_attribute(op, "output_datatype", ElementType::f32));
}

}  // namespace

void register_signal_ops(Registry& registry) {
    registry.add("ai.onnx", "DFT", 17, dft).pure();
    registry.add("ai.onnx", "STFT", 17, stft).pure();
    registry.add("ai.onnx", {"HannWindow", "HammingWindow", "BlackmanWindow"}, 17, window).pure();
    registry.add("ai.onnx", "MelWeightMatrix", 17, mel_weight_matrix).pure();
}

}  // namespace shapeproof::core::onnx
