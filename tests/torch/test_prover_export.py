import itertools
import random
import re

import pytest
import torch
from prover_programs import even_and_odd_columns, export, padded_blocks, two_halves, windows
from torch._dynamo.exc import UserError
from torch.export import Dim

from shapeproof.torch import prover

LENGTHS = [*range(32, 72), *random.Random(0).sample(range(72, 4095), 18), 4095, 4096]


def length(least=32, greatest=4096):
    return Dim("n", min=least, max=greatest)


def refusal(function, size, dim, **options):
    with prover(), pytest.raises(UserError, match="Constraints violated") as caught:
        export(function, [torch.randn(3, size)], [{1: dim}], **options)
    return str(caught.value)


def outcomes(program, function, inputs):
    """For each input, whether the program takes it. If so, its result must be right."""
    module, taken = program.module(), []
    for arguments in inputs:
        try:
            result = module(*arguments)
        except AssertionError as error:
            assert "Guard failed" in str(error)
            taken.append(False)
        else:
            torch.testing.assert_close(result, function(*arguments))
            taken.append(True)
    return taken


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("function", [padded_blocks, even_and_odd_columns, two_halves])
def test_a_refused_program_exports_and_matches_eager(function, strict):
    arguments = function, [torch.randn(3, 101)], [{1: length()}]
    with prover() as counts:
        program = export(*arguments, strict=strict)
    assert 0 < counts.settled <= counts.asked
    assert all(outcomes(program, function, [[torch.randn(3, n)] for n in LENGTHS]))
    with pytest.raises(UserError, match="Constraints violated"):
        export(*arguments, strict=strict)


def test_windows_export_and_match_eager():
    with prover():
        dims = {1: Dim("h", min=32, max=4096), 2: Dim("w", min=32, max=4096)}
        program = export(windows, [torch.randn(2, 45, 52, 3)], [dims])
    sizes = [*itertools.product(range(35, 42), repeat=2), *((n, 33) for n in LENGTHS), *((32, n) for n in LENGTHS)]
    assert all(outcomes(program, windows, [[torch.randn(2, *size, 3)] for size in sizes]))


def test_a_tensor_without_gaps_keeps_its_noted_memory_format():
    with prover():
        program = export(lambda x: (x * 2, x[:, 1:]), [torch.randn(3, 101)], [{1: length()}])
    results = program.graph.output_node().args[0]
    assert [node.meta["tensor_meta"].memory_format for node in results] == [torch.contiguous_format, None]


def test_a_program_is_decomposed_saved_and_loaded(tmp_path):
    with prover():
        program = export(two_halves, [torch.randn(3, 101)], [{1: length()}]).run_decompositions()
    torch.export.save(program, tmp_path / "halves.pt2")
    assert all(outcomes(torch.export.load(tmp_path / "halves.pt2"), two_halves, [[torch.randn(3, n)] for n in LENGTHS]))


@pytest.mark.parametrize("dim", [Dim.AUTO, Dim("n"), Dim("n", min=2, max=99)], ids=["auto", "named", "from 2"])
def test_what_holds_only_from_2_on_still_refuses_0_and_1(dim):
    def function(x):
        n = x.shape[0]
        return x.sum() + (1 if n // 2 * 3 > n - 1 else 2)

    with prover():
        program = export(function, [torch.randn(9)], [{0: dim}])
    assert outcomes(program, function, [[torch.randn(n)] for n in range(6)]) == [True, False, True, True, True, True]


def test_an_integer_input_may_be_negative():
    def function(x, k):
        return x + (1 if k // 2 * 3 >= k - 1 else 2)

    with prover():
        program = export(function, [torch.randn(3), 9], [None, Dim.DYNAMIC])
    assert outcomes(program, function, [[torch.randn(3), k] for k in (-9, 0, 1, 40)]) == [False, True, True, True]


def test_dropping_implied_guards_admits_the_same_sizes():
    def function(x, y):
        n, m = x.shape[0], y.shape[0]
        passes = n % 2 == 0 and n > 3 and n % 4 == 0 and (n - 1) // 8 != 0 and n != 2 * m and n % m != 0 and m < 9
        return x.sum() + y.sum() + (1 if passes else 2)

    arguments = function, [torch.randn(16), torch.randn(5)], [{0: Dim.AUTO}] * 2
    with prover() as counts:
        helped = export(*arguments)
    alone = export(*arguments)
    inputs = [[torch.randn(n), torch.randn(m)] for n in range(30) for m in range(1, 12)]
    assert outcomes(helped, function, inputs) == outcomes(alone, function, inputs)
    assert len(alone._guards_code) - len(helped._guards_code) == counts.dropped_guards == 2


def test_a_guard_does_not_prove_itself():
    def function(x):
        return x + (1 if torch.sym_max(0, x.shape[0] % 10 - 3) == x.shape[0] % 10 - 3 else 2)

    assert "n = 32" in refusal(lambda x: function(x[0]), 45, length())


def test_a_branch_on_data_is_decided_from_asserts():
    def function(x):
        kept = x[x > 0]
        torch._check(kept.shape[0] % 4 == 0)
        return kept + 1 if (kept.shape[0] + 1) // 2 * 2 == kept.shape[0] else kept - 1

    with pytest.raises(Exception, match="data-dependent"):
        export(function, [torch.ones(8)], [None])
    with prover():
        module = export(function, [torch.ones(8)], [None]).module()
    x = torch.tensor([1.0, -1] * 4)
    torch.testing.assert_close(module(x), function(x))
    with pytest.raises(RuntimeError, match="Runtime assertion failed"):
        module(torch.tensor([1.0] * 3 + [-1] * 5))


def branch_on(condition):
    return lambda x: x + (1 if condition(x.shape[1]) else 2)


@pytest.mark.parametrize(
    ("function", "size", "dim", "least", "pasted"),
    [
        (lambda x: x.view(3, -1, 8), 104, length(), 33, "8 * Dim('_n', min=4, max=512)"),
        (padded_blocks, 101, Dim("n"), 2, "Dim('n', min=9)"),
        (branch_on(lambda n: n % 5 == 3 and n < 200), 43, length(), 32, "5 * Dim('_n', min=6, max=39) + 3"),
        (branch_on(lambda n: n * n <= 5000), 43, length(), 71, "Dim('n', min=32, max=70)"),
        (lambda x: x + torch.ones(43), 43, length(), 32, "43"),
    ],
)
def test_a_failure_gives_a_dim_that_exports(function, size, dim, least, pasted):
    message = refusal(function, size, dim)
    assert f"the least size that breaks a guard is n = {least}:" in message
    assert f"\n    n = {pasted}\n" in message + "\n"
    with prover():
        program = export(function, [torch.randn(3, size)], [{1: eval(pasted)}])
    assert all(outcomes(program, function, [[torch.randn(3, size)]]))


@pytest.mark.parametrize(
    "condition",
    [lambda n: n % 8 > 5, lambda n: n * n % 97 == 66 and n < 170, lambda n: n != 64, lambda n: n % 100 < 70],
)
def test_a_failure_gives_the_exact_sizes_where_no_dim_fits(condition):
    message = refusal(branch_on(condition), 39, length(greatest=400))
    passing = re.search(r"are exactly (?:those in range where )?(.*?)(?:, which no Dim can express)?\.\n", message)[1]
    assert [n for n in range(32, 401) if eval(passing)] == [n for n in range(32, 401) if condition(n)]
    assert f"is n = {next(n for n in range(32, 401) if not condition(n))}:" in message


def test_a_failure_is_explained_in_strict_mode_and_for_a_derived_dim():
    assert "n = 8 * Dim('_n', min=4, max=512)" in refusal(lambda x: x.view(3, -1, 8), 104, length(), strict=True)
    assert "k = 20\n" in refusal(branch_on(lambda n: n == 40), 40, 2 * Dim("k", min=4, max=99))


def test_a_guard_on_a_derived_dim_stays_though_it_narrowed_the_range():
    function = branch_on(lambda n: n < 50)
    with prover():
        program = export(function, [torch.randn(3, 40)], [{1: 2 * Dim("k", min=4, max=99)}])
    assert outcomes(program, function, [[torch.randn(3, n)] for n in (48, 50)]) == [True, False]


def test_a_guard_on_floats_leaves_the_passing_sizes_unsaid():
    message = refusal(branch_on(lambda n: n % 2 == 1 and n * 0.3 < 50.5), 43, length())
    assert "n = 32 breaks the guard" in message
    assert "exactly" not in message


def test_a_failure_gives_sizes_that_break_a_guard_on_two_dims():
    with prover(), pytest.raises(UserError) as caught:
        export(torch.add, [torch.randn(43), torch.randn(43)], [{0: length()}, {0: Dim("m", min=40, max=99)}])
    n, m = map(int, re.search(r"links dims, and is false at n = (\d+), m = (\d+)", str(caught.value)).groups())
    assert n != m and 32 <= n <= 4096 and 40 <= m <= 99
