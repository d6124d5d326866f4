"""The clearing, the title's hills, the light and the panel. Flat colours keep a captured GIF small."""

import math
import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from canvas import PixelCanvas
from palette import CREAM, GOLD, INK, PINK, RED, SKY, Ramp, mix, ramp, rgb
from shapes import below, circle, polygon, union

SCREEN = (416, 234)
GROUND = (840, 600)
GRASS = ramp(0xA8B868, 0x789054, 0x668250)
STONE = ramp(0xC4BCA4, 0x9C9C88, 0x6C7470)
PINE = ramp(0x4C8C68, 0x2C6450, 0x1C4444)
COLORS = {
    "l": GRASS.light, "s": rgb(0x506C48), "w": CREAM.base, "y": GOLD.base, "p": PINK.base, "r": RED.base,
    "b": SKY.base, "h": STONE.light, "t": STONE.base, "d": STONE.shade,
}  # fmt: skip
TUFTS = ("l...l .l.l. .s.s.", "..l.. l.l.l s.s.s", "s.s .s.", "l. .l .s")
FINDS = (".w. wyw .w. .s.", ".p. pyp .p. .s.", ".b. bwb .b. .s.", ".rrr. rwrrw ..w.. .sws.", ".hh. httd sdds")


def pine(height: int, needles: Ramp, outline: int = 1) -> Image.Image:
    canvas = PixelCanvas(height, height + 4, (height // 2, 2))
    for tier in (3, 2, 1, 0):
        top, bottom, half = tier * 0.17 * height, (0.36 + tier * 0.2) * height, (0.14 + tier * 0.07) * height
        boughs = polygon((0, top), (half, bottom - 2), (half / 2, bottom - 1), (0, bottom), (-half, bottom - 2))
        canvas.solid(boughs, needles, 4, outline)
    return canvas.image()


def slab(dice: random.Random) -> Image.Image:
    canvas = PixelCanvas(22, 18, (11, 9))
    corners = [(x * dice.uniform(3.5, 6.5), y * dice.uniform(2, 4)) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    canvas.solid(polygon(*corners).grow(1.5), ramp(0xB8B490, 0x9C9C7C, 0x546848), 1, outline=0)
    return canvas.image()


def ground() -> Image.Image:
    dice, (width, height) = random.Random(7), GROUND
    canvas = PixelCanvas(width, height)
    canvas.fill(below(-1), GRASS.base)
    x, y = canvas.x, canvas.y
    patches = (
        np.sin(x / 47 + 2 * np.sin(y / 39)) + np.sin(y / 31 + 2 * np.sin(x / 67)) + np.sin(x / 5) * np.sin(y / 3) / 9
    )
    canvas.paint((patches > 0.75).astype(np.float64), GRASS.shade)
    for drawings, count in ((TUFTS, 420), (FINDS, 110)):
        for _ in range(count):
            canvas.stamp(dice.choice(drawings), COLORS, dice.randrange(width - 8), dice.randrange(height - 8))
    image = canvas.image()
    for radius, count in ((0, 1), (24, 7), (84, 22), (210, 34)):
        for angle in (i * math.tau / count for i in range(count) if radius < 99 or dice.random() < 0.6):
            at = (width / 2 - 11 + math.cos(angle) * radius, height / 2 + math.sin(angle) * radius * 0.72)
            image.alpha_composite(slab(dice), (round(at[0]), round(at[1])))
    trees = [pine(size, PINE) for size in (44, 52, 60)]
    spots = [(left, row) for left in range(0, width + 20, 26) for row in (8, 30, 52, height + 8, height + 30)]
    spots += [(column, top) for top in range(60, height, 22) for column in (0, 24, width - 24, width)]
    for foot_x, foot_y in sorted(
        ((a + dice.randint(-6, 6), b + dice.randint(-5, 5)) for a, b in spots), key=lambda p: p[1]
    ):
        tree = dice.choice(trees)
        image.paste(tree, (foot_x - tree.width // 2, foot_y - tree.height), tree)
    return image.convert("RGB")


def hills() -> Image.Image:
    dice, canvas = random.Random(3), PixelCanvas(*SCREEN)
    x, y = canvas.x, canvas.y
    dither = (np.floor(x) + np.floor(y)) % 2 * 3
    for band in range(8):
        color = mix(rgb(0x0E0C2A), rgb(0x5A4488), (band / 7) ** 1.6)
        canvas.paint((y + dither > band * 21).astype(np.float64), color)
    for _ in range(70):
        star = ".b. bwb .b." if dice.random() < 0.12 else dice.choice("wbd")
        canvas.stamp(star, COLORS, dice.randrange(SCREEN[0] - 3), dice.randrange(125))
    canvas.paint((y > 148 + 12 * np.sin(x / 53) + 5 * np.sin(x / 19 + 1)).astype(np.float64), rgb(0x362C66))
    image = canvas.image()
    for code, foot, sizes, gap in ((0x26224E, 186, (22, 38), 11), (0x181838, 202, (30, 58), 21)):
        for left in range(-20, SCREEN[0], gap):
            tree = pine(dice.randint(*sizes), ramp(code, code, code), 0)
            image.paste(tree, (left + dice.randint(-4, 4), foot - tree.height), tree)
        ImageDraw.Draw(image).rectangle((0, foot - 8, *SCREEN), rgb(code))
    front = PixelCanvas(*SCREEN)
    blades = np.array([dice.choice((0, 0, 0, 1, 1, 3)) for _ in range(SCREEN[0])])
    front.paint((y > 196 - blades).astype(np.float64), rgb(0x2C5058))
    front.paint((y > 203 + blades).astype(np.float64), rgb(0x122030))
    return Image.alpha_composite(image, front.image()).convert("RGB")


def moon() -> Image.Image:
    canvas = PixelCanvas(72, 72, (36, 36))
    for radius in (34, 26):
        canvas.fill(circle(0, 0, radius), SKY.light, 0.07)
    canvas.solid(circle(0, 0, 18), CREAM, 3, outline=0)
    canvas.fill(union(circle(*crater) for crater in ((-6, -5, 4), (7, 2, 3), (-3, 8, 2.4), (5, -9, 1.6))), CREAM.shade)
    return canvas.image()


def rings(size: tuple[int, int], colors: dict[float, int]) -> Image.Image:
    """From each radius outward, the picture has that colour, as 0xRRGGBBAA."""
    canvas = PixelCanvas(*size, (size[0] / 2, size[1] / 2))
    distance = np.hypot(canvas.x, canvas.y)
    band = np.digitize(distance, list(colors)) - 1
    for index, color in enumerate(colors.values()):
        canvas.paint((band == index) * (color & 255) / 255, rgb(color >> 8))
    return canvas.image()


def panel() -> Image.Image:
    canvas = PixelCanvas(16, 16)
    colors = {"k": rgb(0x0E0820), "g": GOLD.base, "e": rgb(0x8A6A78), "i": INK, "n": rgb(0x1C1634)}
    corner = ["..kkkkkk", ".kgggeee", "kggiiiii", "kginnnnn", "kginnnnn", "keinnnnn", "keinnnnn", "keinnnnn"]
    rows = [row + row[::-1] for row in corner]
    canvas.stamp(" ".join(rows + rows[::-1]), colors, 0, 0)
    return canvas.image()


def build(folder: Path) -> None:
    pictures = {
        "ground": ground(),
        "hills": hills(),
        "moon": moon(),
        "panel": panel(),
        "dot": Image.new("RGBA", (1, 1), "white"),
        "glow": rings((64, 64), {0: 0xFFFFFFCC, 10: 0xFFFFFF73, 19: 0xFFFFFF2E, 31: 0}),
    }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)
