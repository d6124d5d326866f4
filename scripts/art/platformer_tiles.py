"""The platformer's tileset: tiles.png, and tiles.tsx with each tile's class, collision shape and animation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from canvas import PixelCanvas, grid
from palette import CREAM, EARTH, GOLD, INK, LEAF, LILAC, PINK, RED, SKY, TEAL, WHITE, Ramp, ramp, rgb
from shapes import Shape, below, circle, ellipse, polygon, stroke, union, wave

SIDE, COLUMNS = 16, 8
WOOD = ramp(0xF0C48C, 0xC8946A, 0x8E6254)
STONE = Ramp(rgb(0xC8947A), EARTH.light, EARTH.light)


@dataclass
class Tile:
    name: str
    frames: Sequence[PixelCanvas]
    kind: str = ""
    millis: int = 0
    # The corners of its collision shape, as Tiled writes them.
    outline: str = ""
    is_one_way: bool = False


def canvas() -> PixelCanvas:
    return PixelCanvas(SIDE, SIDE)


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Shape:
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    return polygon((left, top), (right, top), (right, bottom), (left, bottom)).grow(radius)


def earth(land: Shape, left: float, right: float, seed: int) -> PixelCanvas:
    """Soil in `land`, under turf whose top goes from the height `left` to the height `right`."""
    c, random = canvas(), Random(seed)
    depth = c.y - (left + (right - left) * c.x / SIDE)
    inside = c.coverage(land) * (depth >= 0)
    c.paint(inside, EARTH.base)
    for _ in range(3):
        c.paint(inside * c.coverage(circle(random.randrange(16) + 0.5, random.randrange(16) + 0.5, 0.6)), EARTH.shade)
    if seed % 3 == 1:
        size = random.uniform(1.8, 3.2)
        stone = ellipse(random.uniform(5, 11), random.uniform(5, 11), size, size * 0.7)
        c.paint(inside * c.coverage(stone.move(0, 1)), EARTH.shade)
        c.paint(inside * c.coverage(stone), STONE.light)
        c.paint(inside * c.coverage(stone & stone.move(0, 1)), STONE.base)
    rim = inside * (1 - c.coverage(land.grow(-1)))
    c.paint(inside * (1 - c.coverage(land.grow(-2.2))), EARTH.shade)
    fringe = 6 + 1.3 * np.sin(c.x * np.pi / 4) + 0.6 * np.sin(c.x * np.pi / 8 + 1)
    for reach, color in ((fringe + 2, EARTH.shade), (fringe, LEAF.shade), (fringe - 2, LEAF.base), (2, LEAF.light)):
        c.paint(inside * (depth < reach), color)
    c.paint(np.maximum(rim, inside * (depth < 1)), rgb(0x2F5548))
    c.paint(rim * (depth >= fringe), INK)
    return c


def ground() -> Iterator[Tile]:
    """A block's name lists its open sides."""
    for top in ("t", ""):
        for bottom in ("", "b"):
            for sides in ("l", "", "r", "lr"):
                land = box(
                    0 if "l" in sides else -20, 0 if top else -20, 16 if "r" in sides else 36, 16 if bottom else 36, 3
                )
                height = 0 if top else -99
                yield Tile(f"block {top}{bottom}{sides}", [earth(land, height, height, 0)])
    all_over = box(-20, -20, 36, 36)
    yield Tile("steep", [earth(all_over, 16, 0, 0)], outline="0,16 16,0 16,16")
    yield Tile("gentle foot", [earth(all_over, 16, 8, 0)], outline="0,16 16,8 16,16")
    yield Tile("gentle head", [earth(all_over, 8, 0, 0)], outline="0,8 16,0 16,16 0,16")
    yield Tile("under steep", [earth(all_over, 0, -16, 0)])
    yield Tile("under gentle foot", [earth(all_over, 0, -8, 0)])
    for number, seed in enumerate((1, 4, 5)):
        yield Tile(f"soil {number}", [earth(all_over, -99, -99, seed)])


def planks() -> Iterator[Tile]:
    for name, paint in (("plank", WOOD), ("lift", TEAL)):
        for part, left, right in (("left", 1, 30), ("middle", -9, 30), ("right", -9, 15)):
            c = canvas()
            c.solid(box(left, 1, right, 6, 1), paint, 1)
            c.stamp("n", {"n": GOLD.base if name == "lift" else WOOD.shade}, 4, 3)
            c.stamp("n", {"n": GOLD.base if name == "lift" else WOOD.shade}, 11, 3)
            yield Tile(f"{name} {part}", [c], outline="0,0 16,0 16,6 0,6", is_one_way=True)
    c = canvas()
    c.solid(box(6, -4, 10, 20), Ramp(WOOD.base, WOOD.shade, EARTH.base), 2, outline=0)
    yield Tile("post", [c])


def plants() -> Iterator[Tile]:
    def flower(petal: Ramp, sway: float) -> PixelCanvas:
        c = canvas()
        for x, height in ((5, 9), (11, 6)):
            c.fill(stroke([(x + 0.5, 16), (x + 0.5 + sway, 16 - height)], 0.6), LEAF.shade)
            c.stamp(".p. pyp .p.", {"p": petal.base, "y": GOLD.shade}, x - 1 + sway, 14 - height)
        return c

    def tuft(sway: float) -> PixelCanvas:
        c = canvas()
        for x, lean, height, color in (
            (4, -2, 5, LEAF.shade),
            (7, 0, 8, LEAF.shade),
            (9, 2, 6, LEAF.light),
            (12, 1, 4, LEAF.shade),
        ):
            c.fill(stroke([(x, 16), (x + lean + sway, 16 - height)], 1, 0.5), color)
        return c

    yield Tile("pink flower", [flower(PINK, sway) for sway in (0, 1)], millis=520)
    yield Tile("white flower", [flower(CREAM, sway) for sway in (1, 0)], millis=610)
    yield Tile("tuft", [tuft(sway) for sway in (0, 1)], millis=450)
    c = canvas()
    c.solid(
        union(circle(x, y, r) for x, y, r in ((4, 14, 3.4), (8, 12, 4.6), (12, 14, 3.4))),
        Ramp(LEAF.base, LEAF.shade, rgb(0x2F6A58)),
        outline=0,
    )
    yield Tile("bush", [c])
    c = canvas()
    c.solid(box(7, 8, 9, 17), WOOD, 1)
    c.solid(polygon((2, 3), (11, 3), (15, 6.5), (11, 10), (2, 10)), WOOD, 1)
    c.fill(box(4, 6, 11, 7), EARTH.base)
    yield Tile("sign", [c])


def dangers() -> Iterator[Tile]:
    c = canvas()
    c.solid(
        union(polygon((x - 2.6, 17), (x, top), (x + 2.6, 17)) for x, top in ((2.5, 7), (8, 4), (13.5, 7))), LILAC, 2
    )
    yield Tile("thorns", [c], "Thorns")

    def water(phase: float) -> PixelCanvas:
        c = canvas()
        surface = Shape(lambda x, y: 5 + 1.2 * np.sin((x / 16 + phase) * 2 * np.pi) - y)
        c.fill(surface, SKY.shade, 0.85)
        c.fill(surface - surface.move(0, 3), SKY.base)
        c.fill(surface - surface.move(0, 1), WHITE)
        return c

    yield Tile("waves", [water(i / 4) for i in range(4)], "Water", 160)
    c = canvas()
    c.fill(below(-1), SKY.shade, 0.85)
    yield Tile("water", [c], "Water")


def things() -> Iterator[Tile]:
    def berry(glint: int) -> PixelCanvas:
        c = canvas()
        c.solid(circle(8, 8, 4.4).melt(circle(8, 11.5, 2.2), 2), RED, 2)
        c.stamp("..g.. lllll .l.l.", {"g": LEAF.shade, "l": LEAF.base}, 6, 2)
        c.stamp("y...y ..... ..y..", {"y": GOLD.light}, 6, 8)
        c.stamp(("w", ".w. www .w.")[glint], {"w": WHITE}, 5 - glint, 6 - glint)
        return c

    def mushroom(height: float, width: float) -> PixelCanvas:
        c = canvas()
        c.solid(box(6, 16 - height, 10, 17), CREAM, 1)
        c.solid(ellipse(8, 17 - height, width, height + 1.5) - below(17 - height), GOLD, 2)
        c.fill(circle(5.5, 14.5 - height, 1.1) | circle(10, 13.5 - height, 1.3), RED.base)
        return c

    def beetle(step: float) -> PixelCanvas:
        c = canvas()
        for i, x in enumerate((4, 7, 10)):
            c.fill(stroke([(x, 12), (x + 1.4 * wave(step + i / 2), 16)], 0.7), INK)
        c.solid(circle(12.4, 11, 2.6), Ramp(EARTH.base, EARTH.shade, EARTH.shade), 1)
        c.solid(ellipse(6.5, 12, 5.5, 7) - below(13), Ramp(LILAC.light, LILAC.shade, rgb(0x5C48A0)), 2)
        c.fill(circle(5, 9, 1.1) | circle(8.6, 10.4, 1.1), PINK.base)
        c.stamp("w w", {"w": WHITE}, 13, 10)
        return c

    def lamp(glass: Ramp) -> PixelCanvas:
        c = canvas()
        c.solid(box(7, 9, 9, 17), WOOD, 1)
        c.solid(box(5, 3, 11, 9, 1), glass, 1)
        c.fill(polygon((3, 3.5), (8, -0.5), (13, 3.5)), INK)
        return c

    def flag(phase: float) -> PixelCanvas:
        c = canvas()
        c.solid(
            Shape(
                lambda x, y: polygon((3, 1), (15, 5), (3, 9)).distance(
                    x, y + np.sin(x / 2 - phase * 2 * np.pi) * (x - 3) / 10
                )
            ),
            RED,
            1,
        )
        c.solid(box(2, 1, 4, 17), CREAM, 1)
        return c

    yield Tile("berry", [berry(glint) for glint in (0, 0, 0, 1)], "Berry", 180)
    yield Tile("mushroom", [mushroom(5, 7)], "Mushroom")
    yield Tile("beetle", [beetle(step) for step in (0.25, 0.75)], "Beetle", 140)
    yield Tile("lamp", [lamp(Ramp(LILAC.base, EARTH.shade, EARTH.shade))], "Lamp")
    yield Tile("lit lamp", [lamp(GOLD)])
    yield Tile("flag", [flag(i / 4) for i in range(4)], "Flag", 120)


def describe(tile: Tile, number: int) -> str:
    lines = []
    if tile.is_one_way:
        lines += ["<properties>", ' <property name="one_way" type="bool" value="true"/>', "</properties>"]
    if tile.outline:
        shape = f' <object id="1" x="0" y="0"><polygon points="{tile.outline}"/></object>'
        lines += ['<objectgroup draworder="index">', shape, "</objectgroup>"]
    if tile.millis:
        frames = [f' <frame tileid="{number + i}" duration="{tile.millis}"/>' for i in range(len(tile.frames))]
        lines += ["<animation>", *frames, "</animation>"]
    kind = f' type="{tile.kind}"' if tile.kind else ""
    body = "".join(f"  {line}\n" for line in lines)
    return f' <tile id="{number}"{kind}>\n{body} </tile>\n' if body or kind else ""


def build(folder: Path) -> dict[str, int]:
    """Returns each tile's id by its name."""
    ids: dict[str, int] = {}
    pictures: list[Image.Image] = []
    entries = ""
    for tile in (*ground(), *planks(), *plants(), *dangers(), *things()):
        ids[tile.name] = len(pictures)
        entries += describe(tile, len(pictures))
        pictures += [frame.image() for frame in tile.frames]
    sheet = grid([pictures[start : start + COLUMNS] for start in range(0, len(pictures), COLUMNS)])
    sheet.save(folder / "tiles.png", optimize=True)
    (folder / "tiles.tsx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<tileset version="1.10" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}"'
        f' tilecount="{COLUMNS * sheet.height // SIDE}" columns="{COLUMNS}">\n'
        f' <image source="tiles.png" width="{sheet.width}" height="{sheet.height}"/>\n{entries}</tileset>\n'
    )
    return ids
