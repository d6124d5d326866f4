"""Lays a level out from left to right, and writes it as a map of Tiled's."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

SIDE, ROWS = 16, 24
SCREEN = (384, 216)
FLIP_X = 1 << 31
Cell = tuple[int, int]


@dataclass
class Mood:
    """The sky's picture, and the tints of the scenery and of the ground."""

    sky: str
    far: str
    near: str


class Course:
    """`x` is the next column and `y` the row of the ground's top. Other places count ahead of that point, and up."""

    def __init__(self, title: str, mood: Mood, ids: Mapping[str, int]) -> None:
        self.title, self.mood, self.ids = title, mood, ids
        self.x, self.y = 0, ROWS - 4
        self.blocks: set[Cell] = set()
        self.slopes: dict[Cell, tuple[str, bool]] = {}
        self.layers: dict[str, dict[Cell, int]] = {"Plants": {}, "Ground": {}, "Dangers": {}}
        self.objects: list[str] = []

    def gid(self, name: str, is_flipped: bool = False) -> int:
        return self.ids[name] + 1 + FLIP_X * is_flipped

    def column(self, top: int) -> None:
        self.blocks |= {(self.x, y) for y in range(top, ROWS)}
        self.x += 1

    def flat(self, length: int, rise: int = 0) -> None:
        self.y -= rise
        for _ in range(length):
            self.column(self.y)

    def slope(self, rise: int, is_gentle: bool = False) -> None:
        parts = ("gentle foot", "gentle head") if is_gentle else ("steep",)
        for _ in range(abs(rise)):
            row = self.y - 1 if rise > 0 else self.y
            for part in parts if rise > 0 else reversed(parts):
                self.slopes[self.x, row] = (part, rise < 0)
                self.column(row + 1)
            self.y += -1 if rise > 0 else 1

    def water(self, length: int) -> None:
        for x in range(self.x, self.x + length):
            self.layers["Dangers"] |= {(x, ROWS - 2): self.gid("waves"), (x, ROWS - 1): self.gid("water")}
        self.x += length

    def thorns(self, length: int, depth: int = 1) -> None:
        for _ in range(length):
            self.layers["Dangers"][self.x, self.y + depth - 1] = self.gid("thorns")
            self.column(self.y + depth)

    def island(self, ahead: int, up: int, length: int) -> None:
        self.blocks |= {(self.x + ahead + i, self.y - up + j) for i in range(length) for j in range(2)}

    def planks(self, ahead: int, up: int, length: int) -> None:
        left, row = self.x + ahead, self.y - up
        for i, part in enumerate(["left", *["middle"] * (length - 2), "right"]):
            self.layers["Ground"][left + i, row] = self.gid(f"plank {part}")
        self.layers["Plants"] |= {(left + length // 2, y): self.gid("post") for y in range(row, ROWS)}

    def sign(self, ahead: int) -> None:
        self.layers["Plants"][self.x + ahead, self.y - 1] = self.gid("sign")

    def add(self, attributes: str, ahead: float, up: float, body: str = "") -> None:
        place = f'x="{(self.x + ahead) * SIDE:g}" y="{(self.y - up) * SIDE:g}"'
        end = f">{body}</object>" if body else "/>"
        self.objects.append(f'  <object id="{len(self.objects) + 1}" {attributes} {place}{end}\n')

    def put(self, name: str, ahead: float, up: float = 0, size: int = SIDE) -> None:
        self.add(f'gid="{self.gid(name)}" width="{size}" height="{size}"', ahead, up)

    def berries(self, ahead: float, *heights: float) -> None:
        for i, up in enumerate(heights):
            self.put("berry", ahead + i * 1.5, up)

    def start(self, ahead: int) -> None:
        self.add('name="Start"', ahead, 0, "<point/>")

    def lift(self, ahead: float, up: float, across: float, rise: float, seconds: int) -> None:
        properties = f'<properties><property name="seconds" type="float" value="{seconds}"/></properties>'
        self.add('type="Lift"', ahead, up, f'{properties}<polyline points="0,0 {across * SIDE:g},{-rise * SIDE:g}"/>')

    def block(self, x: int, y: int, random: Random) -> int:
        def is_open(dx: int, dy: int) -> bool:
            cell = (x + dx, y + dy)
            return 0 <= cell[0] < self.x and cell[1] < ROWS and cell not in self.blocks and cell not in self.slopes

        above, is_flipped = self.slopes.get((x, y - 1), ("", False))
        if f"under {above}" in self.ids:
            return self.gid(f"under {above}", is_flipped)
        sides = "t" * is_open(0, -1) + "b" * is_open(0, 1) + "l" * is_open(-1, 0) + "r" * is_open(1, 0)
        return self.gid(f"block {sides}" if sides or random.random() < 0.55 else f"soil {random.randrange(3)}")

    def dress(self) -> None:
        """Picks each block's picture, and plants the turf."""
        random = Random(self.title)
        self.layers["Ground"] |= {cell: self.gid(*slope) for cell, slope in self.slopes.items()}
        self.layers["Ground"] |= {cell: self.block(*cell, random) for cell in sorted(self.blocks)}
        for x, y in sorted(self.blocks):
            if not any((x, y - 1) in layer for layer in self.layers.values()) and random.random() < 0.5:
                plant = random.choice(("tuft", "tuft", "pink flower", "white flower", "bush"))
                self.layers["Plants"][x, y - 1] = self.gid(plant, random.random() < 0.5)

    def scenery(self, number: int, name: str, picture: str, across: float, down: float, tint: str) -> str:
        return (
            f' <imagelayer id="{number}" name="{name}" tintcolor="{tint}"'
            f' offsetx="0" offsety="{ROWS * SIDE - SCREEN[1]}"'
            f' parallaxx="{across}" parallaxy="{down}" repeatx="1">\n'
            f'  <image source="{picture}.png" width="{SCREEN[0]}" height="{SCREEN[1]}"/>\n </imagelayer>\n'
        )

    def tiles(self, number: int, name: str) -> str:
        rows = (",".join(str(self.layers[name].get((x, y), 0)) for x in range(self.x)) for y in range(ROWS))
        data = ",\n".join(rows)
        return (
            f' <layer id="{number}" name="{name}" width="{self.x}" height="{ROWS}" tintcolor="{self.mood.near}">\n'
            f'  <data encoding="csv">\n{data}\n</data>\n </layer>\n'
        )

    def tmx(self) -> str:
        self.dress()
        return "".join([
            '<?xml version="1.0" encoding="UTF-8"?>\n',
            f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{self.x}" height="{ROWS}"',
            f' tilewidth="{SIDE}" tileheight="{SIDE}" infinite="0" parallaxoriginx="{SCREEN[0] // 2}"',
            f' parallaxoriginy="{ROWS * SIDE - SCREEN[1] // 2}"',
            f' nextlayerid="8" nextobjectid="{len(self.objects) + 1}">\n',
            f' <properties>\n  <property name="title" value="{self.title}"/>\n </properties>\n',
            ' <tileset firstgid="1" source="tiles.tsx"/>\n',
            self.scenery(1, "Sky", self.mood.sky, 0.03, 0, "#ffffff"),
            self.scenery(2, "Mountains", "mountains", 0.15, 0.1, self.mood.far),
            self.scenery(3, "Woods", "woods", 0.4, 0.3, self.mood.far),
            self.tiles(4, "Plants"),
            self.tiles(5, "Ground"),
            ' <objectgroup id="6" name="Things">\n', *self.objects, " </objectgroup>\n",
            self.tiles(7, "Dangers"),
            "</map>\n",
        ])  # fmt: skip
