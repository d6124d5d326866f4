"""The lantern's bearer, the shadows and the small things. All face right, and are centred on their bodies."""

import math
from collections.abc import Callable
from pathlib import Path

import aseprite
from canvas import PixelCanvas
from palette import BLUSH, CREAM, EARTH, GOLD, INK, LILAC, MINT, ORANGE, RED, SKY, WHITE, Color, Ramp, ramp, rgb
from shapes import Shape, circle, ellipse, polar, polygon, stroke, union, wave

DARK = ramp(0x3B2A66, 0x1C1236, 0x0E0820)
ANGRY = ramp(0xB02E58, 0x6A1440, 0x3A0C2C)
RIM, ALARM = rgb(0x8A68E0), rgb(0xFF4A62)
COLORS = {
    "k": INK, "w": WHITE, "y": GOLD.light, "g": GOLD.base, "o": ORANGE.base, "e": EARTH.base, "b": BLUSH,
    "r": RED.base, "R": RED.shade, "c": SKY.light, "s": SKY.base, "a": ALARM, "m": MINT.light, "M": MINT.base,
    "l": LILAC.shade, "d": DARK.light,
}  # fmt: skip
LANTERN = "..k.. .kek. keeek kgygk kywyk kgygk keeek .kkk."

Painter = Callable[[PixelCanvas, str, float], None]


def bearer(action: str, phase: float, millis: int) -> aseprite.Frame:
    body, lamp = PixelCanvas(40, 40, (20, 20)), PixelCanvas(40, 40, (20, 20))
    wind = {"run": 0.6, "dash": 1.4}.get(action, 0)
    sink = round(5 * phase) if action == "fall" else 0
    bob = sink + (-round(abs(wave(phase)) * 1.6) if action == "run" else int(action == "idle" and phase >= 0.5))
    lean = round(wind * 2.2) + sink // 2
    for side in (1, -1):
        step = wave(phase) * side if action == "run" else 0
        foot = (side * 2 + step * 4 * (action == "run") - 7 * (action == "dash"), 9 - max(step, 0) * 2 - wind)
        body.solid(stroke([(side, 5), foot], 1.3), EARTH, 1)
    flutter = wave(phase * 2 + 0.2) * wind * 1.5
    hem = 6.5 + max(bob, -1) * 0.5
    cloak = polygon((lean - 3, bob - 2), (lean + 3, bob - 2), (5, hem), (-5 - wind * 6, hem - wind * 3 + flutter))
    body.solid(cloak.grow(0.6), RED)
    tip = (lean - 8 - wind * 4, bob - 6 - wind * 3 - flutter + wave(phase) * 0.8)
    body.solid(circle(lean, bob - 6, 5.6) | stroke([(lean - 2, bob - 8), tip], 3.4, 0.8), RED)
    body.fill(ellipse(lean + 1.6, bob - 5.2, 4.4, 3.9), RED.shade)
    body.solid(ellipse(lean + 2, bob - 5, 3.7, 3.1), CREAM, 1, outline=0)
    body.stamp(".... k..k" if action == "fall" else "k..k k..k", COLORS, lean + 1, bob - 6)
    hand = (7 + lean + 2 * (action == "dash"), bob - 1)
    lamp.solid(stroke([(lean + 3, bob + 1), hand], 1.2), RED, 1)
    swing = round(wave(phase - 0.2) * (0.6 + wind * 0.5))
    lamp.stamp(
        LANTERN.translate(str.maketrans("gyw", "lll")) if sink > 3 else LANTERN, COLORS, hand[0] + swing, bob - 2
    )
    return aseprite.Frame({"body": body.image(), "lantern": lamp.image()}, millis)


def gloom(c: PixelCanvas, shape: Shape, rim: Color = RIM, body: Ramp = DARK) -> None:
    """A bright rim keeps a shadow visible outside the light."""
    c.outline(c.coverage(shape), rim)
    c.solid(shape, body, 3, outline=0)


def shade(c: PixelCanvas, action: str, phase: float) -> None:
    lift = wave(phase) * 1.2
    skirt = union(circle(x, 5 + wave(phase + x / 9) * 1.2, 2.2) for x in (-4.5, 0, 4.5))
    wisp = stroke([(0, -4 + lift), (-2 + wave(phase - 0.2), -8 + lift), (-4.5, -9.5 + wave(phase - 0.4))], 3, 0.6)
    gloom(c, ellipse(0, lift * 0.6, 6.5 + lift * 0.4, 6 - lift * 0.4).melt(skirt, 2) | wisp)
    c.stamp("c....c cc..cc ss..ss", COLORS, -1, -2 + round(lift * 0.6))


def bat(c: PixelCanvas, action: str, phase: float) -> None:
    flap = wave(phase) * 5
    wing = polygon((1, -2), (6, -4 - flap * 0.7), (11, -flap), (7.5, 1 - flap * 0.4), (5, 0.5 - flap * 0.2), (2, 3))
    ear = polygon((0.5, -2), (3, -7), (3.6, -1))
    gloom(c, circle(0, 0, 3.6) | (wing.grow(0.3) | ear).mirrored(), rgb(0x4FA8D8))
    c.stamp("y..y g..g", COLORS, -2, -1)


def thorn(c: PixelCanvas, action: str, phase: float) -> None:
    reach = {"walk": 8.5, "warn": 9.5 + 1.5 * wave(phase), "attack": 14 + wave(phase)}[action]
    angles = ((i + phase * (action == "walk")) * math.tau / 8 for i in range(8))
    spikes = union(stroke([(0, 0), polar((0, 0), angle, reach)], 3.8, 0.4) for angle in angles)
    hot = action == "attack" or (action == "warn" and phase < 0.5)
    gloom(c, circle(0, 0, 6) | spikes, ALARM if hot else rgb(0x4FC890), ANGRY if action == "attack" else DARK)
    c.stamp("w....w ww..ww" if hot else "...... mm..mm", COLORS, -3, -2)


def seer(c: PixelCanvas, action: str, phase: float) -> None:
    lift = round(wave(phase))
    tails = union(stroke([(x * 0.6, 0), (x + wave(phase + x / 12) * 1.5, 11 - abs(x) / 2)], 3, 0.6) for x in (-5, 0, 5))
    horn = stroke([(3, -8), (6.5, -10), (6, -13)], 1.5, 0.5).mirrored()
    gloom(c, (circle(0, -4, 6) | tails | horn).move(0, lift), rgb(0xE070D0) if action == "walk" else ALARM)
    c.fill(ellipse(0.5, lift - 4, 4.2, 2.4 if action == "walk" else 4), WHITE)
    c.fill(ellipse(1, lift - 4, 1.6, 2.4), ALARM)


def brute(c: PixelCanvas, action: str, phase: float) -> None:
    stoop = {"walk": round(abs(wave(phase)) * -1.5), "warn": 2, "attack": 3}[action]
    sway = wave(phase)
    rim, body = (RIM, DARK) if action == "walk" else (ALARM, ANGRY if action == "attack" or phase < 0.5 else DARK)
    legs = union(stroke([(s * 5, 6), (s * 6 + sway * s * 2, 13 - max(sway * s, 0) * 2)], 3.2) for s in (1, -1))
    arms = union(stroke([(s * 10, stoop - 4), (s * 15, 6 - sway * s * 2)], 3.4, 4) for s in (1, -1))
    horns = stroke([(5, -9), (11, -13), (10.5, -19)], 2.4, 0.6).mirrored().move(1, stoop)
    gloom(c, ellipse(0, stoop - 1, 12, 11) | legs | arms, rim, body)
    c.solid(horns, CREAM, 1)
    c.stamp("oo......oo .yyo..oyy. ..yy..yy..", COLORS, -3, stoop - 6)
    c.stamp("w.w..w.w wwwwwwww .w.ww.w.", COLORS, -2, stoop + 1)


def write_shadow(path: Path, side: int, paint: Painter, millis: int, actions: tuple[str, ...]) -> None:
    def frame(action: str, phase: float) -> aseprite.Frame:
        canvas = PixelCanvas(side, side, (side / 2, side / 2))
        paint(canvas, action, phase)
        return aseprite.Frame({"shadow": canvas.image()}, millis if action == "walk" else 40)

    tags = [aseprite.Tag(action, [frame(action, i / 6) for i in range(6)]) for action in actions]
    aseprite.write(path, (side, side), ["shadow"], tags)


HEART = ".rr.rr. rwrrrrr rrrrrrR .rrrrR. ..rrR.. ...R..."
ORB = "..RRRRR.. .RaaaaaR. RaabbbaaR RabwwwbaR RabwwwbaR RabwwwbaR RaabbbaaR .RaaaaaR. ..RRRRR.."
THINGS = {
    "ember": (".g. gyg ywy gyg .g.", ".g. .y. gwg .y. .g.", ".y. .w. .w. .w. .y.", ".o. .g. oyo .g. .o."),
    "heart": (HEART,),
    "no heart": (HEART.translate(str.maketrans("rwR", "ddd")),),
    "orb": (ORB, ORB.replace("b", "w")),
    "firefly": ("c...c cc.cc .MmM. .mwm. .MmM.", "..... ..... cMmMc cmwmc .MmM."),
    "flame": tuple(f"{up} ogygo oywyo .oyo." for up in ("..o.. ..oo. .ogo.", ".o... .oo.. .ogoo", "...o. .ooo. oggo.")),
    "stride": ("o..g..y.. .o..g..y. ..o..g..w .o..g..y. o..g..y..",),
    "burst": ("y...y...y .g..g..g. ...ooo... ..oywyo.. ygowwwogy ..oywyo.. ...ooo... .g..g..g. y...y...y",),
    "magnet": ("ww...ww cc...cc ss...ss ss...ss sss.sss .sssss. ..sss..",),
    "wick": ("...yy ..yy. .yy.. ywwwy ..gg. .gg.. oo...",),
    "moon": ("..ccc. .ccs.. ccs... ccs... ccs... .ccs.. ..ccc.",),
    "sun": ("o..o..o ..ggg.. .gyyyg. ogywygo .gyyyg. ..ggg.. o..o..o",),
}  # fmt: skip


def thing(rows: str) -> aseprite.Frame:
    canvas = PixelCanvas(12, 12, (6, 6))
    canvas.stamp(rows, COLORS, -(len(rows.split()[0]) // 2), -(len(rows.split()) // 2))
    if rows == HEART:
        canvas.outline(canvas.premultiplied[..., 3].copy())
    return aseprite.Frame({"thing": canvas.image()}, 90)


def build(folder: Path) -> None:
    tags = [
        aseprite.Tag("idle", [bearer("idle", i / 6, 150) for i in range(6)]),
        aseprite.Tag("run", [bearer("run", i / 8, 55) for i in range(8)]),
        aseprite.Tag("dash", [bearer("dash", i / 4, 40) for i in range(4)]),
        aseprite.Tag("fall", [bearer("fall", i / 4, 160) for i in range(5)], repeat=1),
    ]
    aseprite.write(folder / "bearer.aseprite", (40, 40), ["body", "lantern"], tags)
    fighter = ("walk", "warn", "attack")
    write_shadow(folder / "shade.aseprite", 26, shade, 110, ("walk",))
    write_shadow(folder / "bat.aseprite", 26, bat, 50, ("walk",))
    write_shadow(folder / "thorn.aseprite", 34, thorn, 80, fighter)
    write_shadow(folder / "seer.aseprite", 32, seer, 130, fighter)
    write_shadow(folder / "brute.aseprite", 46, brute, 130, fighter)
    things = [aseprite.Tag(name, [thing(rows) for rows in frames]) for name, frames in THINGS.items()]
    aseprite.write(folder / "things.aseprite", (12, 12), ["thing"], things)
