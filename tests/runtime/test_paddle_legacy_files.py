"""How .pdmodel files are found and named, and what becomes of unmapped ops and of damaged files."""

import random

import pytest
from paddle_legacy.builder import FLOAT32, build, parsed
from paddle_legacy.programs import PROGRAMS
from paddle_models.compare import Sandbox


def _contents(make):
    return build(make)[1]


def saved(make):
    with Sandbox() as sandbox:
        return sandbox.call(_contents, make)


@pytest.fixture
def answer(shapeproof, tmp_path):
    def ask(command, contents):
        (tmp_path / "inference.pdmodel").write_bytes(contents)
        return shapeproof.json(command, tmp_path)

    return ask


def mismatch(p):
    x = p.input("n", 3)
    p.op("concat", X=[x, x], axis=0, into={"Out": x})
    return p.op("elementwise_add", X=x, Y=p.weight(4, 3))


def test_nodes_and_values_have_the_names_in_the_file(answer):
    contents = saved(mismatch)
    checked = answer("check", contents)
    assert checked["valid_when"] == "x0_0 == 2"
    assert checked["counterexample"]["node"].startswith("elementwise_add(elementwise_add_")
    assert "builder.py" in checked["counterexample"]["source"]
    values = answer("infer", contents)["values"]
    assert (values["x0"]["shape"], values["x0.1"]["shape"]) == ([2, 3], [4, 3])


def unmapped_op(p):
    return p.op("flatten2", X=p.input("n", 2, 3), axis=1)


def unmapped_operand(p):
    return p.op("pow", X=p.input("n"), FactorTensor=p.constant(2, FLOAT32))


def unmapped_result(p):
    return p.op("dropout", "Mask", X=p.input("n"))


def unmapped_attribute(p):
    return p.op("one_hot_v2", X=p.input("n", dtype="int64"), depth=3, allow_out_of_range=True)


def comparison_along_an_axis(p):
    """The kernel ignores the axis, which the shape check follows."""
    return p.op("less_than", X=p.input("n", "c", "w"), Y=p.input("c"), axis=1)


def assigned_in_one_branch(p):
    x, y = p.input("n"), p.temporary(dtype="float32")
    with p.only_if(p.op("less_than", X=p.size(x, 0), Y=p.constant(3))):
        p.assign(x, y)
    return y


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (unmapped_op, "no rule for pd_legacy.flatten2"),
        (unmapped_operand, "no rule for pd_legacy.pow"),
        (unmapped_result, "no rule for pd_legacy.dropout"),
        (unmapped_attribute, "no rule for pd_legacy.one_hot_v2"),
        (comparison_along_an_axis, "no rule for pd_legacy.less_than"),
        (assigned_in_one_branch, "read before it is assigned"),
    ],
)
def test_what_is_not_mapped_is_unknown(answer, make, reason):
    checked = answer("check", saved(make))
    assert checked["verdict"] == "unknown"
    assert reason in checked["unknown"][0]["reason"]


def test_an_op_that_the_cpu_lacks_is_taken_for_granted(answer):
    program = parsed(saved(PROGRAMS["classifier"]))
    note = "Paddle can't run sync_batch_norm in a plain CPU run"
    assert note not in str(answer("check", program.SerializeToString()))
    next(op for op in program.blocks[0].ops if op.type == "batch_norm").type = "sync_batch_norm"
    assert note in str(answer("check", program.SerializeToString()))


def test_values_in_the_lists_of_paddle_2(answer):
    program = parsed(saved(PROGRAMS["creation"]))
    stored, user = (
        next(op for op in program.blocks[0].ops if op.type == kind) for kind in ("assign_value", "fill_constant")
    )
    stored.attrs.remove(next(attribute for attribute in stored.attrs if attribute.name == "values"))
    stored.attrs.add(name="fp32_values", type="FLOATS")
    stored.attrs.add(name="int32_values", type="INTS", ints=[7, 5])
    assert answer("infer", program.SerializeToString())["values"][user.outputs[0].arguments[0]]["shape"] == [7, 5]


@pytest.mark.parametrize(("index", "cause"), [(0, "block 0 is used twice"), (9, "the file has no block 9")])
def test_a_wrong_block_is_refused(shapeproof, tmp_path, index, cause):
    program = parsed(saved(PROGRAMS["decoder_loop"]))
    loop = next(op for op in program.blocks[0].ops if op.type == "while")
    next(attribute for attribute in loop.attrs if attribute.name == "sub_block").block_idx = index
    path = tmp_path / "model.pdmodel"
    path.write_bytes(program.SerializeToString())
    done = shapeproof("check", path)
    assert done.returncode == 2
    assert f'"while": {cause}' in done.stderr


def test_damaged_files_get_an_answer_or_one_line(shapeproof, tmp_path):
    program = parsed(saved(PROGRAMS["collecting_loop"]))
    for op in (op for block in program.blocks for op in block.ops):
        op.attrs.remove(next(attribute for attribute in op.attrs if attribute.name == "op_callstack"))
    program.ClearField("op_version_map")
    program.ClearField("version")
    whole, rng, path = program.SerializeToString(), random.Random(0), tmp_path / "model.pdmodel"
    for _ in range(20):
        path.write_bytes(whole[: rng.randrange(20, len(whole))])
        done = shapeproof("check", path)
        assert (done.returncode, done.stderr.count("\n"), str(path) in done.stderr) == (2, 1, True)
    for _ in range(40):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] = rng.randrange(256)
        path.write_bytes(damaged)
        assert shapeproof("check", path).returncode in (0, 1, 2, 3)
