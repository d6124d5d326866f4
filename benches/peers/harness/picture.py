"""Compares a screenshot with the picture that scene/src/bin/reference.rs works out, or with another program's."""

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
BLOCK_TOLERANCE = 24
MOST_WRONG_BLOCKS = 0.1
# As in scene/src/lib.rs.
GROUND = (24, 28, 40)


def take(display: str, screenshot: Path) -> None:
    screenshot.parent.mkdir(exist_ok=True)
    command = ["import", "-silent", "-window", "root", f"PNG24:{screenshot}"]
    subprocess.run(command, env=os.environ | {"DISPLAY": display}, check=True)


def compare(screenshot: Path, other: Path) -> float:
    """Gives the share of 4×4 blocks that differ. Engines blend edges differently, and each has its own font."""
    blocks = [_pixels(_decode(image, "rgb", "-scale", "25%")) for image in (screenshot, other)]
    wrong = sum(max(abs(a - b) for a, b in zip(ours, theirs)) > BLOCK_TOLERANCE for ours, theirs in zip(*blocks))
    if (share := wrong / len(blocks[0])) > MOST_WRONG_BLOCKS:
        raise Failure(f"{screenshot} does not resemble {other}: {share:.0%} of its blocks differ")
    return share


def check(work: Work, screenshot: Path) -> float:
    """Gives the wrong pixels as a share of those that sprites cover."""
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


def _decode(image: Path, channels: str, *options: str) -> bytes:
    return subprocess.check_output(["convert", str(image), *options, "-depth", "8", f"{channels}:-"])


def _pixels(rgb: bytes) -> list[tuple[int, int, int]]:
    return list(zip(rgb[0::3], rgb[1::3], rgb[2::3]))
