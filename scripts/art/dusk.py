"""dusk.jpg: a lake after sunset, kept dark and soft so that sprites stand out against it."""

import math
from random import Random

import numpy as np

from canvas import Canvas, save
from palette import GOLD, PINK, Color, mix, rgb
from shapes import Field, Shape, below, circle, ellipse, polygon, stroke, union

WIDTH, HEIGHT = 1280, 720
SHORE = 540
FLOOR = 664


def patch(c: Canvas, shape: Shape, x: float, y: float, reach: int, color: Color, opacity: float = 1) -> None:
    """Fills a small shape, given about the origin, without visiting the whole picture."""
    left, top = max(int(x) - reach, 0), max(int(y) - reach, 0)
    window = c.premultiplied[top : int(y) + reach, left : max(int(x) + reach, 0)]
    part = Canvas(window.shape[1], window.shape[0], (x - left, y - top))
    part.premultiplied = window
    part.fill(shape, color, opacity)


def ridge(random: Random, level: float, height: float, valley: float, octaves: int) -> Field:
    """The y of a skyline in each column; it rises by `valley` towards the sides."""
    x = np.arange(WIDTH)
    line = level - valley * ((x - 700) / 640) ** 2
    for octave in range(octaves):
        knots = np.linspace(-random.uniform(0, 300), WIDTH + random.uniform(0, 300), 13 * 2**octave + octave)
        rises = [(i % 2 - 0.5) * random.uniform(0.2, 1.4) for i in range(len(knots))]
        line = line + np.interp(x, knots, rises) * height / 3**octave
    return line


def under(line: Field) -> Shape:
    return Shape(lambda x, y: line - y)


def pine(height: float) -> Shape:
    tiers = [(1 - i * 0.16, 0.09 + i * 0.04) for i in range(5)]
    boughs = (polygon((0, -top), (wide, 0.27 - top), (0, 0.24 - top), (-wide, 0.27 - top)) for top, wide in tiers)
    return (union(boughs) | stroke([(0, -0.3), (0, 0.1)], 0.02)).scale(height, height).grow(height * 0.008)


def sky(c: Canvas, random: Random) -> None:
    stops = {0.0: rgb(0x232452), 170: rgb(0x3D3A78), 310: rgb(0x7A559A), 410: rgb(0xCF7C9C), 490: rgb(0xFFB896)}
    c.fill(below(-9), c.gradient(stops))
    c.fill(ellipse(700, 500, 330, 90), rgb(0xFFDCA8), 0.7, blur=220)
    sparkle = (ellipse(0, 0, 6, 0.8) | ellipse(0, 0, 0.8, 6)).melt(circle(0, 0, 1), 2)
    for i in range(190):
        x, y = random.uniform(0, WIDTH), random.uniform(0, 340)
        star = sparkle if i % 17 == 0 else circle(0, 0, random.uniform(0.5, 1.3))
        patch(c, star, x, y, 10, GOLD.light, (1 - y / 360) * random.uniform(0.4, 1))
    c.paint(0.3 * np.exp(-np.hypot(c.x - 1010, c.y - 150) / 80), PINK.light)
    c.fill(circle(1010, 150, 42) - circle(993, 138, 38), rgb(0xFFF0D0))
    for x, y, size in ((210, 262, 1.1), (600, 335, 0.7), (1120, 285, 0.95)):
        puffs = ((-95, 0, 22), (-52, -8, 32), (0, -14, 44), (52, -4, 32), (96, 4, 22))
        cloud = (union(circle(*puff) for puff in puffs) - below(0)).melt(stroke([(-150, 0), (165, 0)], 6), 12)
        tones = c.gradient({y - 60 * size: rgb(0x8A68AC), y + 8: rgb(0xF0A0AE)})
        c.fill(cloud.scale(size, size * 0.85).move(x, y), tones, 0.42, blur=2)


def mountains(c: Canvas, random: Random) -> None:
    for level, height, valley, top, mist in (
        (455, 66, 110, 0x8662A2, 0xE09AA4),
        (497, 42, 100, 0x5E4F92, 0xAE7AA2),
        (535, 16, 70, 0x3F407A, 0x6A5890),
    ):
        line = ridge(random, level, height, valley, 3)
        c.fill(under(line), c.gradient({level - valley: rgb(top), level + 45: rgb(mist)}))
    for _ in range(230):
        x = random.uniform(0, WIDTH)
        if (far := abs(x - 700) / 640) > 0.28:
            patch(c, pine(random.uniform(30, 62) * (far + 0.15)), x, SHORE + 3, 90, rgb(0x33376C))


def lake(c: Canvas, random: Random) -> None:
    for depth in range(HEIGHT - SHORE):
        ripple = round(math.sin(depth * 0.9) * (1 + depth * 0.05))
        mirrored = c.premultiplied[SHORE - 1 - int(depth * 1.5)]
        c.premultiplied[SHORE + depth] = mirrored[np.clip(np.arange(WIDTH) + ripple, 0, WIDTH - 1)]
    c.fill(below(SHORE), rgb(0x45508E), 0.38)
    for _ in range(46):
        length = random.uniform(8, 46)
        x, y = random.gauss(700, 190), random.uniform(SHORE + 2, 640)
        patch(c, ellipse(0, 0, length, 0.9), x, y, 50, rgb(0xFFD2B8), random.uniform(0.15, 0.45))


def meadow(c: Canvas, random: Random) -> None:
    bank = FLOOR - 22 - 52 * ((np.arange(WIDTH) - 660) / 640) ** 2
    for foot, height in ((28, 300), (118, 215), (184, 130), (1262, 280), (1176, 190), (1112, 110)):
        patch(c, pine(height).move(1.5, -1), foot, bank[foot] + 8, 330, rgb(0x4A5088))
        patch(c, pine(height), foot, bank[foot] + 8, 330, rgb(0x232C54))
    c.fill(under(bank), c.gradient({590: rgb(0x2C4A68), 670: rgb(0x253A5A)}))
    grass = c.gradient({FLOOR - 14: rgb(0x458A84), FLOOR + 8: rgb(0x326A74), HEIGHT: rgb(0x22405A)})
    c.fill(under(FLOOR - 14 + 2 * np.sin(np.arange(WIDTH) / 70)), grass)
    for _ in range(210):
        x, y = random.uniform(0, WIDTH), random.choice((FLOOR - 11, random.uniform(FLOOR, HEIGHT)))
        tuft = union(stroke([(i * 2, 0), (i * 5 + 1, -random.uniform(6, 13))], 1.5, 0.4) for i in (-1, 0, 1))
        patch(c, tuft, x, y, 20, mix(rgb(0x458A84), rgb(0x2C566A), max(0, (y - FLOOR) / 56)))
        if random.random() < 0.14:
            petals = union(circle(0, 2.3, 1.7).turn(i * math.tau / 5) for i in range(5))
            patch(c, petals, x, y - 13, 8, random.choice((PINK.base, rgb(0xC8C0F0))), 0.8)
            patch(c, circle(0, 0, 1.3), x, y - 13, 8, GOLD.base)
    for _ in range(22):
        x, y = random.uniform(0, WIDTH), random.uniform(560, 660)
        for radius, opacity in ((8, 0.05), (5, 0.1), (1.6, 0.9)):
            patch(c, circle(0, 0, radius), x, y, 12, GOLD.light, opacity)


def build() -> None:
    canvas, random = Canvas(WIDTH, HEIGHT), Random(4)
    for draw in (sky, mountains, lake, meadow):
        draw(canvas, random)
    save(canvas.image(), "dusk.jpg")
