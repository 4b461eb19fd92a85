"""Times in PyTorch the attention that `cargo bench --bench operators` times in f32.

TF32 off, eager. The queue is never empty, so these are the GPU's times.
"""

from collections.abc import Callable
from functools import partial

import torch
from pytorch_networks import prepare
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.benchmark import Timer

BATCH, HEADS, LENGTH = 4, 16, 2048


def by_hand(q: Tensor, k: Tensor, v: Tensor, mask: Tensor | None) -> Tensor:
    """The least that three kernels can do: the scale goes to the queries, not the scores."""
    scores = (q * q.shape[-1] ** -0.5) @ k.mT
    return (scores if mask is None else scores.add_(mask)).softmax(-1) @ v


def built_in(backend: SDPBackend, q: Tensor, k: Tensor, v: Tensor, mask: Tensor | None) -> Tensor:
    with sdpa_kernel(backend):
        return functional.scaled_dot_product_attention(q, k, v, is_causal=mask is not None)


FORMS: dict[str, Callable[[Tensor, Tensor, Tensor, Tensor | None], Tensor]] = {
    "unfused, PyTorch's own": partial(built_in, SDPBackend.MATH),
    "unfused, by hand": by_hand,
    "fused, on tensor cores": partial(built_in, SDPBackend.EFFICIENT_ATTENTION),
}


def main() -> None:
    prepare()
    causal = torch.full((LENGTH, LENGTH), -torch.inf, device="cuda").triu(1)
    for size in [64, 128]:
        q, k, v = torch.randn(3, BATCH, HEADS, LENGTH, size, device="cuda")
        for kind, mask in [("full", None), ("causal", causal)]:
            for name, form in FORMS.items():
                timer = Timer("run()", globals={"run": partial(form, q, k, v, mask)})
                print(
                    f"{kind:6} heads of {size:3}, {name:24} {timer.timeit(20).median * 1e3:7.3f} ms"
                )


if __name__ == "__main__":
    main()
