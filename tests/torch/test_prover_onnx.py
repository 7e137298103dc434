import onnxruntime
import torch
from prover_programs import Module, two_halves

from shapeproof.torch import prover


def test_an_onnx_export_matches_eager():
    dims = {"inputs": ({1: torch.export.Dim("n", min=32, max=4096)},)}
    with prover() as counts:
        program = torch.onnx.export(Module(two_halves).eval(), (torch.randn(3, 101),), dynamic_shapes=dims)
    assert counts.settled
    session = onnxruntime.InferenceSession(program.model_proto.SerializeToString())
    for n in range(32, 92):
        x = torch.randn(3, n)
        (result,) = session.run(None, {session.get_inputs()[0].name: x.numpy()})
        torch.testing.assert_close(torch.from_numpy(result), two_halves(x))
