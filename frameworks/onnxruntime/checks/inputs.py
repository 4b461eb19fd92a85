"""Seeded inputs for each network, in the order of its ports."""

from typing import Any

import numpy as np

Arrays = list[np.ndarray[Any, Any]]


def make(name: str, batch: int, length: int, context: int = 0) -> Arrays:
    """`length` is an image's side or a count of tokens. `context` is a cache's length, or frames of sound."""
    random = np.random.default_rng(0)
    tokens = random.integers(1000, 20000, (batch, length))
    mask = np.ones((batch, context + length), np.int64)
    if name in ("resnet50", "dinov2"):
        return [random.standard_normal((batch, 3, length, length), np.float32)]
    if name == "minilm":
        mask[1:, length // 2 :] = 0
        return [tokens, mask, np.zeros_like(tokens)]
    if name == "gpt2":
        return [tokens, mask, *random.standard_normal((24, batch, 12, context, 64), np.float32)]
    return [random.standard_normal((batch, 80, context), np.float32), tokens]
