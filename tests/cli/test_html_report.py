"""`check --html`, as headless Chromium shows it."""

import html
import itertools
import json
import os
import re
import shutil
import subprocess

import onnx
import pytest

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

HELPERS = """
const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(element => element.textContent);
const type = text => { all("#search")[0].value = text; all("#search")[0].dispatchEvent(new Event("input")); };
"""


@pytest.fixture
def page(shapeproof, tmp_path):
    def write(*arguments, **options):
        done = shapeproof("check", *arguments, "--html", tmp_path / "report.html", **options)
        assert done.returncode in (0, 1, 3), done.stderr
        return (tmp_path / "report.html").read_text()

    return write


@pytest.fixture
def browse(tmp_path):
    """Opens the page, runs the body of a function in it, and returns what that does."""
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser:
        pytest.skip("there is no Chromium on the PATH")

    def run(page, body):
        probe = f"{HELPERS} document.body.replaceChildren('RESULT' + JSON.stringify((() => {{ {body} }})()) + 'END');"
        path = tmp_path / "probed.html"
        path.write_text(f"{page}<script>{probe}</script>")
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        command = [browser, *FLAGS, *as_root, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", path.as_uri()]
        dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=True).stdout
        return json.loads(html.unescape(re.search("<body>RESULT(.*)END", dom)[1]))

    return run


def chain(path, names):
    nodes = [onnx.helper.make_node("Relu", [a], [b], name=b) for a, b in itertools.pairwise(names)]
    first = onnx.helper.make_tensor_value_info(names[0], onnx.TensorProto.FLOAT, ["n", 4])
    last = onnx.helper.make_tensor_value_info(names[-1], onnx.TensorProto.FLOAT, ["n", 5])
    graph = onnx.helper.make_graph(nodes, "chain", [first], [last])
    onnx.save(onnx.helper.make_model(graph, ir_version=10, opset_imports=[onnx.helper.make_opsetid("", 18)]), path)
    return path


@pytest.mark.skipif(not shutil.which("dot"), reason="there is no Graphviz")
def test_the_page_has_the_verdict_the_graph_and_the_sizes(page, browse):
    text = page("unet.onnx")
    assert not re.search(r"\b(src|href)=|https?:|@import", text)
    seen = browse(
        text,
        """const boxes = all(".box").map(box => box.querySelector("rect").getBoundingClientRect());
        const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const [strip, , grid] = all("figure");
        return {verdict: texts("#verdict pre")[0], failing: texts(".failing title"), edges: all(".edge").length,
                overlap: boxes.some(a => boxes.some(b => meet(a, b))),
                cells: [strip, grid].map(figure => figure.querySelectorAll(".runs").length)};""",
    )
    assert "height % 16 == 0 and width % 16 == 0" in seen["verdict"]
    assert [title.split(":")[0] for title in seen["failing"]] == ["/up1/Concat"]
    assert seen["edges"] > 10
    assert not seen["overlap"]
    assert seen["cells"] == [256 // 16, (64 // 16) ** 2]


def test_names_stay_text(page, browse, tmp_path):
    names = ["<!--<script>", "</script><i>a</i>", '"]; a -> b [label="\\N', "</text></svg><i>b</i>&amp;'é"]
    seen = browse(
        page(chain(tmp_path / "<i>.onnx", names)),
        'return {names: texts("td:first-child"), marked_up: all("i").length, finding: texts("h3")[0]};',
    )
    assert seen == {"names": names, "marked_up": 0, "finding": f"{names[-1]} is declared with 5 on axis 1, but has 4"}


def test_no_name_reorders_the_text_around_it(page, tmp_path):
    assert "\u202e" not in page(chain(tmp_path / "model.onnx", ["a\u202eb", "c"]))


def test_a_large_table_is_searched_and_paged(page, browse, tmp_path):
    seen = browse(
        page(chain(tmp_path / "long.onnx", [f"v{i}" for i in range(100_001)])),
        """const seen = {elements: all("*").length, start: texts("#count")[0]};
        all("#next")[0].click();
        seen.second_page = texts("td")[0];
        type("V99999 float32");
        return {...seen, found: texts("td")};""",
    )
    assert seen.pop("elements") < 2000
    assert seen == {"start": "1 to 100 of 100001", "second_page": "v100", "found": ["v99999", "float32", "[n, 4]"]}


def test_without_graphviz_the_graph_is_a_list(page, tmp_path):
    assert "<mark>/up1/Concat" in page("unet.onnx", env=os.environ | {"PATH": str(tmp_path)})


@pytest.mark.parametrize(("model", "verdict"), [("never", "never"), ("partly", "unknown"), ("fixed", "always")])
def test_every_verdict_has_a_page(page, model, verdict):
    assert f'class="verdict {verdict}"' in page(f"{model}.onnx")


def test_refusals(refusal, tmp_path):
    assert "one model" in refusal("check", "relu.onnx", "unet.onnx", "--html", tmp_path / "a.html")
    assert "overwrite" in refusal("check", "relu.onnx", "--html", "./relu.onnx")
    assert "a.html" in refusal("check", "relu.onnx", "--html", tmp_path / "missing" / "a.html")
    assert list(tmp_path.iterdir()) == []
