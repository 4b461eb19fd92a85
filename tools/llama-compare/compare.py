"""Compares the `generate` example with `transformers`, which runs in f32 on the CPU.

Given a model's folder, it compares each form of that model on each device. Given none, it compares
tiny seeded models that cover the settings that the example implements. It fails if in f32 a token
differs, or a logit by more than 1e-3. For the other forms it only reports.
"""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy
import torch
from tiny import save_models
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.utils import logging

LIMIT = 1e-3
FORMS = {
    "f32": ["--dtype", "f32"],
    "f16": ["--dtype", "f16"],
    "bf16": ["--dtype", "bf16"],
    "8-bit": ["--quantize", "8"],
    "4-bit": ["--quantize", "4"],
}


@dataclass
class Request:
    """What every run of the example is asked for."""

    program: Path
    prompt: str
    tokens: int

    def run(self, folder: Path, device: str, form: str) -> tuple[str, torch.Tensor]:
        """The example's text, and the logits from which it chose each token."""
        with tempfile.TemporaryDirectory() as scratch:
            logits = Path(scratch, "logits.npy")
            command = [str(self.program), "--device", device, "--model", str(folder), *FORMS[form]]
            command += ["--prompt", self.prompt, "--tokens", str(self.tokens)]
            done = subprocess.run([*command, "--logits", logits], capture_output=True, check=False)
            if done.returncode != 0:
                sys.exit(done.stderr.decode())
            return done.stdout.decode().removesuffix("\n"), torch.from_numpy(numpy.load(logits))


def compare(request: Request, folder: Path, devices: list[str], forms: list[str]) -> bool:
    """Prints a row for each run, and tells whether those in f32 agree."""
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    prompt = tokenizer(request.prompt, return_tensors="pt").input_ids
    length = prompt.shape[1]
    greedy = model.generate(
        prompt,
        attention_mask=torch.ones_like(prompt),
        max_new_tokens=request.tokens,
        do_sample=False,
        repetition_penalty=1.0,
    )[0]
    # The example does not show the token that ends the text.
    has_ended = bool(numpy.isin(int(greedy[-1]), model.generation_config.eos_token_id))
    greedy_text = tokenizer.decode(greedy[:-1] if has_ended else greedy, skip_special_tokens=True)
    agrees = True
    for device in devices:
        for form in forms:
            text, logits = request.run(folder, device, form)
            tokens = logits.argmax(1)
            # The reference follows our tokens, so that the logits compare even after one differs.
            expected = model(torch.cat([prompt[0], tokens])[None]).logits[0, length - 1 : -1]
            errors = (logits - expected).abs()
            same = int((tokens == expected.argmax(1)).sum())
            print(
                f"| {folder.name} | {device} | {form} | {same} of {len(tokens)} "
                f"| {errors.max():.1e} | {errors.square().mean().sqrt():.1e} | {text!r} |",
                flush=True,
            )
            is_same = tokens.equal(greedy[length:]) and text == greedy_text
            if form == "f32" and not (is_same and errors.max() <= LIMIT):
                print(f"FAILED: transformers gives {greedy_text!r}")
                agrees = False
    return agrees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, nargs="?")
    parser.add_argument("--program", type=Path, default=Path("target/release/examples/generate"))
    parser.add_argument("--devices", nargs="+", default=["sim:gfx803", "sim:gfx1100"])
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=["f32"])
    parser.add_argument("--prompt", default="The capital of France is")
    parser.add_argument("--tokens", type=int, default=8)
    arguments = parser.parse_args()
    request = Request(arguments.program, arguments.prompt, arguments.tokens)

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    print("| Model | Device | Form | Same choice | Largest difference | RMS difference | Text |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch, torch.no_grad():
        folders = [arguments.model] if arguments.model else save_models(Path(scratch))
        verdicts = [compare(request, each, arguments.devices, arguments.forms) for each in folders]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
