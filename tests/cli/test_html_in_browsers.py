"""The page of `check --html`, as a person uses it in Chromium and in Firefox."""

import functools
import itertools
import random
import shutil

import onnx
import pytest
from browsers import Chromium, Firefox
from page_models import GRAPHS, chain

PHONE = (375, 667)
LAPTOP = (1280, 640)
VISITS = itertools.count()
ENTER, UP = "\ue007", "\ue013"
MARKUP = ["<!--<script>", "</script><i>a</i>", '"]; a -> b [label="\\N', "</text></svg><i>b</i>&amp;'é"]

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="there is no Graphviz")


@pytest.fixture(scope="module", params=[Chromium, Firefox])
def browser(request, tmp_path_factory):
    if not all(map(shutil.which, request.param.programs)):
        pytest.skip(f"it needs {' and '.join(request.param.programs)} on the PATH")
    started = request.param(tmp_path_factory.mktemp("browser"))
    yield started
    started.close()


@pytest.fixture(scope="module")
def folder(models, tmp_path_factory):
    folder = shutil.copytree(models, tmp_path_factory.mktemp("pages"), dirs_exist_ok=True)
    for name, graph in GRAPHS.items():
        onnx.save(onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": 18]> {graph}'), folder / f"{name}.onnx")
    onnx.save(chain(MARKUP), folder / "<i>.onnx")
    onnx.save(chain([f"v{i}" for i in range(250)]), folder / "long.onnx")
    onnx.save(chain([f"v{i}" for i in range(100_001)]), folder / "huge.onnx")
    return folder


@pytest.fixture(scope="module")
def page_of(shapeproof, folder):
    @functools.cache
    def write(model, *options):
        path = folder / f"page{write.cache_info().currsize}.html"
        done = shapeproof("check", f"{model}.onnx", *options, "--html", path, cwd=folder)
        assert done.returncode in (0, 1, 3), done.stderr
        return path.as_uri()

    return write


@pytest.fixture
def visit(browser, page_of):
    def go(*arguments, screen=LAPTOP):
        browser.resize(*screen)
        # Each visit has an address of its own, since a page that is only reloaded keeps its state.
        browser.go_to(f"{page_of(*arguments)}?{next(VISITS)}")
        return browser

    return go


def try_sizes(page, **sizes):
    for name, size in sizes.items():
        page.type(f"#fields [name={name}]", str(size))
    return " ".join(page.text("#outcome").split())


def rows_of(page, table="#rows"):
    return page.run("return all(arguments[0]).map(row => [...row.cells].map(cell => cell.textContent))", f"{table} tr")


def is_in_view(page, selector):
    """Whether the element is what one sees at its own middle."""
    return page.run(
        """const box = one(arguments[0]).getBoundingClientRect();
        return one(arguments[0]).contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));""",
        selector,
    )


# Trying sizes


def test_typed_sizes_show_the_failing_node_and_the_shapes(visit):
    page = visit("clash")
    assert try_sizes(page, N=3, M=3) == "✓ Runs at these sizes."
    assert [row[3] for row in rows_of(page)] == ["[3, 2]", "[3, 2]", "[3, 4]"]
    assert try_sizes(page, M=4).startswith("✗ Fails at these sizes, first in join: the inputs must agree")
    assert rows_of(page, "#outcome") == [["x", "[3, 2]"], ["z", "[4, 2]"]]
    assert page.texts("#outcome mark") == ["3", "4"]
    assert [row[3] for row in rows_of(page)] == ["[3, 2]", "[4, 2]", "✗ fails here"]
    page.find("#fields [name=N]").send_keys(UP)
    assert try_sizes(page) == "✓ Runs at these sizes."
    page.click("#verdict details button.sizes")
    assert try_sizes(page).startswith("✗ Fails")


def test_arithmetic_is_exact_beyond_doubles(visit):
    large = 2**53
    page = visit("clash", "--dim", f"N=1..{2**62}", "--dim", f"M=1..{2**62}")
    assert f"axis 0 is {large + 1} and {large}" in try_sizes(page, N=large + 1, M=large)
    assert try_sizes(page, M=large + 1).startswith("✓ Runs")
    assert rows_of(page)[-1][3] == f"[{large + 1}, 4]"
    assert "element counts fit int64" in try_sizes(page, N=2**62, M=2**62)


def test_nothing_is_promised_of_sizes_that_were_not_checked(visit):
    page = visit("clash", "--dim", "N=2..5000", "--assume", "M % 2 == 0")
    assert try_sizes(page, N=1, M=2) == "? Not checked: the answer takes for granted that N is in 2..5000."
    assert try_sizes(page, N=3, M=3) == "? Not checked: the answer takes for granted that M % 2 == 0."
    assert try_sizes(page, N="1.5") == "? Not a size: N must be a whole number."
    assert [row[3] for row in rows_of(page)] == ["", "", ""]
    assert try_sizes(page, N=" 1,024", M=1024).startswith("✓ Runs")


@pytest.mark.parametrize(
    ("model", "size", "words"),
    [
        ("partly", 3, "? Unknown"),
        ("partly", 4, "✗ Fails at these sizes, at the latest in join"),
        ("embedding", 4, "✓ Runs at these sizes, provided that the data meets"),
        ("steered", 2, "✓ Runs at these sizes, but not when use_cache."),
        ("refused", 2, "✗ Fails at any sizes, because the runtime refuses the model."),
    ],
)
def test_the_outcome_keeps_the_provisos(visit, model, size, words):
    assert try_sizes(visit(model), n=size).startswith(words)


@pytest.fixture(scope="module")
def answers_of(shapeproof, folder):
    """Random sizes, each with the command's answer and shapes there."""

    @functools.cache
    def ask(model):
        draw = random.Random(model)
        path = folder / f"{model}.onnx"
        inputs = onnx.load(path).graph.input
        names = sorted({dim.dim_param for one in inputs for dim in one.type.tensor_type.shape.dim} - {""})
        answers = []
        for i in range(12):
            unit = [1, 1, 16][i % 3]
            sizes = {name: unit * draw.randint(1, draw.choice([3, 3, 50])) for name in names}
            options = [f"--dim={name}={size}" for name, size in sizes.items()]
            answers.append((sizes, shapeproof.json("check", path, *options), shapeproof.json("infer", path, *options)))
        return answers

    return ask


@pytest.mark.parametrize("model", ["unet", "kv_cache", "table", "squeezed", "remainders", "frozen", "partly", "never"])
def test_the_page_agrees_with_the_command_at_random_sizes(visit, answers_of, model):
    page = visit(model)
    for sizes, checked, inferred in answers_of(model):
        status, failure, rows = page.run(
            """for (const [name, size] of Object.entries(arguments[0])) one(`#fields [name=${name}]`).value = size;
            one("#fields").dispatchEvent(new Event("input"));
            const rows = all("#rows tr").map(row => [row.cells[0].textContent, row.cells[3].textContent]);
            return [one("#outcome").className, texts("#outcome .failure"), rows];""",
            sizes,
        )
        assert status == {"always": "runs", "never": "fails", "unknown": "unknown"}[checked["verdict"]], sizes
        if status == "fails":
            assert failure[0].startswith(checked["conflict"][-1]["node"] + ": "), sizes
        for name, shown in rows:
            shape = inferred["values"][name]["shape"]
            if status != "fails" or shown.startswith("["):
                assert shown == ("?" if shape is None else str(shape)), (sizes, name)


# The first screen


@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_the_verdict_and_its_provisos_fit_the_first_screen(visit, screen):
    page = visit("crowded", screen=screen)
    assert page.run("return [innerWidth, innerHeight]") == list(screen)
    assert page.run('return one("#verdict").getBoundingClientRect().bottom') <= screen[1]
    assert page.run("return document.documentElement.scrollWidth") <= screen[0]
    seen = page.text("#verdict")
    for words in ["It runs only when", "a branch needs more", "Provided that the data meets 24 conditions", "Given"]:
        assert words in seen
    assert "n=2" in page.texts("#verdict button")[0], "the size that breaks the branch, among 25"


def test_definitions_fold_away(visit):
    page = visit("crowded")
    assert not page.run('return one(".definitions li").checkVisibility()')
    page.click(".definitions summary")
    assert page.run('return one(".definitions li").checkVisibility()')


# Clashes and the graph


def test_a_condition_shows_the_shapes_that_clash(visit):
    page = visit("clash")
    assert rows_of(page, "#reasons") == [["x", "[N, 2]"], ["z", "[M, 2]"]]
    assert page.texts("#reasons mark") == page.texts("#graph tspan, #graph mark") == ["N", "M"]


def test_a_conflict_shows_the_shapes_that_clash(visit):
    page = visit("never")
    assert [shape for _, shape in rows_of(page, "#reasons")] == ["[n, 4]", "[3, 4]", "[n, 4]", "[5, 4]"]
    assert page.texts("#reasons mark") == ["n", "3", "n", "5"]
    assert rows_of(page)[0][:3] == ["x", "float32", "[n, 4]"]


@needs_graphviz
def test_the_picture_keeps_every_node_of_a_conflict(visit):
    page = visit("long_conflict")
    assert page.texts(".box.failing .name") == ["first", *(f"tie{i}" for i in range(11)), "last"]
    assert page.texts(".box.failing .label") == ["✗ in the conflict"] * 13


@needs_graphviz
def test_the_picture_keeps_the_operand_at_fault(visit):
    page = visit("wide")
    assert {"x0: [N, 1]", "x28: [M, 29]"} <= set(page.texts(".box title"))
    assert ["x28", "[M, 29]"] in rows_of(page, "#reasons")
    assert "8 of its 30 operands are shown" in page.texts(".box.failing text")


@needs_graphviz
def test_a_blamed_constant_is_shown(visit):
    page = visit("frozen", screen=PHONE)
    page.click("#findings dd:nth-of-type(2) a")
    assert page.texts(".box:target text") == ["blamed constant", "one", "[1]", "= [1]"]
    assert is_in_view(page, ".box:target")


@needs_graphviz
def test_a_link_leads_to_its_node(visit):
    page = visit("unet", screen=PHONE)
    page.click("#verdict details a")
    assert page.texts(".box:target text")[:2] == ["✗ fails at some sizes", "/up1/Concat"]
    assert is_in_view(page, ".box:target")
    assert not page.run('return overlap(all(".box rect").map(box => box.getBoundingClientRect()))')


@pytest.mark.parametrize(
    ("model", "nodes"), [("partly", {"odd", "join"}), ("steered", {"one_token"}), ("refused", {"conv"})]
)
def test_each_named_node_is_a_link(visit, model, nodes):
    links = visit(model).run('return all("#verdict a").map(a => [a.textContent, one(a.hash).textContent])')
    assert {name for name, target in links if name in target} >= nodes


def test_a_failing_node_that_is_not_drawn_leads_to_its_result(visit):
    page = visit("crowded")
    assert "first in mix23: " in try_sizes(page, n=2, rows_of_layer_23=3)
    page.click("#outcome a")
    assert [(row[0], row[3]) for row in rows_of(page)] == [("m23", "✗ fails here")]
    assert is_in_view(page, "#rows")


def test_names_stay_text(visit):
    page = visit("<i>")
    assert try_sizes(page, n=2, m=3).startswith(f"✗ Fails at these sizes, first in {MARKUP[-1]}: ")
    assert page.texts("#rows td:first-child") == MARKUP
    assert page.texts("#findings h3")[0] == f"{MARKUP[-1]} is declared with 5 on axis 1, but has 4"
    assert page.texts("i") == []


# The pictures of sizes


def test_the_pictures_show_the_sizes_that_run(visit):
    page = visit("unet", screen=PHONE)
    assert page.texts("figcaption")[0] == "height, at width=16. Of 1..64, it runs at 16, 32, 48, 64."
    assert page.run('return all("figure").map(figure => figure.querySelectorAll(".runs").length)') == [4, 4, 3 * 3]
    page.click(".strip .runs:nth-of-type(6)")
    assert page.value("#fields [name=height]") == "48"


def test_a_picture_finds_a_far_limit(visit):
    assert visit("table").texts("figcaption") == ["n. Of 448..575, it runs at 448..512."]


def test_every_picture_shows_the_condition_and_is_legible_on_a_phone(visit):
    page = visit("kv_cache", screen=PHONE)
    figures = page.run(
        """return all("figure").map(figure => {
            const boxes = selector => [...figure.querySelectorAll(selector)].map(part => part.getBoundingClientRect());
            const labels = boxes("text");
            return {runs: boxes(".runs").map(box => box.height), fails: boxes(".fails").map(box => box.height),
                    narrowest: Math.min(...boxes("rect").map(box => box.width)), right: boxes("svg")[0].right,
                    lowest_label: Math.min(...labels.map(box => box.height)), labels: labels.length,
                    overlap: overlap(labels)};
        });"""
    )
    *strips, grid = figures
    assert len(strips) == 3
    assert len(grid["runs"]) > 40, "the diagonal on which the mask fits"
    assert all(min(strip["runs"]) > 2 * max(strip["fails"]) for strip in strips), "colour is not the only sign"
    for figure in figures:
        assert figure["narrowest"] >= 5
        assert figure["lowest_label"] >= 12
        assert figure["labels"] >= 4
        assert figure["right"] <= PHONE[0]
        assert not figure["overlap"]


# The table


def test_a_search_finds_a_shape(visit):
    page = visit("hidden")
    try_sizes(page, batch=5)
    for query, names in {
        "[batch, 768]": ["pooled", "y"],
        "(batch,768)": ["pooled", "y"],
        "[5, 768]": ["pooled", "y"],
        "[batch, 768": ["pooled", "broad", "y"],
        "POOL float32 [batch, 768]": ["pooled"],
        "[768]": [],
    }.items():
        page.type("#search", query)
        assert page.texts("#rows td:first-child") == names, query


def test_back_keeps_the_search_and_the_table_in_step(visit):
    def state():
        return page.value("#search"), page.text("#count"), page.value("#fields [name=n]"), rows_of(page)[0]

    page = visit("long")
    try_sizes(page, n=7)
    page.type("#search", "v1")
    page.click("#next")
    before = state()
    assert before == ("v1", "101 to 111 of 111", "7", ["v189", "float32", "[n, 4]", "[7, 4]"])
    page.go_to("about:blank")
    page.back()
    assert state() == before
    page.click("#reasons a")
    page.type("#search", "v2")
    page.back()
    assert state() == before


def test_paging_keeps_the_focus(visit):
    page = visit("long")
    for button, count in [("next", "201 to 250 of 250"), ("previous", "1 to 100 of 250")]:
        for _ in range(3):
            page.find(f"#{button}").send_keys(ENTER)
            assert page.run("return document.activeElement.id") == button
            assert is_in_view(page, f"#{button}")
        assert page.text("#count") == count


def test_a_large_table_is_shown_a_page_at_a_time(visit):
    page = visit("huge")
    assert page.run('return all("*").length') < 2000
    assert page.text("#count") == "1 to 100 of 100001"
    page.type("#search", "V99999")
    assert rows_of(page) == [["v99999", "float32", "[n, 4]", "[1, 4]"]]
