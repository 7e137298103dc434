import onnx
import pytest
from measured import parsed


@pytest.fixture
def saved(tmp_path):
    """Saves a graph in the text syntax of onnx.parser, or a model, and returns its path."""

    def save(graph):
        path = tmp_path / "model.onnx"
        onnx.save(parsed(graph) if isinstance(graph, str) else graph, path)
        return path

    return save
