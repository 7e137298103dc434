"""Holds the reading of .pdmodel files to Paddle's predictor, and to Paddle's translation of them."""

import paddle_ops  # noqa: F401  (sets Paddle's flags)
