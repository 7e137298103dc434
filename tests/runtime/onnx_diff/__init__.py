"""Compares shapeproof's symbolic answers with ONNX Runtime. See docs/testing.md."""
