"""The art and the sound of the game that `truetick new` makes."""

import math
import random

from canvas import ASSETS, Canvas
from lantern_sound import arpeggio
from lantern_sound import save as save_sound
from palette import BLUSH, INK, WHITE, ramp, rgb
from shapes import Shape, below, circle, curve, ellipse, polar, polygon, stroke, union

FOLDER = ASSETS.parent / "crates/cli/template/assets"


def face(canvas: Canvas, y: float) -> None:
    canvas.fill(ellipse(34, y + 16, 11, 7).mirrored(), BLUSH, 0.6)
    canvas.fill(ellipse(20, y, 6, 9).mirrored() | stroke(curve((-9, y + 14), (0, y + 25), (9, y + 14)), 2.6), INK)
    canvas.fill(circle(-22, y - 3, 2.4) | circle(18, y - 3, 2.4), WHITE)


def star() -> Canvas:
    canvas = Canvas(256, 256, (128, 136))
    corners = [polar((0, 0), (index / 5 - 0.5) * math.pi, 50 if index % 2 else 96) for index in range(10)]
    canvas.solid(polygon(*corners).grow(16), ramp(0xFFF3B8, 0xFFD45E, 0xF2A13C), 12, 6)
    face(canvas, -4)
    return canvas


def cloud() -> Canvas:
    canvas = Canvas(320, 180, (160, 100))
    body = ellipse(0, 28, 130, 40).melt(circle(-6, -22, 62), 8).melt(circle(78, 8, 44).mirrored(), 8)
    canvas.solid(body, ramp(0xFFFFFF, 0xEEEAFF, 0xB9AEE8), 12, 6)
    face(canvas, 8)
    return canvas


def hills(top: float, height: float, rng: random.Random) -> Shape:
    humps = [ellipse(x + rng.uniform(-60, 60), top, rng.uniform(150, 240), height * rng.uniform(0.5, 1)) for x in range(0, 1100, 220)]
    return union(humps).melt(below(top), 30)


def night() -> Canvas:
    canvas, rng = Canvas(960, 540), random.Random(5)
    canvas.fill(below(-10), canvas.gradient({0: rgb(0x120E2E), 280: rgb(0x3A2668), 470: rgb(0xB8587E)}))
    for _ in range(110):
        canvas.fill(circle(rng.uniform(0, 960), rng.uniform(0, 380), rng.uniform(0.6, 1.6)), WHITE, rng.uniform(0.25, 0.9))
    canvas.fill(circle(820, 110, 70), rgb(0xFFF3DC), 0.14, 110)
    canvas.fill(circle(820, 110, 42) - circle(800, 96, 37), rgb(0xFFF3DC))
    for top, height, color in [(455, 90, 0x55347A), (500, 75, 0x33225A), (545, 60, 0x1C143A)]:
        canvas.fill(hills(top, height, rng), rgb(color))
    return canvas


def build() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, canvas in [("icon", star()), ("cloud", cloud()), ("night", night())]:
        canvas.image().save(FOLDER / f"{name}.png", optimize=True)
    save_sound(FOLDER / "catch.wav", arpeggio([84, 91], 0.06, 0.25), 0.5)
