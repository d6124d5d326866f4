"""The pictures of the cutscene's two packs: a sprout for `meadow`, and a star and its light for `sky`."""

import json
import math
from collections.abc import Callable, Mapping

import numpy as np

from canvas import ASSETS, Canvas, grid, save
from critters import eyes, mouth, shine, squash
from palette import CREAM, GOLD, INK, LEAF, MINT, SKY, WHITE, ramp
from shapes import Point, Shape, circle, curve, ellipse, polar, polygon, stroke, union, wave

FRAMES = 6
ASH = ramp(0xE4DDEB, 0xBDB3CF, 0x8E84AE)

# Paints one frame, given how far through its loop it is.
Draw = Callable[[Canvas, float], None]


def sheet(name: str, cell: int, origin: Point, pivot: Point, clips: Mapping[str, Draw]) -> None:
    """Writes a PNG with a clip a row, and its atlas. `origin` and `pivot` are in a cell's pixels."""
    rows, frames, tags = [], [], []
    for row, (clip, draw) in enumerate(clips.items()):
        canvases = [Canvas(cell, cell, origin, 2) for _ in range(FRAMES)]
        for column, canvas in enumerate(canvases):
            draw(canvas, column / FRAMES)
            place = {"x": column * cell, "y": row * cell, "w": cell, "h": cell}
            anchor = {"x": pivot[0] / cell, "y": pivot[1] / cell}
            frames.append({"filename": f"{clip} {column}", "frame": place, "pivot": anchor, "duration": 100})
        rows.append([canvas.image() for canvas in canvases])
        tags.append({"name": clip, "from": row * FRAMES, "to": (row + 1) * FRAMES - 1})
    save(grid(rows), f"cutscene/{name}.png")
    meta = json.dumps({"image": f"{name.split('/')[-1]}.png", "frameTags": tags})
    listed = ",\n".join(f"  {json.dumps(frame)}" for frame in frames)
    (ASSETS / f"cutscene/{name}.json").write_text(f'{{"meta": {meta},\n "frames": [\n{listed}\n]}}\n')


def sprout(mood: str, gape: float, sway: float) -> Draw:
    def draw(c: Canvas, t: float) -> None:
        squash(c, 0.02 * wave(t), 38)
        lean = sway * wave(t - 0.2)
        c.solid(stroke(curve((0, -20), (0, -30), (lean, -33)), 1.6), LEAF, 1, 2.2)
        leaves = ellipse(8, -2, 8, 4.2, -0.4) | ellipse(-6, -1, 6, 3.4, 0.4)
        c.solid(leaves.turn(lean * 0.05).move(lean, -33), LEAF, 2.5, 2.2)
        c.solid(circle(0, 7, 30).melt(ellipse(0, 24, 41, 14), 10), MINT, outline=2.4)
        c.fill(circle(20, -4, 3) | circle(14, -11, 1.8), MINT.light)
        shine(c, -13, -11)
        eyes(c, 10, mood=mood)
        mouth(c, 16, gape)

    return draw


def star(mood: str) -> Draw:
    def draw(c: Canvas, t: float) -> None:
        is_lit = mood != "sad"
        if is_lit:
            c.paint((0.75 + 0.1 * wave(t)) * np.clip(1 - np.hypot(c.x, c.y) / 55, 0, 1) ** 1.4, GOLD.light)
        reach = [(29 + (1.2 * wave(t + i / 10) if is_lit else -2)) if i % 2 == 0 else 16 for i in range(10)]
        body = polygon(*(polar((0, 0), i * math.tau / 10 - math.pi / 2, r) for i, r in enumerate(reach))).grow(5)
        c.solid(body, GOLD if is_lit else ASH, 4, 2.4)
        c.pose = lambda shape: shape.scale(0.68, 0.68)
        eyes(c, 0, 13, "open" if mood == "sad" else mood)
        if is_lit:
            mouth(c, 7, 0 if mood == "open" else 7)
        else:
            c.fill(stroke(curve((-4.5, 12), (0, 6), (4.5, 12)), 1.6), INK)
            c.fill(stroke([(8, -12), (17, -8)], 1.4).mirrored(), INK)
            c.fill(stroke([(18, 5 + 12 * t), (18, 10 + 12 * t)], 0.8, 3.2), SKY.base, 1 - t * t)

    return draw


def glint(size: float) -> Shape:
    return (ellipse(0, 0, size, size / 9) | ellipse(0, 0, size / 9, size)).melt(circle(0, 0, size / 5), size / 3)


def single(name: str, width: int, height: int, draw: Callable[[Canvas], None]) -> None:
    canvas = Canvas(width, height, (width / 2, height / 2))
    draw(canvas)
    save(canvas.image(), f"cutscene/{name}.png")


def glow(c: Canvas) -> None:
    c.paint(np.clip(1 - np.hypot(c.x, c.y) / 127, 0, 1) ** 2, WHITE)


def ring(c: Canvas) -> None:
    for i in range(20):
        distance, size, color = (222, 22, GOLD.light) if i % 2 else (160, 13, WHITE)
        c.fill(glint(size).move(*polar((0, 0), i * math.tau / 20, distance)), color)


def dust(c: Canvas) -> None:
    c.fill(union(circle(*puff) for puff in ((62, 6, 11), (78, 1, 15), (95, 8, 9))).mirrored(), CREAM.base)


def build() -> None:
    moods = {"idle": ("open", 0, 4), "amazed": ("open", 9, 1), "strain": ("tight", 0, 1), "cheer": ("happy", 8, 7)}
    sheet("meadow/art/sprout", 192, (96, 100), (96, 178), {name: sprout(*face) for name, face in moods.items()})
    faces = {"shine": "open", "tumble": "tight", "sad": "sad", "beam": "happy"}
    sheet("sky/art/star", 224, (112, 112), (112, 112), {name: star(mood) for name, mood in faces.items()})
    single("meadow/art/shadow", 200, 48, lambda c: c.fill(ellipse(0, 0, 86, 13), INK, 0.45, blur=12))
    single("meadow/art/dust", 220, 48, dust)
    single("sky/art/glow", 256, 256, glow)
    single("sky/art/glint", 96, 96, lambda c: c.fill(glint(44), GOLD.light))
    single("sky/art/ring", 512, 512, ring)
