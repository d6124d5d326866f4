"""Compares a screenshot with the picture that scene/src/bin/reference.rs works out."""

import functools
import os
import subprocess
from pathlib import Path

from . import ROOT, Failure
from .contenders import REFERENCE
from .program import Work

# A rasteriser snaps corners to 1/256 of a pixel, so a few sprites in a thousand land on the next pixel.
MOST_WRONG = 0.03
# An engine that blends in linear light rounds colours on the way there and back.
CHANNEL_TOLERANCE = 3
# As in scene/src/lib.rs.
GROUND = (24, 28, 40)


def check(work: Work, display: str, screenshot: Path) -> float:
    """Saves the screen, and gives the wrong pixels as a share of those that sprites cover."""
    screenshot.parent.mkdir(exist_ok=True)
    command = ["import", "-silent", "-window", "root", f"PNG24:{screenshot}"]
    subprocess.run(command, env=os.environ | {"DISPLAY": display}, check=True)
    seen, expected = _pixels(_decode(screenshot, "rgb")), _reference(work)
    covered = sum(pixel != GROUND for pixel in expected)
    wrong = sum(
        ours != theirs and max(abs(a - b) for a, b in zip(ours, theirs)) > CHANNEL_TOLERANCE
        for ours, theirs in zip(seen, expected, strict=True)
    )
    if wrong > MOST_WRONG * covered:
        raise Failure(f"{screenshot} is not the scene: {wrong:,} pixels are wrong, and sprites cover {covered:,}")
    return wrong / covered


@functools.lru_cache(maxsize=1)
def _reference(work: Work) -> list[tuple[int, int, int]]:
    sheet = _decode(ROOT / "assets/sheet.png", "rgba")
    return _pixels(subprocess.check_output([str(REFERENCE.path), *work.arguments], input=sheet))


def _decode(image: Path, channels: str) -> bytes:
    return subprocess.check_output(["convert", str(image), "-depth", "8", f"{channels}:-"])


def _pixels(rgb: bytes) -> list[tuple[int, int, int]]:
    return list(zip(rgb[0::3], rgb[1::3], rgb[2::3]))
