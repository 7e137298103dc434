"""The file that `check --html` writes. test_html_in_browsers.py tries the page itself."""

import html
import os
import re

import onnx
import pytest


@pytest.fixture
def page(shapeproof, tmp_path):
    def write(*arguments, **options):
        done = shapeproof("check", *arguments, "--html", tmp_path / "report.html", **options)
        assert done.returncode in (0, 1, 3), done.stderr
        return (tmp_path / "report.html").read_text()

    return write


def test_the_page_needs_no_other_file(page):
    text = page("unet.onnx").replace('"http://www.w3.org/2000/svg"', "")
    assert not re.search(r'\bsrc=|\bhref="[^#]|https?:|@import|url\([^#]', text)


def test_no_name_reorders_the_text_around_it(page, saved):
    path = saved("g (float[n] x, float[m] z) => (y) { y = Add(x, z) }")
    model = onnx.load(path)
    model.graph.node[0].name = model.graph.node[0].input[0] = model.graph.input[0].name = "a\u202eb"
    onnx.save(model, path)
    assert "\u202e" not in page(path)


def test_without_graphviz_the_graph_is_a_list(page, tmp_path):
    text = page("unet.onnx", env=os.environ | {"PATH": str(tmp_path)})
    anchor = re.search(r'<a href="#([^"]+)">/up1/Concat', text)[1]
    assert re.search(
        f'<li id="{anchor}" class="box failing"[^>]*><strong[^>]*>✗ [^<]*</strong> <code>/up1/Concat', text
    )


@pytest.mark.parametrize(("model", "verdict"), [("never", "never"), ("partly", "unknown"), ("fixed", "always")])
def test_every_verdict_has_a_page(page, model, verdict):
    assert f'class="verdict {verdict}"' in page(f"{model}.onnx")


def test_the_summary_has_the_words_and_the_usual_shapes(page):
    text = page(
        "unet.onnx", "--min-shapes=image:1x3x1x1", "--opt-shapes=image:1x3x17x16", "--max-shapes=image:1x3x99x99"
    )
    summary = re.search('<section id="verdict".*?</section>', text, re.DOTALL)[0]
    assert "height and width are each a multiple of 16" in summary
    assert re.search("fails at +--opt-shapes", summary)


def test_a_model_that_never_runs_has_no_runs_that_succeed(page):
    assert "run that succeeds" in page("pair.onnx")
    assert "run that succeeds" not in page("never.onnx")


def test_one_name_has_one_definition(page, saved):
    # The shapes meet the long dim of `a` first, and the condition has only that of `b`.
    a, b = (" + ".join(f"{name}_with_a_long_name_{i}" for i in range(8)) for name in "ab")
    inputs = ", ".join(f"float[{name}] in_{name}" for name in f"{a} + {b}".split(" + "))
    parts = [", ".join(f"in_{name}" for name in total.split(" + ")) for total in (a, b)]
    text = html.unescape(
        page(
            saved(f"""g ({inputs}, float[k] z) => (p, y)
                <int64[1] start = {{0}}, int64[1] end = {{100}}> {{
                a = Concat<axis = 0>({parts[0]})
                p = Slice(a, start, end)
                b = Concat<axis = 0>({parts[1]})
                q = Slice(b, start, end)
                y = MatMul(q, z)
            }}""")
        )
    )
    definitions = re.findall(r"<li><code>(_\d+) = ([^<]*)", text)
    assert len(definitions) == len(dict(definitions)) == 2
    [of_a] = [name for name, meaning in definitions if "a_with" in meaning]
    [of_b] = [name for name, meaning in definitions if "b_with" in meaning]
    assert f"[<mark>{of_b}</mark>]" in text
    assert f'"text":"[{of_a}]"' in text


def test_a_data_condition_is_broken_or_marked_as_not_decided(page, saved):
    text = page("embedding.onnx")
    assert "every element of ids must lie in -50..49. It breaks at" in text
    assert "(not decided)" not in text
    computed = saved("""g (float[n] x, float[50] table) => (y) {
        wave = Sin(x)
        ids = Cast<to = 7>(wave)
        [embed] y = Gather(table, ids)
    }""")
    assert re.search(r"\(not decided\).*embed.*It is not known whether any contents of x break it", page(computed))


def test_refusals(refusal, tmp_path):
    assert "one model" in refusal("check", "relu.onnx", "unet.onnx", "--html", tmp_path / "a.html")
    assert "overwrite" in refusal("check", "relu.onnx", "--html", "./relu.onnx")
    assert "a.html" in refusal("check", "relu.onnx", "--html", tmp_path / "missing" / "a.html")
    assert list(tmp_path.iterdir()) == []
