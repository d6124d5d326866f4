"""The puppet's parts, each on a layer of one Aseprite file. assets/puppet/puppet.toml has the bones that they hang on."""

from collections.abc import Callable

import aseprite
from canvas import ASSETS, Canvas
from palette import (
    BLUSH,
    CREAM,
    EARTH,
    GOLD,
    INK,
    LILAC,
    ORANGE,
    RED,
    SKY,
    TEAL,
    WHITE,
    Ramp,
    ramp,
)
from shapes import below, capsule, circle, curve, ellipse, polygon, stroke

SIZE: tuple[int, int] = (256, 288)
FAR_FUR: Ramp = ramp(0xE08A58, 0xCE6A44, 0xA04844)
FAR_CLOTH: Ramp = ramp(0x35A0A0, 0x2A8A94, 0x205E78)


def leg(canvas: Canvas, cloth: Ramp) -> None:
    canvas.solid(stroke([(128, 190), (136, 224), (128, 256)], 14, 11, 9), cloth, 5)


def boot(canvas: Canvas) -> None:
    canvas.solid((ellipse(138, 266, 21, 13) | capsule((128, 252), (127, 264), 10, 11)) - below(270), EARTH, 4)


def arm(canvas: Canvas, fur: Ramp) -> None:
    canvas.solid(stroke([(126, 140), (126, 168), (126, 188)], 10, 8, 8), fur, 4)
    canvas.solid(circle(126, 194, 10), CREAM, 4)


def tail(canvas: Canvas) -> None:
    brush = stroke(curve((112, 184), (70, 194), (36, 160)), 7, 20, 22, 5)
    canvas.solid(brush, ORANGE)
    canvas.fill(brush & circle(34, 156, 30), CREAM.base)


def body(canvas: Canvas) -> None:
    trunk = capsule((128, 144), (128, 180), 21, 26)
    canvas.solid(trunk, ORANGE)
    canvas.fill(trunk & ellipse(146, 156, 14, 24), CREAM.base)
    canvas.solid(trunk & below(174), TEAL, 5)
    canvas.fill(circle(143, 183, 3.5), GOLD.base)


def scarf(canvas: Canvas) -> None:
    canvas.solid(stroke([(116, 127), (90, 130), (64, 130)], 7, 8, 6), RED, 4)
    canvas.solid(capsule((112, 126), (144, 128), 9, 9), RED, 4)


def head(canvas: Canvas) -> None:
    for x in (104, 140):
        canvas.solid(polygon((x - 12, 74), (x - 6, 38), (x + 18, 64)).grow(4), ORANGE, 4)
        canvas.fill(polygon((x - 5, 66), (x - 3, 48), (x + 9, 62)).grow(1), BLUSH)
    skull = ellipse(128, 92, 37, 32).melt(capsule((140, 100), (176, 102), 17, 8), 8)
    canvas.solid(skull, ORANGE)
    canvas.fill(skull & ellipse(152, 118, 44, 16), CREAM.base)
    canvas.fill(ellipse(132, 104, 8, 5), BLUSH, 0.6)
    canvas.fill(ellipse(145, 87, 4.5, 7) | circle(182, 99, 5) | stroke(curve((152, 109), (160, 114), (168, 109)), 1.5), INK)
    canvas.fill(circle(146, 84, 1.8), WHITE)


def cap(canvas: Canvas) -> None:
    canvas.solid((ellipse(128, 68, 29, 24) - below(68)) | capsule((130, 66), (172, 68), 4, 3), SKY, 5)
    canvas.solid(circle(126, 43, 4), GOLD, 2, 2)


def crown(canvas: Canvas) -> None:
    points = [(106, 64), (102, 32), (116, 46), (128, 26), (140, 46), (154, 32), (150, 64)]
    canvas.solid(polygon(*points).grow(2), GOLD, 5)
    canvas.solid(circle(128, 54, 4), RED, 2, 2)


def top_hat(canvas: Canvas) -> None:
    tube = polygon((110, 62), (106, 12), (150, 12), (146, 62)).grow(2)
    canvas.solid(tube | capsule((96, 64), (160, 64), 4, 4), LILAC, 6)
    canvas.fill(tube & below(48) - below(58), RED.base)


def wand(canvas: Canvas) -> None:
    canvas.solid(capsule((126, 190), (126, 218), 2.5, 2.5) | (circle(126, 230, 12) - circle(126, 230, 8)), GOLD, 2, 2)


# From the back to the front.
PARTS: dict[str, Callable[[Canvas], None]] = {
    "far arm": lambda canvas: arm(canvas, FAR_FUR),
    "tail": tail,
    "far leg": lambda canvas: leg(canvas, FAR_CLOTH),
    "leg": lambda canvas: leg(canvas, TEAL),
    "boot": boot,
    "body": body,
    "scarf": scarf,
    "head": head,
    "cap": cap,
    "crown": crown,
    "top hat": top_hat,
    "wand": wand,
    "arm": lambda canvas: arm(canvas, ORANGE),
}


def build() -> None:
    cels = {}
    for name, paint in PARTS.items():
        canvas = Canvas(*SIZE)
        paint(canvas)
        cels[name] = canvas.image()
    (ASSETS / "puppet").mkdir(exist_ok=True)
    aseprite.write(ASSETS / "puppet/puppet.aseprite", SIZE, list(PARTS), [aseprite.Tag("rest", [aseprite.Frame(cels, 100)])])
