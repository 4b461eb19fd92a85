"""Draws each layer's speed beside cuDNN, from the file that `cudnn-compare --csv` writes."""

import argparse
import csv
import statistics
from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

TITLES = {"forward": "Forward", "data": "Backward data", "weights": "Backward weights"}
FASTER, SLOWER = "#2166ac", "#d6604d"

Row = dict[str, str]


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row.get("direction") in TITLES]
    if not rows or "their_microseconds" not in rows[0]:
        raise SystemExit(f"{path} has no convolution's time beside cuDNN's")
    return rows


def draw(axes: Axes, title: str, speeds: dict[int, float]) -> None:
    """`speeds` is by line, from the top. Bars grow from 1, where both sides take the same time."""
    widths = [speed - 1 for speed in speeds.values()]
    colours = [FASTER if width >= 0 else SLOWER for width in widths]
    bars = axes.barh(list(speeds), widths, height=0.72, left=1, color=colours)
    axes.bar_label(bars, [f"{speed:.2f}" for speed in speeds.values()], padding=2, fontsize=7.5)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_title(f"{title}\ngeometric mean {statistics.geometric_mean(speeds.values()):.2f}")
    axes.grid(axis="x", color="#e4e4e4")
    axes.set_axisbelow(True)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def plot(rows: list[Row], others: list[Row]) -> Figure:
    def key(row: Row) -> tuple[str, str]:
        return row["layer"], row["direction"]

    other_times = {key(row): float(row["their_microseconds"]) for row in others}

    def speed(row: Row) -> float:
        theirs = float(row["their_microseconds"])
        return min(theirs, other_times.get(key(row), theirs)) / float(row["our_microseconds"])

    layers = sorted({row["layer"] for row in rows})
    directions = list(dict.fromkeys(row["direction"] for row in rows))
    figure = Figure(figsize=(9, 1.6 + 0.17 * len(layers)), layout="constrained")
    [panels] = figure.subplots(1, len(directions), sharex=True, sharey=True, squeeze=False)
    for axes, direction in zip(panels, directions, strict=True):
        own = [row for row in rows if row["direction"] == direction]
        draw(axes, TITLES[direction], {layers.index(row["layer"]): speed(row) for row in own})

    speeds, first = [1.0, *map(speed, rows)], panels[0]
    ticks = [2.0**power for power in range(-6, 7)]
    first.set_xscale("log")
    first.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    first.xaxis.set_minor_locator(NullLocator())
    first.set_xlim(min(speeds) / 1.7, max(speeds) * 1.7)
    first.set_yticks(range(len(layers)), layers)
    first.set_ylim(len(layers) - 0.4, -0.6)
    device, setting = rows[0]["device"], rows[0]["setting"]
    figure.suptitle(f"{device}, not a Radeon: convolution beside {setting}", fontweight="bold")
    figure.supxlabel(
        "Speed: cuDNN's best time, with no TF32 or tensor cores, over ours. Above 1, ours is faster.",
        fontsize="medium",
    )
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=Path, help="from cudnn-compare --csv")
    parser.add_argument("picture", type=Path, help="an .svg or .png file to write")
    parser.add_argument("--pytorch", type=Path, help="from pytorch.py; the faster search counts")
    arguments = parser.parse_args()
    # With no date and no random names, the same times give the same file.
    mpl.rcParams.update({"font.size": 9, "svg.hashsalt": "plot"})
    figure = plot(read(arguments.times), read(arguments.pytorch) if arguments.pytorch else [])
    figure.savefig(arguments.picture, dpi=130, metadata={"Date": None})


if __name__ == "__main__":
    main()
