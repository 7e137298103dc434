"""Solvers, determinants and factorisations."""

import numpy as np

from ..operands import broadcastable, by_example, filled, with_all_results
from . import generates


def matrices(p, dims, dtype="float32"):
    """They are symmetric and positive definite where they are square."""
    return p.input(dims, dtype, lambda shape, actual: np.eye(*shape[-2:]) + 0.1 if len(shape) > 1 else 1)


def squares(p, dtype="float32"):
    side = p.size()
    return matrices(p, [*p.shape(0, 2), side, side], dtype)


def any_type(p):
    return p.pick("float32", "float64", "complex64")


@generates("inverse", "det", "slogdet", "slogdet_v2", "eig", "eigvals")
@by_example
def of_squares(p):
    x = squares(p, any_type(p))
    p.relies_on(lambda shape: len(shape) > 1, x)
    return p.op(x)


@generates("cholesky", "matrix_power")
@by_example
def cholesky(p):
    return p.op(squares(p), p.chance() if p.op_name == "cholesky" else p.integer(-2, 3))


@generates("eigh", "eigvalsh")
@by_example
def hermitian_eigenvalues(p):
    x = squares(p, any_type(p))
    return p.op(x, "L") if p.op_name == "eigh" else p.op(x, "U", p.chance())[0]


@generates("solve", "triangular_solve", "cholesky_solve")
@by_example
def solve(p):
    batch, side = p.shape(0, 2), p.size()
    a = matrices(p, [*broadcastable(p, batch), side, side])
    b = p.input([side] if p.op_name == "solve" and p.chance(0.3) else [*broadcastable(p, batch), side, p.size()])
    if p.op_name == "solve":
        p.relies_on(lambda a, b: a[-1] in b[-2:], a, b)
        return p.op(a, b)
    p.relies_on(lambda a, b: a[-1] == b[-2], a, b)
    return p.op(b, a, p.chance()) if p.op_name == "cholesky_solve" else p.op(a, b, p.chance(), p.chance(), p.chance())


@generates("lu_solve")
@by_example
def lu_solve(p):
    batch, side = p.shape(0, 2), p.size()
    b, factors = p.input([*batch, side, p.size()]), matrices(p, [*batch, side, side])
    pivots = p.input([*batch, side], "int32", filled(1))
    p.relies_on_agreement(b, factors, pivots)
    return p.op(b, factors, pivots, "N")


@generates("multi_dot")
@by_example
def multi_dot(p):
    sides = p.shape(3, 5)
    shapes = [sides[i : i + 2] for i in range(len(sides) - 1)]
    shapes[0], shapes[-1] = shapes[0][p.pick(0, 0, 1) :], shapes[-1][: p.pick(2, 2, 1)]
    return p.op([p.input(shape) for shape in shapes])


@generates("matmul_with_flatten")
@by_example
def matmul_with_flatten(p):
    rows, inner, columns = (p.shape(1, 2) for _ in range(3))
    return p.op(p.input(rows + inner), p.input(inner + columns), len(rows), len(inner))


@generates("spectral_norm")
@by_example
def spectral_norm(p):
    dims, axis = p.shape(2, 3), p.integer(0, 1)
    others = dims[1 - axis] * (dims[2] if len(dims) > 2 else 1)
    weight, vectors = p.input(dims), (p.input([dims[axis]]), p.input([others]))
    p.relies_on_agreement(*vectors)
    return p.op(weight, *vectors, axis, p.integer(0, 2), 1e-12)


@generates("qr")
@by_example
def qr(p):
    mode = p.pick("reduced", "complete", "r")
    return p.op(matrices(p, p.shape(2, 4)), mode)[mode == "r" :]


@generates("svd")
@by_example
def svd(p):
    return p.op(matrices(p, p.shape(2, 4), any_type(p)), p.chance())


@generates("lu", "lu_")
@by_example
def lu(p):
    return p.op(matrices(p, p.shape(2, 4)), p.chance(0.85))


@generates("lu_unpack")
@by_example
def lu_unpack(p):
    batch, side = p.shape(0, 2), p.size()
    x = matrices(p, [*batch, *p.pick([side, side], [side + 1, side], [side, side + 2])])
    pivots = p.input([*batch, side], "int32", filled(1))
    p.relies_on(lambda x, pivots: len(x) > 1 and pivots == [*x[:-2], min(x[-2:])], x, pivots)
    return p.op(x, pivots, True, True)


@generates("lstsq")
@by_example
def lstsq(p):
    batch, rows, driver = p.shape(0, 2), p.size(), p.pick("gels", "gelsy", "gelsd", "gelss")
    results = p.op(matrices(p, [*batch, rows, p.size()]), p.input([*batch, rows, p.size()]), 1e-6, driver)
    return [results[0], *results[2 : {"gels": 2, "gelsy": 3}.get(driver, 4)]]


@generates("matrix_rank", "matrix_rank_tol")
@by_example
def matrix_rank(p):
    batch, side, hermitian = p.shape(0, 2), p.size(), p.chance()
    x = matrices(p, [*batch, side, side if hermitian else p.size()])
    if p.op_name == "matrix_rank":
        return p.op(x, 0.0, p.chance(), hermitian)
    return with_all_results(p.op(x, p.input(broadcastable(p, batch)), False, hermitian), 1)
