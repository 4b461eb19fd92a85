"""The fused operators that ONNX Runtime's optimisers write, beside the CPU provider."""

from itertools import product

import numpy as np
import pytest
from support import check_node, floats, ints, random

each = pytest.mark.parametrize


def check_fused(operator, *inputs, **settings):
    check_node(f"com.microsoft.{operator}", *inputs, **settings)


def int32s(values):
    return np.array(values, np.int32)


def test_gelus():
    x, bias = floats(2, 3, 4), floats(4)
    for operator, inputs in [
        ("Gelu", []),
        ("BiasGelu", [bias]),
        ("FastGelu", [bias]),
        ("QuickGelu", []),
    ]:
        check_fused(operator, x, *inputs)


@each(
    "name, parameters",
    [
        ("Relu", []),
        ("Tanh", []),
        ("LeakyRelu", [0.3]),
        ("Clip", [-1.0, 2.0]),
        ("HardSigmoid", [0.4, 0.1]),
    ],
)
def test_activations(name, parameters):
    listed = {"activation_params": parameters} if parameters else {}
    operands = [floats(1, 2, 4, 4), floats(3, 2, 3, 3), floats(3), floats(1, 3, 2, 2)]
    check_fused("FusedConv", *operands, activation=name, **listed)
    if name != "Clip":
        named = dict(zip(["activation_alpha", "activation_beta"], parameters, strict=False))
        check_fused(
            "FusedGemm", floats(2, 3), floats(4, 3), floats(4), transB=1, activation=name, **named
        )


@each("a, b, batch_a, batch_b", list(product([0, 1], repeat=4)))
def test_transposed_products(a, b, batch_a, batch_b):
    settings = {"transA": a, "transB": b, "transBatchA": batch_a, "transBatchB": batch_b}
    check_fused("FusedMatMul", *floats(2, 3, 3, 3, 3), alpha=0.5, **settings)


def test_norms():
    x, skip, (weight, shift, bias) = floats(2, 3, 8), floats(2, 3, 8), floats(3, 8)
    check_fused("SkipLayerNormalization", x, skip, weight, shift, bias, outputs="y _ _ sum")
    check_fused("SkipLayerNormalization", x, skip[0], weight, epsilon=0.5)
    check_fused("SkipSimplifiedLayerNormalization", x, skip, weight, bias, outputs="y _ _ sum")
    check_node("SimplifiedLayerNormalization", x, weight, epsilon=0.1)
    tokens, segments = random.integers(0, [[[9]], [[2]]], (2, 2, 3), np.int32)
    inputs = [tokens, segments, floats(9, 8), floats(5, 8), floats(2, 8), weight, shift]
    check_fused(
        "EmbedLayerNormalization", *inputs, int32s([[1, 1, 0], [1, 0, 0]]), outputs="y lengths sum"
    )
    check_fused("EmbedLayerNormalization", *inputs, None, int32s([[4, 0, 2]]), outputs="y lengths")


MASKS = [None, int32s([5, 3]), int32s([5, 4, 1, 0]), int32s([[1, 1, 0, 1, 1], [1, 0, 1, 1, 0]])]


@each("mask", MASKS)
@each("is_causal", [0, 1])
def test_attention_with_its_projections(mask, is_causal):
    inputs = [floats(2, 3, 8), floats(8, 24), floats(24), mask, floats(2, 2, 2, 2, 4)]
    settings = {"num_heads": 2, "unidirectional": is_causal}
    check_fused("Attention", *inputs, outputs="y present", **settings)
    biased = [floats(2, 5, 8), floats(8, 22), floats(22), mask, None, floats(1, 2, 5, 5)]
    check_fused("Attention", *biased, qkv_hidden_sizes=[8, 8, 6], **settings)


@each("length", [1, 2, 7])
def test_causal_attention_to_another_sequence(length):
    inputs = [floats(1, length, 4), *floats(2, 1, 5, 4)]
    check_fused("MultiHeadAttention", *inputs, num_heads=2, unidirectional=1)


@each("mask", [MASKS[0], MASKS[1], MASKS[3]])
def test_multi_head_attention(mask):
    new, past, bias = floats(3, 2, 3, 8), floats(2, 2, 2, 2, 4), floats(24)
    settings = {"num_heads": 2, "scale": 0.3}
    check_fused(
        "MultiHeadAttention",
        *new,
        bias,
        mask,
        None,
        *past,
        unidirectional=1,
        outputs="y k v",
        **settings,
    )
    check_fused(
        "MultiHeadAttention",
        new[0],
        *floats(2, 2, 2, 5, 4),
        bias,
        mask,
        floats(2, 1, 3, 5),
        **settings,
    )


@each(
    "length, held, last_keys",
    [(3, 0, [2]), (1, 4, [4]), (2, 3, [4]), (1, 4, [4, 2]), (1, 8, [4, 2]), (3, 8, [2, 2])],
)
@each("is_packed", [False, True])
def test_grouped_attention_with_a_cache(length, held, last_keys, is_packed):
    batch, parts = (
        len(last_keys),
        [floats(len(last_keys), length, 16 * heads) for heads in (4, 2, 2)],
    )
    parts = [np.concatenate(parts, 2), None, None] if is_packed else parts
    past, angles = floats(2, batch, 2, held, 16), floats(8, 8)
    for sample, last in enumerate(last_keys):
        past[:, sample, :, last + 1 - length :] = 0
    inputs = [
        *parts,
        *past,
        int32s(last_keys),
        np.int32(max(last_keys) + 1),
        np.cos(angles),
        np.sin(angles),
    ]
    settings = {
        "num_heads": 4,
        "kv_num_heads": 2,
        "do_rotary": 1,
        "rotary_interleaved": int(is_packed),
    }
    check_fused("GroupQueryAttention", *inputs, outputs="y k v", **settings)


@each("positions", [ints(2), ints([0, 5, 1], [3, 3, 2])])
def test_rotary_embeddings(positions):
    angles = floats(6, 2)
    tables = [np.cos(angles), np.sin(angles)]
    check_fused("RotaryEmbedding", floats(2, 3, 12), positions, *tables)
    check_fused(
        "RotaryEmbedding",
        floats(2, 2, 3, 8),
        positions,
        *tables,
        num_heads=2,
        rotary_embedding_dim=4,
        interleaved=1,
    )
