"""Graphs for the tests of the page, in the text syntax of onnx.parser, beside those of conftest.py."""

import itertools

import onnx


def _joined(texts):
    return ", ".join(texts)


GRAPHS = {
    "clash": "g (float[N, 2] x, float[M, 2] z) => (y) { [join] y = Concat<axis = 1>(x, z) }",
    "kv_cache": """g (float[M] mask, float[S] new, float[P] past) => (y) {
        [append] keys = Concat<axis = 0>(past, new)
        [apply] y = Add(keys, mask)
    }""",
    "table": """g (float[batch, n, 4] x, float[512, 4] table) => (y) <int64 zero = {0}, int64 one = {1}> {
        shape = Shape(x)
        n = Gather(shape, one)
        positions = Range(zero, n, one)
        [look_up] rows = Gather(table, positions)
        [add] y = Add(x, rows)
    }""",
    "squeezed": """g (float[a, b] x, float[2, 3] w) => (y) {
        [drop] s = Squeeze(x)
        [weigh] y = MatMul(s, w)
    }""",
    # Its dims divide negative numbers.
    "remainders": """g (float[a] x, float[b] z) => (y) <int64[1] seven = {7}, int64[1] four = {4}> {
        p = Shape(x)
        q = Shape(z)
        difference = Sub(p, q)
        rest = Mod(difference, seven)
        quotient = Div(difference, four)
        size = Add(rest, quotient)
        [fill] y = ConstantOfShape(size)
    }""",
    "steered": """g (float[n, 2] x, float[1, 2] last, bool use_cache) => (y) {
        [choose] y = If(use_cache) <
            then_branch = a () => (float[?, ?] p) { [one_token] p = Concat<axis = 1>(x, last) },
            else_branch = b () => (float[?, ?] q) { q = Relu(x) }>
    }""",
    "refused": "g (double[n, 1, 8] x, double[1, 1, 3] w) => (y) { [conv] y = Conv(x, w) }",
    # The last but one of 30 operands is at fault.
    "wide": f"""g ({_joined(f"float[{'M' if i == 28 else 'N'}, {i + 1}] x{i}" for i in range(30))}) => (y) {{
        [join] y = Concat<axis = 1>({_joined(f"x{i}" for i in range(30))})
    }}""",
    # n0 == n1 == ... == n11, but n0 == 3 and n11 == 5.
    "long_conflict": f"""g ({_joined(f"float[n{i}, 1] x{i}" for i in range(12))},
                            float[3, 1] a, float[5, 1] b) => (y) {{
        [first] z = Concat<axis = 1>(x0, a)
        {" ".join(f"[tie{i}] t{i} = Concat<axis = 1>(x{i}, x{i + 1})" for i in range(11))}
        [last] y = Concat<axis = 1>(x11, b)
    }}""",
    # A long condition, many symbols, a branch limit, and data conditions.
    "crowded": f"""g ({_joined(f"float[rows_of_layer_{i}] x{i}, int64[2] ids{i}" for i in range(24))},
                      float[n] z, float[50] table, float[3] three, bool flag) => (y) {{
        {" ".join(f"[mix{i}] m{i} = Add(x{i}, z) [embed{i}] e{i} = Gather(table, ids{i})" for i in range(24))}
        joined = Concat<axis = 0>({_joined(f"m{i}" for i in range(24))})
        [choose] y = If(flag) <
            then_branch = a () => (float[?] p) {{ [only_three] p = Add(z, three) }},
            else_branch = b () => (float[?] q) {{ q = Relu(z) }}>
    }}""",
    "hidden": """g (float[batch, 768] pooled, float[batch, n, 768] tokens, float[768, batch] turned,
                    float[batch, 7680] broad) => (y) { y = Relu(pooled) }""",
}


def chain(names):
    """Each value is the Relu of the one before it, and the last one is added to the first, of another length."""
    helper = onnx.helper
    nodes = [helper.make_node("Relu", [a], [b], name=b) for a, b in itertools.pairwise(names[1:-1])]
    nodes.append(helper.make_node("Add", [names[-2], names[0]], [names[-1]], name=names[-1]))
    shapes = {names[0]: ["m", 4], names[1]: ["n", 4], names[-1]: [None, 5]}
    *inputs, output = (helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shapes[name]) for name in shapes)
    graph = helper.make_graph(nodes, "chain", inputs, [output])
    return helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 18)])
