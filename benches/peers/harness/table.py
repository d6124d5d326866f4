"""Collects figures, and prints them as Markdown."""

import math
import statistics
from dataclasses import dataclass, field

from .contenders import BuildTime

MISSING = "-"


@dataclass
class Figures:
    """One program at one size. Times are in milliseconds; `engine` and `whole` have one for each round."""

    engine: list[float] = field(default_factory=list)
    whole: list[float] = field(default_factory=list)
    frames: list[float] = field(default_factory=list)
    peak_bytes: int = 0
    wrong_pixels: float | None = None


def runs(figures: dict[tuple[int, str], Figures]) -> str:
    heads = ["sprites", "program", "engine CPU, ms", "whole time, ms", "p99 frame, ms", "peak MB", "wrong pixels"]
    rows = [
        [
            f"{sprites:,}",
            name,
            _rounds(run.engine),
            _rounds(run.whole),
            f"{sorted(run.frames)[math.ceil(0.99 * len(run.frames)) - 1]:,.1f}" if run.frames else MISSING,
            f"{run.peak_bytes / 1e6:,.0f}" if run.peak_bytes else MISSING,
            MISSING if run.wrong_pixels is None else f"{run.wrong_pixels:.1%}",
        ]
        for (sprites, name), run in figures.items()
    ]
    note = "Engine CPU and whole time are per simulated second: the median round (the least to the most)."
    return f"{_markdown(heads, rows)}\n\n{note}"


def instructions(counts: dict[tuple[int, str], float]) -> str:
    heads = ["sprites", "program", "instructions a frame", "for each sprite"]
    rows = [[f"{sprites:,}", name, f"{count:,.0f}", f"{count / sprites:,.1f}"] for (sprites, name), count in counts.items()]
    return _markdown(heads, rows)


def starts(times: dict[str, list[float]]) -> str:
    return _markdown(["program", "to the first picture, ms"], [[name, _rounds(each)] for name, each in times.items()])


def builds(times: dict[str, dict[str, BuildTime]]) -> str:
    heads = ["program", "clean build, CPU s", "clean build, s", "rebuild, CPU s", "rebuild, s"]
    rows = [[name, *_build(kinds.get("clean")), *_build(kinds.get("rebuild"))] for name, kinds in times.items()]
    return _markdown(heads, rows)


def _build(time: BuildTime | None) -> list[str]:
    return [f"{time.cpu:,.1f}", f"{time.wall:,.1f}"] if time else [MISSING, MISSING]


def _rounds(values: list[float]) -> str:
    if not values:
        return MISSING
    median = statistics.median(values)
    form = ",.1f" if median < 100 else ",.0f"
    return f"{median:{form}}" + (f" ({min(values):{form}} to {max(values):{form}})" if len(values) > 1 else "")


def _markdown(heads: list[str], rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(heads, *rows)]
    lines = [heads, ["-" * (width - 1) + ":" for width in widths], *rows]
    return "\n".join("| " + " | ".join(map(str.rjust, line, widths)) + " |" for line in lines)
