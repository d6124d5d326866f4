"""hero.aseprite: a fox in a scarf, facing right. dust.png: the puff that its feet raise."""

import math
from dataclasses import dataclass

from PIL import Image

import aseprite
from canvas import ASSETS, PixelCanvas, grid, save
from palette import BLUSH, CREAM, EARTH, INK, ORANGE, PINK, TEAL, WHITE, Ramp
from shapes import Point, circle, ellipse, polar, stroke, union, wave

SIZE = (48, 48)
FEET = (25, 46)
LAYERS = ("tail", "scarf end", "far limbs", "body", "near limbs", "head")
COLORS = {
    "l": ORANGE.light, "o": ORANGE.base, "s": ORANGE.shade, "c": CREAM.base, "d": CREAM.shade,
    "k": INK, "w": WHITE, "b": BLUSH, "p": PINK.base, "e": EARTH.shade,
}  # fmt: skip

EARS_UP = """
    .ee.........ee....
    .eee.......eee....
    .eeel.....leee....
    .opool...loooo....
    .oppool..ossoo....
    .opcpoo.oossso....
"""
EARS_BACK = """
    ..................
    ee.......ee.......
    eeel.....eeel.....
    eeoool...eeool....
    .oppool..ossoo....
    .opcpoo..ossso....
"""
HEAD = """
    ...opcpollllllool....
    ...ooolllllllllllo...
    ..ooooollooooooooo...
    ..soooooooooooooooo..
    ..soooooooooooooooo..
    .ssoooooooooooooooo..
    ssoooooooooooooooolll..
    .dcccooooooooooooooookk
    dccccbbbcccccccccccccck
    .ddcccccccckccccccccd..
    ...ddccccccckkkcddd....
    .....ddddddddddd.......
"""
EYES_OPEN = "wk.....wk kk.....kk kk.....kk"
EYES_SHUT = "......... ......... kkk....kk"


@dataclass(frozen=True)
class Pose:
    """Feet and hands are measured from the point between the feet; the near one comes first."""

    hip: Point
    feet: tuple[Point, Point]
    hands: tuple[Point, Point]
    lean: float = 0
    neck: float = 8
    tail: float = 0.3  # Radians above level.
    wind: float = 0  # 0 lets the scarf hang, 1 blows it straight back.
    phase: float = 0
    ears: str = EARS_UP
    eyes: str = EYES_OPEN


def leg(c: PixelCanvas, hip: Point, foot: Point, fur: Ramp) -> None:
    dx, dy = foot[0] - hip[0], foot[1] - hip[1]
    length = math.hypot(dx, dy)
    bend = math.sqrt(max(3.9**2 - (length / 2) ** 2, 0))
    knee = polar((hip[0] + dx / 2, hip[1] + dy / 2), math.atan2(dy, dx) - math.pi / 2, bend)
    toe = polar(foot, 0 if foot[1] >= -2.5 else -foot[0] * 0.16, 2)
    paw = stroke([foot, toe], 1.45)
    limb = stroke([hip, knee, foot], 2.3, 1.6, 1.3) | paw
    c.outline(c.coverage(limb - circle(*hip, 2.6)))
    c.fill(limb, fur.base)
    c.fill(paw, fur.light)


def arm(c: PixelCanvas, shoulder: Point, hand: Point, fur: Ramp) -> None:
    limb = stroke([shoulder, hand], 1.3, 1.5)
    c.outline(c.coverage(limb) * (1 - c.coverage(circle(*shoulder, 2.6))))
    c.fill(limb, fur.base)
    c.fill(limb & circle(*hand, 1.9), fur.light)


def tail(c: PixelCanvas, pose: Pose) -> None:
    spine = [(pose.hip[0] - 3, pose.hip[1] - 1)]
    for joint in range(8):
        curl = joint * 0.15 * (1 - pose.wind) + 0.07 * joint * wave(pose.phase - joint * 0.07)
        spine.append(polar(spine[-1], math.pi + pose.tail + curl, 2.05))
    brush = stroke(spine, 1.4, 2.8, 4.2, 3.4, 0.9)
    c.solid(brush, ORANGE)
    c.solid(brush & (circle(*spine[-1], 5.5) | stroke(spine[5:], 0.6, 3)), CREAM, 1, outline=0)


def scarf_end(c: PixelCanvas, neck: Point, pose: Pose) -> None:
    spine = [(neck[0] - 3, neck[1])]
    for joint in range(7):
        flutter = (0.12 + 0.5 * pose.wind) * wave(pose.phase - joint * 0.17)
        spine.append(polar(spine[-1], 2.5 + 1.05 * pose.wind + flutter, 1 + pose.wind))
    c.solid(stroke(spine, 1.2, 1.4, 1.9), TEAL, 1)


def draw(pose: Pose, millis: int) -> aseprite.Frame:
    layers = {name: PixelCanvas(*SIZE, FEET) for name in LAYERS}
    x, y = pose.hip
    neck = (x + pose.lean, y - pose.neck)
    far_fur = Ramp(CREAM.shade, ORANGE.shade, ORANGE.shade)
    near_fur = Ramp(CREAM.base, ORANGE.base, ORANGE.shade)
    tail(layers["tail"], pose)
    scarf_end(layers["scarf end"], neck, pose)
    leg(layers["far limbs"], (x + 1.5, y), pose.feet[1], far_fur)
    arm(layers["far limbs"], (neck[0] + 2, neck[1] + 3), pose.hands[1], far_fur)
    torso = stroke([(x, y - 2), (neck[0], neck[1] + 2)], 4.4, 3.6)
    layers["body"].solid(torso, ORANGE, 1)
    layers["body"].solid(torso & torso.move(4.5, 0), CREAM, 1, outline=0)
    leg(layers["near limbs"], (x - 1.5, y), pose.feet[0], near_fur)
    arm(layers["near limbs"], (neck[0] - 2, neck[1] + 3), pose.hands[0], near_fur)

    head = PixelCanvas(*SIZE, FEET)
    head.stamp(HEAD, COLORS, neck[0] - 9, neck[1] - 13)
    head.stamp(pose.ears, COLORS, neck[0] - 7, neck[1] - 19)
    head.stamp(pose.eyes, COLORS, neck[0] - 1, neck[1] - 9)
    head.outline(head.premultiplied[..., 3].copy())
    layers["head"].solid(ellipse(neck[0], neck[1] + 0.2, 5.8, 2.1), TEAL, 1)
    cels = {name: layer.image() for name, layer in layers.items()}
    cels["head"] = Image.alpha_composite(cels["head"], head.image())
    return aseprite.Frame(cels, millis)


STANDING = ((-3.5, -2.5), (3.5, -2.5))


def idle() -> aseprite.Tag:
    frames = []
    for i, millis in enumerate((220, 160, 160, 220, 160, 160, 220, 160, 160, 200, 90, 160)):
        sink = (0, 0, 1, 1, 1, 0)[i % 6]
        hands = ((-4.5, -11.5 + sink), (6, -12 + sink))
        eyes, ears = EYES_SHUT if i == 10 else EYES_OPEN, EARS_BACK if i == 10 else EARS_UP
        pose = Pose((0, -10), STANDING, hands, neck=9 - sink, tail=-0.1, phase=i / 6, eyes=eyes, ears=ears)
        frames.append(draw(pose, millis))
    return aseprite.Tag("idle", frames)


def run() -> aseprite.Tag:
    """A foot comes down in frames 0 and 4."""
    stride = ((4.5, -2.5), (-0.5, -2.5), (-6.5, -3.5), (-9, -6), (-8, -7), (-4, -6), (5, -6), (8, -6))
    frames = []
    for i in range(8):
        y = (-9, -8, -10, -11)[i % 4]
        swing = wave(i / 8 + 0.32)
        hands = ((1 - 6 * swing, y - 2 - 2 * abs(swing)), (4 + 6 * swing, y - 2 - 2 * abs(swing)))
        ears = EARS_BACK if i % 4 > 1 else EARS_UP
        pose = Pose((0, y), (stride[i], stride[i - 4]), hands, 3, tail=0.35, wind=1, phase=i / 4, ears=ears)
        frames.append(draw(pose, (70, 60, 70, 80)[i % 4]))
    return aseprite.Tag("run", frames)


def jump() -> aseprite.Tag:
    """Crouches for 70 ms, is in the air for 600, and lands."""
    wide = ((-4.5, -2.5), (3.5, -2.5))
    poses = (
        (70, Pose((-1, -5), wide, ((-6, -8), (4, -6)), 3, 6, 0.3, 0.2, eyes=EYES_SHUT)),
        (110, Pose((0, -10), ((-4, -3), (0, -3.5)), ((-6, -11), (10, -19)), 1, 10, -0.6, 0.4, 0.1, EARS_BACK)),
        (120, Pose((0, -10), ((-5, -4), (5, -7)), ((-7, -13), (10, -17)), 1, 9, -0.45, 0.6, 0.3, EARS_BACK)),
        (140, Pose((0, -10), ((-2, -7), (5, -8)), ((-7, -15), (9, -14)), 1, 8, 0.0, 0.9, 0.5)),
        (120, Pose((0, -10), ((0, -5), (6, -6)), ((-8, -16), (9, -16)), 0, 9, 0.4, 1.05, 0.75)),
        (110, Pose((0, -10), ((-2, -3), (4, -4)), ((-9, -18), (9, -18)), 0, 10, 0.7, 1.2, 1)),
        (90, Pose((0, -5), wide, ((-7, -7), (8, -7)), 1, 6, 0.1, 0.6, 0.2, EARS_BACK, EYES_SHUT)),
    )
    return aseprite.Tag("jump", [draw(pose, millis) for millis, pose in poses], repeat=1)


def dust(frame: int) -> Image.Image:
    canvas = PixelCanvas(16, 16, (8, 8))
    spread, radius = (1, 2, 3, 3.8, 4.4, 5)[frame], (2, 3.2, 3, 2.3, 1.6, 0.9)[frame]
    puffs = ((-1, 0.3, 0.85), (0.1, -0.7, 1), (1, 0.4, 0.75))
    canvas.solid(union(circle(x * spread, y * spread, r * radius) for x, y, r in puffs), CREAM, 1, outline=0)
    return canvas.image()


def build() -> None:
    feet = aseprite.Slice("feet", (0, 0, *SIZE), FEET)
    aseprite.write(ASSETS / "hero.aseprite", SIZE, LAYERS, (idle(), run(), jump()), [feet])
    save(grid([[dust(frame) for frame in range(6)]]), "dust.png")
