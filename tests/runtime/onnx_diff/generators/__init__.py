"""One module an op family; each is found automatically.

A generator takes a `Case` (case.py, builder.py), draws operands and attributes, and applies the op:

    @generator("Concat")
    def concat(c):
        dims = c.dims(1, 4)                      # 1 to 4 sizes, mostly symbols, 0 and 1 included
        axis = c.axis(len(dims))                 # rarely out of range
        c.apply([c.input(dims), c.input(c.like(dims))], axis=axis)   # `like`: equal, but rarely not

`c.op` and `c.opset` say what is being drawn. Aim at about two valid cases in three. The model is then run at the
drawn sizes, at near ones, at the witness and at the counterexample, and every result's shape and type is compared.

    c.ints([n, -1]), c.scalar(n * 2)   operands: constants, or computed from Shape
    int(n)                             the drawn value of a size
    c.reveal(result)                   also compare a small result's elements
    c.data([1, 2])                     an operand whose contents shapeproof can't see
    c.input(dims, "i64", fill=lambda rng, shape, at: rng.integers(0, max(at(n), 1), shape))

Where the runtime has no kernel or checks nothing, say what the spec expects:

    c.invalid_when(lambda at: at(n) != at(m))
    c.expect(lambda at: {y: at(dims)} if at(n) > 0 else None)
    c.use_reference()

Run it with `python -m tests.runtime.onnx_diff Concat -n 50`, and one case again with `... Concat:17`.
"""
