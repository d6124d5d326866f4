"""Shapes as signed distances: negative inside, in pixels, y down, radians clockwise."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]
Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """Combine shapes with `|`, `&` and `-`."""

    distance: Callable[[Field, Field], Field]

    def __or__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: np.minimum(self.distance(x, y), other.distance(x, y)))

    def __and__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: np.maximum(self.distance(x, y), other.distance(x, y)))

    def __sub__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: np.maximum(self.distance(x, y), -other.distance(x, y)))

    def melt(self, other: "Shape", radius: float) -> "Shape":
        """The union, with the crease between the two filled in."""

        def distance(x: Field, y: Field) -> Field:
            a, b = self.distance(x, y), other.distance(x, y)
            return np.asarray(np.minimum(a, b) - np.maximum(radius - np.abs(a - b), 0) ** 2 / (4 * radius))

        return Shape(distance)

    def grow(self, by: float) -> "Shape":
        return Shape(lambda x, y: self.distance(x, y) - by)

    def move(self, dx: float, dy: float) -> "Shape":
        return Shape(lambda x, y: self.distance(x - dx, y - dy))

    def turn(self, angle: float) -> "Shape":
        """Rotates about the origin."""
        cos, sin = math.cos(angle), math.sin(angle)
        return Shape(lambda x, y: self.distance(x * cos + y * sin, y * cos - x * sin))

    def scale(self, sx: float, sy: float) -> "Shape":
        """Scales about the origin. Distances stay true only while the two factors are close."""
        return Shape(lambda x, y: self.distance(x / sx, y / sy) * math.sqrt(abs(sx * sy)))

    def mirrored(self) -> "Shape":
        """The shape and its reflection in x = 0."""
        return self | self.scale(-1, 1)


def union(shapes: Iterable[Shape]) -> Shape:
    return reduce(Shape.__or__, shapes)


def circle(cx: float, cy: float, radius: float) -> Shape:
    return Shape(lambda x, y: np.hypot(x - cx, y - cy) - radius)


def ellipse(cx: float, cy: float, rx: float, ry: float, angle: float = 0) -> Shape:
    def distance(x: Field, y: Field) -> Field:
        x = np.abs(x) + 1e-6
        reach = np.hypot(x / rx, y / ry)
        return np.asarray(reach * (reach - 1) / np.hypot(x / rx**2, y / ry**2))

    return Shape(distance).turn(angle).move(cx, cy)


def below(top: float) -> Shape:
    return Shape(lambda x, y: top - y)


def capsule(a: Point, b: Point, start: float, end: float) -> Shape:
    """A line with round ends, whose radius goes from `start` to `end`."""
    dx, dy = b[0] - a[0], b[1] - a[1]

    def distance(x: Field, y: Field) -> Field:
        t = np.clip(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
        return np.hypot(x - a[0] - dx * t, y - a[1] - dy * t) - start - (end - start) * t

    return Shape(distance)


def stroke(points: Sequence[Point], *radii: float) -> Shape:
    """A line through the points. The radii are spread evenly along it."""
    along = np.interp(np.linspace(0, 1, len(points)), np.linspace(0, 1, len(radii)), radii)
    return union(capsule(points[i], points[i + 1], along[i], along[i + 1]) for i in range(len(points) - 1))


def curve(a: Point, control: Point, b: Point) -> list[Point]:
    """Points along a quadratic Bezier curve."""

    def at(t: float, axis: int) -> float:
        return (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * control[axis] + t * t * b[axis]

    return [(at(i / 8, 0), at(i / 8, 1)) for i in range(9)]


def polygon(*points: Point) -> Shape:
    edges = list(zip(points, points[1:] + points[:1]))
    border = union(capsule(a, b, 0, 0) for a, b in edges)

    def distance(x: Field, y: Field) -> Field:
        inside = np.zeros(x.shape, bool)
        for (ax, ay), (bx, by) in edges:
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        return np.where(inside, -1.0, 1.0) * border.distance(x, y)

    return Shape(distance)


def polar(origin: Point, angle: float, length: float) -> Point:
    return (origin[0] + math.cos(angle) * length, origin[1] + math.sin(angle) * length)


def wave(turns: float) -> float:
    """A sine with a period of 1."""
    return math.sin(turns * math.tau)
