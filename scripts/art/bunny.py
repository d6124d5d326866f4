"""bunny.png: nearly white, so that it takes a tint."""

from canvas import Canvas, save
from palette import BLUSH, CREAM, INK, PINK, WHITE
from shapes import circle, curve, ellipse, stroke


def build() -> None:
    c = Canvas(32, 46, (16, 27), 0.5)
    c.solid(ellipse(0, 18, 16, 14), CREAM, 3, 2.8)
    c.solid(ellipse(11, 29, 7, 4).mirrored(), CREAM, 1.5, 2.8)
    ears = ellipse(-11, -31, 7.5, 17, -0.15) | ellipse(13, -29, 7.5, 17, 0.35)
    head = ellipse(0, -3, 26, 20)
    c.solid(head.melt(ears, 2), CREAM, 3, 2.8)
    c.fill(ears.grow(-4) - head, PINK.base)
    c.fill(ellipse(17, 4, 4.5, 3).mirrored(), BLUSH, 0.7)
    c.fill(ellipse(10, -3, 3.4, 4.4).mirrored() | stroke(curve((0, 3), (2, 8), (5, 5)), 1).mirrored(), INK)
    c.fill(circle(-11, -5, 1.4) | circle(9, -5, 1.4), WHITE)
    c.fill(ellipse(0, 1.5, 2.6, 1.8), BLUSH)
    save(c.image(), "bunny.png")
