#!/usr/bin/env python3
"""Writes crates/light/tests/shadows.json: scenes, and what their eye sees by shapely.

    pip install shapely==2.2.0
"""

import json
import math
import random
from pathlib import Path

from shapely import MultiPoint, Point, Polygon, box, unary_union

EYE, REACH = (100, 100), 100


def polygon(shape: object) -> Polygon:
    if not isinstance(shape, Polygon):
        raise TypeError(f"{shape} is not one polygon.")
    return shape


def shadow(shape: Polygon) -> Polygon:
    """A convex shape with all that lies behind it."""
    corners = list(shape.exterior.coords)
    far = [(x + (x - EYE[0]) * 1e4, y + (y - EYE[1]) * 1e4) for x, y in corners]
    return polygon(MultiPoint(corners + far).convex_hull)


def scene(rng: random.Random) -> dict[str, object]:
    shapes: list[Polygon] = []
    while len(shapes) < 7:
        angle, distance = rng.uniform(0, math.tau), rng.uniform(30, 110)
        x, y = round(EYE[0] + distance * math.cos(angle)), round(EYE[1] + distance * math.sin(angle))
        shape = MultiPoint([(x + rng.randint(-18, 18), y + rng.randint(-18, 18)) for _ in range(5)]).convex_hull
        if shape.area > 0 and shape.distance(Point(EYE)) > 5:
            shapes.append(polygon(shape))
    seen = box(0, 0, 2 * REACH, 2 * REACH).difference(unary_union([shadow(shape) for shape in shapes]))
    return {
        "shapes": [shape.exterior.coords[:-1] for shape in shapes],
        "seen": [(round(x, 3), round(y, 3)) for x, y in polygon(seen).exterior.coords[:-1]],
    }


if __name__ == "__main__":
    lines = (json.dumps(scene(random.Random(seed)), separators=(",", ":")) for seed in range(12))
    (Path(__file__).parents[1] / "crates/light/tests/shadows.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
