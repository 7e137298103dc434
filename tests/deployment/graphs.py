"""Small models, each with a kind of condition that real ones have."""

UP = "float[4] twice = {1, 1, 2, 2}"

GRAPHS = {
    "free": "g (float[batch, 3, n] x) => (y) { [act] y = Relu(x) }",
    "fixed": "g (float[2, 3] x) => (y) { [act] y = Relu(x) }",
    "pyramid": f"""g (float[batch, 1, h, w] x) => (y) <{UP}> {{
        a = MaxPool<kernel_shape = [1, 1], strides = [2, 2]>(x)
        b = MaxPool<kernel_shape = [1, 1], strides = [2, 2]>(a)
        c = MaxPool<kernel_shape = [1, 1], strides = [2, 2]>(b)
        d = Resize(c, "", twice)
        [low] e = Concat<axis = 1>(b, d)
        f = Resize(e, "", twice)
        [high] y = Concat<axis = 1>(a, f)
    }}""",
    "positions": """g (float[batch, n] x, float[batch, n] mask) => (y)
        <float[6] table = {1, 2, 3, 4, 5, 6}, int64[1] zero = {0}> {
        length = Shape<start = 1>(x)
        first = Slice(table, zero, length)
        [place] placed = Add(x, first)
        y = Mul(placed, mask)
    }""",
    "window": """g (float[batch, 1, samples] x) => (y) <float[1, 1, 5] w = {1, 1, 1, 1, 1}> {
        [conv] y = Conv<strides = [3]>(x, w)
    }""",
    "odd": """g (float[n] x) => (y) <int64[2] pads = {0, 3}, int64[2] rows = {-1, 4}> {
        padded = Pad(x, pads)
        [rows] y = Reshape(padded, rows)
    }""",
    "cache": """g (float[past] old, float[n] new, float[total] mask) => (y) <int64[1] zero = {0}> {
        keys = Concat<axis = 0>(old, new)
        count = Shape(keys)
        seen = Slice(mask, zero, count)
        pair = Unsqueeze(seen, zero)
        [weigh] y = MatMul(pair, keys)
    }""",
    "declared": """g (float[past] old, float[n] new, float["past + n"] mask) => (y) <int64[1] zero = {0}> {
        keys = Concat<axis = 0>(old, new)
        pair = Unsqueeze(mask, zero)
        y = MatMul(pair, keys)
    }""",
    "broadcast": "g (float[a, 2] x, float[b, 2] z) => (y) { [add] y = Add(x, z) }",
    "patches": "g (float[h, w] x) => (y) <int64[1] all = {36}> { [flat] y = Reshape(x, all) }",
    "quads": "g (float[h, w] x) => (y) <int64[2] rows = {-1, 4}> { [rows] y = Reshape(x, rows) }",
    "kept": "g (float[batch, n] x) => (found, y) { [where] found = NonZero(x) y = Neg(x) }",
}
NEVER = "g (float[n, 4] x, float[n, 5] z) => (y) { [join] y = Concat<axis = 0>(x, z) }"
UNDECIDED = """g (float[n] x) => (z) <int64[2] rows = {-1, 2}> {
    [rows] y = Reshape(x, rows)
    [odd] z = my.Mystery(y)
}"""
