"""Advice is a finding, and leaves the verdict alone."""

import onnx


def attention(tmp_path, attributes):
    model = onnx.parser.parse_model(f"""<ir_version: 9, opset_import: ["": 18, "com.microsoft": 1]>
        g (float[b, s, 8] x, float[8, 24] w, float[24] bias) => (y) {{
            [heads] y = com.microsoft.Attention<num_heads = 2{attributes}>(x, w, bias)
        }}""")
    onnx.save(model, tmp_path / "model.onnx")
    return tmp_path / "model.onnx"


def test_a_feature_without_a_cpu_kernel_gets_advice(shapeproof, tmp_path):
    assert shapeproof.json("check", attention(tmp_path, ""))["findings"] == []
    answer = shapeproof.json("check", attention(tmp_path, ", do_rotary = 1"), "--shapes-only")
    [finding] = answer["findings"]
    assert (answer["verdict"], finding["kind"], finding["node"]) == ("always", "advice", "heads")
    assert "no CPU kernel for do_rotary" in finding["message"]
