"""Fourier transforms, windows and mel filters."""

from ..builder import TYPES
from ..catalog import generator


@generator("DFT", unknown=0.25)
def dft(c):
    x = [*c.dims(2, 3), c.like(c.pick(1, 2))]
    axis = c.maybe(c.axis(len(x)) if c.rarely() else c.pick(0, 1, -2, -3))
    length = c.maybe(c.scalar(c.between(0, 9)))
    attributes = {"onesided": c.pick(None, 0, 1), "inverse": c.pick(None, 1)}
    if c.opset < 20:
        c.apply([c.input(x), length], axis=axis, **attributes)
    else:
        c.apply([c.input(x), length, None if axis is None else c.constant(axis)], **attributes)


@generator("STFT")
def stft(c):
    length = c.between(1, 5)
    x = [c.size(greatest=2), c.size(greatest=14), *([] if c.rarely() else [c.like(1)])]
    window = c.maybe(c.size(length), 0.7)
    step = c.size(c.between(1, 4))
    frame = c.like(length) if not window or c.chance(0.3) else None
    c.apply(
        [c.input(x), c.scalar(step), window and c.input([window]), frame and c.scalar(frame)],
        onesided=c.pick(None, 0, 1),
    )
    # The runtime divides by these without a look.
    c.invalid_when(lambda at: at(step) == 0 or at(window or frame) == 0)


@generator("HannWindow", "HammingWindow", "BlackmanWindow")
def window(c):
    size = c.between(-1, 8)
    c.apply(
        [c.ints([size]) if c.rarely() else c.scalar(size, c.pick("i32", "i64"), 0.6)],
        output_datatype=c.pick(None, TYPES["f64"], TYPES["i32"]),
    )


@generator("MelWeightMatrix", unknown=0.25)
def mel_weight_matrix(c):
    edges = (-10 if c.rarely() else c.pick(0, 100), c.pick(2000, 3000, 4000, 4096, 4500))
    c.apply(
        [
            c.scalar(c.between(0, 6)),
            c.scalar(c.between(0, 17), symbolic=0.3),
            c.constant(c.pick(8000, 8192, 16000)),
            *(c.constant(edge, "f32") for edge in edges),
        ],
        output_datatype=c.pick(None, TYPES["f64"]),
    )
