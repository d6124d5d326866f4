"""Paints shapes: smooth with `Canvas`, or as pixel art with `PixelCanvas`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from palette import INK, Color, Ramp
from shapes import Field, Point, Shape

ASSETS = Path(__file__).resolve().parents[2] / "assets"


class Canvas:
    """A transparent picture. `pose` is applied to every shape, to squash or tilt a whole figure."""

    def __init__(self, width: int, height: int, origin: Point = (0, 0), zoom: float = 1) -> None:
        self.x, self.y = np.meshgrid(
            (np.arange(width) + 0.5 - origin[0]) / zoom, (np.arange(height) + 0.5 - origin[1]) / zoom
        )
        self.zoom = zoom
        self.premultiplied = np.zeros((height, width, 4))
        self.pose: Callable[[Shape], Shape] = lambda shape: shape

    def coverage(self, shape: Shape, blur: float = 0) -> Field:
        t = np.clip(0.5 - self.pose(shape).distance(self.x, self.y) / (1.3 / self.zoom + blur), 0, 1)
        return t * t * (3 - 2 * t)

    def paint(self, coverage: Field, color: Color | Field) -> None:
        alpha = coverage[..., None]
        self.premultiplied *= 1 - alpha
        self.premultiplied[..., :3] += alpha * np.asarray(color)
        self.premultiplied[..., 3:] += alpha

    def fill(self, shape: Shape, color: Color | Field, opacity: float = 1, blur: float = 0) -> None:
        self.paint(self.coverage(shape, blur) * opacity, color)

    def gradient(self, stops: Mapping[float, Color]) -> Field:
        """Colours by y, to fill with."""
        channels = [np.interp(self.y, list(stops), [color[c] for color in stops.values()]) for c in range(3)]
        return np.stack(channels, axis=-1)

    def solid(self, shape: Shape, ramp: Ramp, depth: float = 7, outline: float = 3) -> None:
        """An outlined body, lit from the upper left. `depth` is the width of its shadow."""
        self.fill(shape.grow(outline), INK)
        self.fill(shape, ramp.base)
        inside = self.coverage(shape)
        self.paint(inside * (1 - self.coverage(shape.move(depth * 0.4, depth * 0.8), depth * 1.6)), ramp.light)
        self.paint(inside * (1 - self.coverage(shape.move(-depth * 0.6, -depth))), ramp.shade)

    def image(self) -> Image.Image:
        alpha = self.premultiplied[..., 3:]
        straight = np.concatenate([self.premultiplied[..., :3] / np.maximum(alpha, 1e-9), alpha * 255], axis=-1)
        return Image.fromarray(np.rint(straight * (alpha > 0.002)).clip(0, 255).astype(np.uint8))


class PixelCanvas(Canvas):
    """Every pixel is in or out, and outlines are one pixel wide."""

    def coverage(self, shape: Shape, blur: float = 0) -> Field:
        return (self.pose(shape).distance(self.x, self.y) < 0).astype(np.float64)

    def outline(self, coverage: Field, color: Color = INK) -> None:
        padded = np.pad(coverage, 1)
        beside = np.maximum.reduce([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])
        self.paint(beside * (1 - coverage), color)

    def solid(self, shape: Shape, ramp: Ramp, depth: float = 2, outline: float = 1) -> None:
        if outline:
            self.outline(self.coverage(shape))
        self.fill(shape, ramp.base)
        self.fill(shape - shape.move(0, 1), ramp.light)
        self.fill(shape - shape.move(-depth / 2, -depth), ramp.shade)

    def stamp(self, rows: str, colors: Mapping[str, Color], left: float, top: float) -> None:
        """Paints a drawing made of letters, a word a row. A dot is transparent."""
        x0, y0 = round(left - self.x[0, 0] + 0.5), round(top - self.y[0, 0] + 0.5)
        for y, row in enumerate(rows.split(), y0):
            for x, letter in enumerate(row, x0):
                if letter != ".":
                    self.premultiplied[y, x] = (*colors[letter], 1)


def grid(rows: Sequence[Sequence[Image.Image]]) -> Image.Image:
    """A sheet of equal cells."""
    width, height = rows[0][0].size
    sheet = Image.new("RGBA", (width * len(rows[0]), height * len(rows)))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            sheet.paste(cell, (x * width, y * height))
    return sheet


def save(image: Image.Image, name: str) -> None:
    """Writes a PNG or a JPEG under assets/."""
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".jpg":
        image.convert("RGB").save(path, quality=92, subsampling=0, optimize=True)
    else:
        image.save(path, optimize=True)
