import pytest
import torch
from prover_programs import even_and_odd_columns, padded_blocks, two_halves
from torch._dynamo.testing import CompileCounterWithBackend
from torch._dynamo.utils import counters
from torch._inductor.utils import fresh_cache

from shapeproof.torch import prover


@pytest.fixture(autouse=True)
def fresh_compiler():
    torch.compiler.reset()
    counters.clear()


@pytest.mark.parametrize("function", [padded_blocks, even_and_odd_columns, two_halves])
def test_one_graph_serves_all_lengths_and_small_ones_get_their_own(function):
    backend = CompileCounterWithBackend("aot_eager")
    compiled = torch.compile(function, backend=backend, dynamic=True, fullgraph=True)
    with prover() as counts:
        for n in range(32, 92):
            x = torch.randn(3, n)
            torch.testing.assert_close(compiled(x), function(x))
        assert backend.frame_count == 1
        assert counts.settled
        for n in (1, 2):
            x = torch.randn(3, n)
            torch.testing.assert_close(compiled(x), function(x))


def test_a_guard_does_not_prove_itself():
    def function(x):
        return x + (1 if torch.sym_max(0, x.shape[0] % 10 - 3) == x.shape[0] % 10 - 3 else 2)

    compiled = torch.compile(function, backend="eager", dynamic=True)
    with prover():
        for n in (45, 41):
            torch.testing.assert_close(compiled(torch.zeros(n)), function(torch.zeros(n)))


@pytest.mark.parametrize("trains", [False, True])
def test_inductors_caches_keep_what_was_proved_from_another_input(trains):
    # Both have the same graph, which doesn't take y. Only in the first does x surely have 8 rows.
    def related(x, y):
        return x[:8] @ x[:8].T if x.size(0) % (4 * y.size(0)) == 0 else x

    def unrelated(x, y):
        return x[:8] @ x[:8].T

    def check(function, rows):
        torch.compiler.reset()
        x, y = torch.randn(rows, 7, requires_grad=trains), torch.randn(3)
        with prover():
            result = torch.compile(function, dynamic=True)(x, y)
        expected = function(x, y)
        torch.testing.assert_close(result, expected)
        if trains:
            torch.testing.assert_close(torch.autograd.grad(result.sum(), x), torch.autograd.grad(expected.sum(), x))

    # Without vector instructions, there is less C++ to compile.
    with fresh_cache(), torch._inductor.config.patch({"cpp.vec_isa_ok": False, "compile_threads": 1}):
        check(related, 24)
        check(related, 36)
        assert counters["aot_autograd"]["autograd_cache_hit"] == 1
        check(unrelated, 5)
