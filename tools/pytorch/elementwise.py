"""Prints PyTorch's answers for elementwise functions of special values, on the CPU.

hip-nn/tests/pytorch_elementwise.rs compares our kernels with them:

    python tools/pytorch/elementwise.py > hip-nn/tests/samples/pytorch/elementwise.txt
"""

from collections.abc import Callable
from math import inf, nan

import torch
from torch import Tensor
from torch.nn import functional

FLOATS = [
    nan,
    inf,
    -inf,
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.25,
    -0.5,
    1.5,
    2.5,
    3.0,
    -3.0,
    1e-20,
    88.5,
    -200.0,
]
HUGE = [1e10, -3e38]
PAIRED = [nan, inf, -inf, 0.0, -0.0, 1.0, -1.0, 0.1, 2.0, -3.0, 1e20]
INTEGERS = [-(2**63), -(2**31), -7, -1, 1, 2, 5, 31, 64, 2**31 - 1, 2**63 - 1]

UNARY: dict[str, Callable[[Tensor], Tensor]] = {
    "gelu": functional.gelu,
    "silu": functional.silu,
    "gelu_tanh": lambda x: functional.gelu(x, approximate="tanh"),
    "leaky_relu": lambda x: functional.leaky_relu(x, 0.25),
    "elu": lambda x: functional.elu(x, 0.25),
    "hard_sigmoid": functional.hardsigmoid,
    "hard_swish": functional.hardswish,
    "softplus": functional.softplus,
    "log_sigmoid": functional.logsigmoid,
    "mish": functional.mish,
    "clamp": lambda x: x.clamp(0.25, 1.5),
    "pow": lambda x: x.pow(0.25),
} | {
    name: getattr(torch, name)
    for names in (
        "abs neg exp log sqrt relu sigmoid tanh reciprocal rsqrt expm1 log1p erf sign floor ceil",
        "round trunc sin cos tan asin acos atan sinh cosh asinh acosh atanh",
    )
    for name in names.split()
}
ON_BOTH: dict[str, Callable[[Tensor, Tensor], Tensor]] = {"floor_div": torch.floor_divide} | {
    name: getattr(torch, name)
    for name in ("add", "sub", "mul", "maximum", "minimum", "remainder", "fmod", "pow")
}
ON_FLOATS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "div": torch.div,
    "atan2": torch.atan2,
    "prelu": lambda a, b: functional.prelu(a[None], b)[0],
    "silu_mul": lambda a, b: functional.silu(a) * b,
}
ON_INTEGERS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "div": lambda a, b: torch.div(a, b, rounding_mode="trunc"),
    "and": torch.bitwise_and,
    "or": torch.bitwise_or,
    "xor": torch.bitwise_xor,
    "shift_left": torch.bitwise_left_shift,
    "shift_right": torch.bitwise_right_shift,
}


def show(label: str, values: Tensor) -> None:
    form = ".9g" if values.is_floating_point() else "d"
    print(f"{label}:", *(format(value, form) for value in values.tolist()))


def show_binary(kind: str, pairs: Tensor, functions: dict[str, Callable[..., Tensor]]) -> None:
    a, b = pairs.T.contiguous()
    show(f"{kind} a", a)
    show(f"{kind} b", b)
    for name, function in functions.items():
        show(f"{kind} {name}", function(a, b))


def main() -> None:
    print(f"PyTorch: {torch.__version__.split('+')[0]}")
    # In f64, since its vector code for f32 is neither exact nor always faithful to the scalar code.
    x = torch.tensor(FLOATS + HUGE).double().requires_grad_()
    show("x", x)
    for name, function in UNARY.items():
        y = function(x)
        show(name, y)
        show(f"{name} slope", torch.autograd.grad(y, x, torch.ones_like(x))[0])
    floats = torch.tensor(PAIRED).double()
    show_binary("f32", torch.cartesian_prod(floats, floats), ON_BOTH | ON_FLOATS)
    for kind, dtype in (("i32", torch.int32), ("i64", torch.int64)):
        limits = torch.iinfo(dtype)
        values = [value for value in INTEGERS if limits.min <= value <= limits.max]
        # PyTorch traps on the one quotient that overflows.
        pairs = [(a, b) for a in values for b in values if (a, b) != (limits.min, -1)]
        show_binary(kind, torch.tensor(pairs, dtype=dtype), ON_BOTH | ON_INTEGERS)


if __name__ == "__main__":
    main()
