"""glade.png: pixel scenery in four rows, from the sky to the ground. Each row repeats sideways."""

from random import Random

import numpy as np

from canvas import PixelCanvas, grid, save
from palette import CREAM, EARTH, GOLD, LEAF, PINK, RED, SKY, WHITE, Ramp, mix, ramp, rgb
from shapes import Field, Shape, below, circle, ellipse, polygon, stroke, union

WIDTH, HEIGHT = 384, 180
GROUND = 148
HAZE = rgb(0xFFF0D2)


def layer() -> PixelCanvas:
    """A canvas on which what leaves one side comes back at the other."""
    canvas = PixelCanvas(WIDTH, HEIGHT)
    canvas.pose = lambda shape: shape | shape.move(WIDTH, 0) | shape.move(-WIDTH, 0)
    return canvas


def checker(c: PixelCanvas) -> Field:
    return np.asarray((c.x + c.y) % 2)


def rolling(level: float, *waves: tuple[int, float, float]) -> Shape:
    """The land under a sum of sines: how many across the width, how high, and the phase."""
    return Shape(lambda x, y: level + sum(h * np.sin(x * n * 2 * np.pi / WIDTH + p) for n, h, p in waves) - y)


def sky() -> PixelCanvas:
    c, random = layer(), Random(2)
    bands = [mix(rgb(0x62B4EE), SKY.light, i / 5) for i in range(6)] + [mix(SKY.light, HAZE, 0.5), HAZE]
    for i, color in enumerate(bands):
        c.paint(c.coverage(below(i * 15 - 3)) * checker(c), color)
        c.fill(below(i * 15), color)
    for x, y, size in ((50, 58, 1), (165, 40, 0.6), (268, 66, 1.25), (350, 34, 0.5)):
        puffs = (circle(i * 13, abs(i) * 2 - 7, 12 - abs(i) * 3 + random.uniform(-1, 1)) for i in range(-2, 3))
        cloud = ((union(puffs) | stroke([(-35, 0), (37, 0)], 3)) - below(3)).scale(size, size).move(x, y)
        c.solid(cloud, Ramp(WHITE, WHITE, rgb(0xD8E6FA)), 3, outline=0)
    return c


def mountains() -> PixelCanvas:
    c = layer()
    for x, top in ((120, 84), (335, 80), (55, 66), (215, 72)):
        peak = polygon((0, 0), (18, 14), (26, 17), (85, 80), (-85, 80), (-14, 12)).move(x, top)
        shadow = polygon((0, 0), (4, 12), (-1, 20), (14, 42), (6, 80), (200, 0)).move(x, top)
        snow = peak - rolling(top + 15, (31, 2, x), (53, 1.5, 0))
        for part, lit, shaded in ((peak, 0xB4C4EC, 0x9AAAE0), (snow, 0xFFFFFF, 0xD8E0F8)):
            c.fill(part, rgb(lit))
            c.fill(part & shadow, rgb(shaded))
    c.solid(rolling(116, (2, 5, 1), (5, 2.5, 0)), ramp(0xC4ECD0, 0x9CD6C0, 0x9CD6C0), outline=0)
    return c


def tree(c: PixelCanvas, random: Random, x: float, height: float) -> None:
    top = GROUND - height
    trunk = stroke([(x, GROUND + 2), (x + 1, GROUND - 10), (x - 1, top + 10)], 5, 3, 2.5)
    trunk |= stroke([(x, top + 34), (x + 12, top + 18)], 1.6)
    c.fill(trunk, rgb(0x94756E))
    c.fill(trunk - (trunk.move(-3, 0) & below(top + 27)), rgb(0x705C6A))
    for dx, dy in ((0, -13), (-14, -5), (14, -6), (-22, 8), (22, 7), (0, 0), (-9, 12), (10, 12)):
        bumps = (circle(8.5, 0, random.uniform(3, 4.5)).turn(i * 0.7) for i in range(9))
        clump = (circle(0, 0, 9) | union(bumps)).move(x + dx, top + dy)
        c.fill(clump, rgb(0x4C9A78))
        c.fill(clump & clump.move(-2, -4), rgb(0x6CB878))
        c.fill(clump & clump.move(-5, -10) & clump.move(1, 1), rgb(0x9CD67E))


def woods() -> PixelCanvas:
    c, random = layer(), Random(5)
    for _ in range(26):
        x, top = random.uniform(0, WIDTH), random.uniform(108, 124)
        tiers = (polygon((0, 0), (4 + i * 1.5, 9 + i), (-4 - i * 1.5, 9 + i)).move(x, top + i * 5) for i in range(4))
        c.solid(union(tiers), ramp(0x88C8B4, 0x74BAAA, 0x64A8A4), 1, outline=0)
    c.solid(rolling(133, (3, 3, 2), (7, 1.5, 0)), ramp(0xA8DCA0, 0x80C498, 0x80C498), outline=0)
    for x, height in ((48, 66), (232, 54), (300, 74)):
        tree(c, random, x, height)
    for x in (20, 84, 150, 262, 345):
        bush = union(circle(x + i * 6, GROUND - 1, 10 - abs(i) * 2 + random.uniform(-1, 1)) for i in range(-2, 3))
        c.solid(bush, ramp(0x8CCC84, 0x5CA87C, 0x4C9478), 3, outline=0)
    return c


def ground() -> PixelCanvas:
    c, random = layer(), Random(8)
    for x in (30, 187, 196, 318):
        size = random.uniform(3.5, 5.5)
        c.solid(stroke([(x, GROUND - size), (x, GROUND)], 1.4), CREAM, 1, outline=0)
        c.solid(ellipse(x, GROUND - size, size, size * 0.9) - below(GROUND - size + 1), RED, 1, outline=0)
        c.fill(circle(x - 1.5, GROUND - size - 2, 0.9) | circle(x + 1.5, GROUND - size - 1, 0.7), WHITE)
    for x in range(4, WIDTH - 8, 9):
        petal = random.choice((WHITE, PINK.base, GOLD.base))
        plant = random.choice((".p. pyp .p. .g. gg. .g.", "g.... .g..g .g.g. .ggg.", "..l l.l lgg", "l. .l", "."))
        colors = {"p": petal, "y": GOLD.shade, "g": LEAF.shade, "l": LEAF.light}
        c.stamp(plant, colors, x + random.randrange(5), GROUND - 1 - len(plant.split()))
    c.fill(below(GROUND), EARTH.base)
    c.paint(c.coverage(rolling(GROUND + 21, (6, 2, 0))) * checker(c), EARTH.shade)
    c.fill(rolling(GROUND + 25, (6, 2, 0)), EARTH.shade)
    for x in range(0, WIDTH, 12):
        size = random.uniform(1.2, 3.6)
        stone = ellipse(x + random.uniform(0, 6), GROUND + random.uniform(13, 27), size, size * 0.7)
        c.fill(stone.move(0, 1), EARTH.shade)
        c.solid(stone, Ramp(rgb(0xC8947A), EARTH.light, EARTH.light), outline=0)
    turf = below(GROUND - 1) - rolling(GROUND + 7, (48, 1.4, 0), (19, 1, 1))
    c.fill(turf.move(0, 2), EARTH.shade)
    c.solid(turf, LEAF, 2, outline=0)
    return c


def build() -> None:
    save(grid([[draw().image()] for draw in (sky, mountains, woods, ground)]), "glade.png")
