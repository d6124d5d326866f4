"""critters.png: a creature a row, eight frames of a loop each."""

import math

from canvas import Canvas, grid, save
from palette import BLUSH, CREAM, GOLD, INK, LEAF, LILAC, MINT, ORANGE, PINK, RED, SKY, TEAL, WHITE
from shapes import below, circle, curve, ellipse, polar, polygon, stroke, union, wave

CELL = 112
FRAMES = 8


def squash(c: Canvas, amount: float, floor: float = 0, lift: float = 0, tilt: float = 0) -> None:
    """Widens the figure and keeps its area, about the line y = `floor`."""
    c.pose = lambda s: s.move(0, -floor).scale(1 + amount, 1 / (1 + amount)).turn(tilt).move(0, floor - lift)


def eyes(c: Canvas, y: float, apart: float = 14, mood: str = "open") -> None:
    c.fill(ellipse(apart + 9, y + 9, 6.5, 4.2).mirrored(), BLUSH, 0.7, blur=2)
    if mood == "happy":
        c.fill(stroke(curve((apart - 5, y + 2), (apart, y - 7), (apart + 5, y + 2)), 1.9).mirrored(), INK)
    elif mood == "tight":
        c.fill(stroke([(apart + 4, y - 4), (apart - 4, y), (apart + 4, y + 4)], 1.9).mirrored(), INK)
    else:
        c.fill(ellipse(apart, y, 5, 6.6).mirrored(), INK)
        for x in (-apart, apart):
            c.fill(circle(x - 1.4, y - 2.4, 2.2) | circle(x + 1.8, y + 2.6, 1), WHITE)


def mouth(c: Canvas, y: float, gape: float = 0) -> None:
    if gape < 2:
        c.fill(stroke(curve((-4.5, y), (0, y + 5), (4.5, y)), 1.5), INK)
    else:
        hole = (ellipse(0, y, 5, gape) & below(y)).grow(1.2)
        c.fill(hole, INK)
        c.fill(hole.grow(-1.3) & circle(0, y + gape + 1, 4.6), BLUSH)


def shine(c: Canvas, x: float, y: float) -> None:
    c.fill(ellipse(x, y, 7, 3.4, -0.7) | circle(x - 8, y + 8, 2), WHITE, 0.85)


def slime(c: Canvas, frame: int) -> None:
    t = frame / FRAMES
    squash(c, [0, 0.1, 0.2, -0.08, -0.15, -0.04, 0.1, -0.03][frame], 38, [0, 0, 0, 2, 4, 5, 0, 0][frame])
    sway = 7 * wave(t - 0.3)
    c.solid(stroke(curve((0, -20), (0, -30), (sway, -33)), 1.6), LEAF, 1, 2.6)
    leaves = ellipse(8, -2, 8, 4.2, -0.4) | ellipse(-6, -1, 6, 3.4, 0.4)
    c.solid(leaves.turn(sway * 0.05).move(sway, -33), LEAF, 2.5, 2.6)
    c.solid(circle(0, 7, 30).melt(ellipse(0, 24, 41, 14), 10), MINT)
    c.fill(circle(20, -4, 3) | circle(14, -11, 1.8), MINT.light)
    shine(c, -13, -11)
    eyes(c, 10, mood="tight" if frame == 2 else "open")
    mouth(c, 16, [0, 0, 0, 5, 8, 6, 0, 0][frame])


def chick(c: Canvas, frame: int) -> None:
    t = frame / FRAMES
    squash(c, 0.05 * wave(t + 0.1), lift=-3 * wave(t + 0.2))
    foot = stroke([(0, 0), (0, 12)], 2) | stroke([(-4, 15), (0, 11), (4, 15)], 2)
    c.solid(foot.turn(0.3 * wave(t) - 0.2).move(11, 29).mirrored(), ORANGE, 1.5, 2.6)
    wing = ellipse(13, -2, 15, 7).melt(ellipse(10, 4, 11, 5.5, 0.4), 1)
    c.solid(wing.turn([-1, -0.7, 0.3, 0.9, 0.8, 0.3, -0.3, -0.8][frame]).move(28, 5).mirrored(), GOLD, 4)
    tuft = union(stroke([(0, 0), polar((0, 0), a - 1.57, n)], 2, 3.8) for a, n in ((-0.7, 11), (0, 15), (0.7, 10)))
    c.solid(ellipse(0, 2, 35, 33).melt(tuft.turn(0.3 * wave(t - 0.2)).move(0, -28), 2), GOLD)
    c.fill(ellipse(-1, 20, 17, 10), GOLD.light, 0.9, blur=3)
    shine(c, -16, -18)
    eyes(c, -3, 15, "happy" if frame in (3, 4) else "open")
    gape = [0, 0, 2, 5, 5, 2, 0, 0][frame]
    c.solid(ellipse(0, 6 + gape, 4, 3.2), RED, 1, 2)
    c.solid(polygon((-5, 3), (0, 1), (5, 3), (0, 7)).grow(1.2), ORANGE, 1.5, 2)


def puffer(c: Canvas, frame: int) -> None:
    t = frame / FRAMES
    puff = [0.1, 0, -0.25, 1.15, 0.92, 1, 0.7, 0.35][frame]
    radius = 31 + 10 * puff
    spike = polygon((-4, -radius + 2), (0, -radius - 3 - 7 * puff), (4, -radius + 2)).grow(1)
    c.solid(union(spike.turn(i * math.tau / 12) for i in range(12) if i % 6 != 3), CREAM, 2, 2.6)
    fin = polygon((0, 0), (11, -6), (13, 0), (11, 6)).grow(2.5)
    c.solid(fin.turn(0.5 * wave(2 * t)).move(radius - 3, 3).mirrored(), GOLD, 3)
    body = circle(0, 0, radius)
    c.solid(body, SKY)
    belly = body & ellipse(0, radius + 3, radius * 1.2, radius * 0.88)
    c.fill(belly, CREAM.base)
    c.fill(belly - body.move(-4, -7), CREAM.shade)
    spots = circle(4, -23, 2.6) | circle(13, -19, 2) | circle(-3, -17, 1.6)
    c.fill(spots.scale(radius / 31, radius / 31), SKY.shade)
    shine(c, -radius * 0.45, -radius * 0.6)
    eyes(c, -4, 14 + 4 * puff, "tight" if frame == 2 else "open")
    c.solid(ellipse(0, 7, 4.6, 3.8), PINK, 1.5, 1.8)
    c.fill(ellipse(0, 7, 1.9, 1.8 - puff), INK)


def octopus(c: Canvas, frame: int) -> None:
    t = frame / FRAMES
    squash(c, 0.08 * wave(t), lift=-3 * wave(t + 0.1))
    arms = []
    for x, heading, curl in ((22, 1.2, 0.22), (8, 1.55, 0.1)):
        points = [(float(x), 12.0)]
        for joint in range(8):
            heading -= curl * (0.8 + 0.6 * wave(t - joint * 0.04)) * joint / 3
            points.append(polar(points[-1], heading, 4.1))
        arms.append(stroke(points, 7.5, 5.6, 3.6).mirrored())
    c.solid(ellipse(0, -11, 35, 31).melt(union(arms), 4), LILAC, 5)
    c.fill(circle(15, -29, 4) | circle(24, -21, 2.6) | circle(6, -34, 2), PINK.base)
    shine(c, -15, -29)
    eyes(c, -6, 15, "happy" if frame in (5, 6) else "open")
    mouth(c, 1, 6 if frame in (5, 6) else 0)


def berry(c: Canvas, frame: int) -> None:
    t = frame / FRAMES
    squash(c, 0.05 * wave(2 * t + 0.25), tilt=0.16 * wave(t))
    for side in (-1, 1):
        kick = wave(t) * side
        c.solid(stroke([(side * 10, 28), (side * (14 + 5 * kick), 44 - 3 * kick)], 3.5, 4.8), RED, 3)
        c.solid(stroke([(side * 28, 4), polar((side * 28, 4), 1.57 - side * (1.6 - kick), 16)], 3.5, 4.5), RED, 3)
    c.solid(ellipse(0, -6, 34, 24).melt(ellipse(0, 13, 22, 25), 10), RED)
    seeds = ellipse(26, -9, 1.4, 2.3) | ellipse(16, 19, 1.4, 2.3, 0.4) | ellipse(7, 28, 1.4, 2.3)
    c.fill(seeds.mirrored() | ellipse(0, 20, 1.4, 2.3), GOLD.light)
    flop = 0.2 * wave(t - 0.25)
    c.solid(stroke(curve((0, -30), (0, -41), (5 + 20 * flop, -44)), 2.6), LEAF, 2, 2.6)
    leaf = ellipse(11, 0, 13, 5.2)
    leaves = ((0.05, 1.1), (0.75, 0.85), (1.57, 0.6), (2.4, 0.85), (3.1, 1.1))
    c.solid(union(leaf.scale(n, 1).turn(a + flop).move(0, -31) for a, n in leaves), LEAF, 3, 2.6)
    eyes(c, -1, 13)
    mouth(c, 6, 5.5 + wave(2 * t))


def kitten(c: Canvas, frame: int) -> None:
    t = frame / FRAMES
    squash(c, 0.05 * wave(t), 36)
    tail = curve((24, 26), (54, 26), (44 + 6 * wave(t - 0.2), -4))
    c.solid(stroke(tail, 5, 5.5), ORANGE, 3)
    c.fill(stroke(tail[-2:], 5.4), CREAM.base)
    ear = polygon((-9, 0), (2, -19), (10, 0))
    ears = [ear.turn(0.35 + [0, 0, 0, 0.4, -0.12, 0.15, 0, 0][frame - late]).move(20, -19) for late in (0, 1)]
    both = ears[0] | ears[1].scale(-1, 1)
    body = ellipse(0, 5, 38, 32)
    c.solid(body.melt(both.grow(3), 3), ORANGE)
    c.fill(both.grow(-1.5) - body.grow(1), PINK.base)
    c.fill(stroke([(0, -25), (0, -15)], 2.6, 1.4) | stroke([(8, -24), (7, -17)], 2.4, 1.3).mirrored(), ORANGE.shade)
    bib = body & ellipse(0, 27, 24, 24)
    c.fill(bib, CREAM.base)
    c.fill(bib - body.move(-4, -7), CREAM.shade)
    c.solid(ellipse(14, 35, 8, 5.5).mirrored(), CREAM, 2.5, 2.6)
    eyes(c, 0, 16, "happy" if frame in (3, 4) else "open")
    c.fill(ellipse(0, 6, 2.8, 2) | stroke(curve((0, 8), (3, 14), (7, 9.5)), 1.3).mirrored(), INK)
    c.fill((stroke([(31, 5), (42, 2)], 1) | stroke([(31, 11), (42, 12)], 1)).mirrored(), INK)


def ghost(c: Canvas, frame: int) -> None:
    t = frame / FRAMES
    squash(c, 0.03 * wave(t + 0.25), lift=3 * wave(t), tilt=0.06 * wave(t + 0.1))
    body = circle(0, -10, 32) | polygon((-28, -10), (28, -10), (30, 22), (-30, 22)).grow(4)
    for i in range(4):
        x = -25.5 + 17 * i
        body = body.melt(stroke([(x, 18), (x + 3 * wave(t + i / 4), 31 + 4 * wave(t + i / 4 + 0.25))], 8.5, 7), 2)
    arm = stroke([(0, 0), (15, 0)], 7, 5).turn(0.7 * wave(t) - 0.1).move(29, 2)
    c.solid(body.melt(arm.mirrored(), 3), CREAM._replace(shade=LILAC.light))
    bow = polygon((0, 0), (10, -6), (10, 6)).grow(2).mirrored()
    c.solid(bow.turn(0.55).move(18, -36), TEAL, 2.5, 2.6)
    c.solid(circle(18, -36, 3.2), TEAL, 1.5, 2)
    eyes(c, -9, 13)
    mouth(c, -1, 6.5 + 3 * wave(t))


def build() -> None:
    rows = []
    for draw in (slime, chick, puffer, octopus, berry, kitten, ghost):
        canvases = [Canvas(CELL, CELL, (CELL / 2, CELL / 2), CELL / 128) for _ in range(FRAMES)]
        for frame, canvas in enumerate(canvases):
            draw(canvas, frame)
        rows.append([canvas.image() for canvas in canvases])
    save(grid(rows), "critters.png")
