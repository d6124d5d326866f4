"""Writes layered RGBA .aseprite files, with tags and slices."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image


@dataclass(frozen=True)
class Frame:
    """A picture of the sprite's size for each layer that shows something."""

    cels: Mapping[str, Image.Image]
    millis: int


@dataclass(frozen=True)
class Tag:
    """Frames that play forward, `repeat` times; 0 is for ever."""

    name: str
    frames: Sequence[Frame]
    repeat: int = 0


@dataclass(frozen=True)
class Slice:
    """`bounds` is x, y, width and height; `pivot` is measured from its corner."""

    name: str
    bounds: tuple[int, int, int, int]
    pivot: tuple[int, int]


def write(
    path: Path, size: tuple[int, int], layers: Sequence[str], tags: Sequence[Tag], slices: Sequence[Slice] = ()
) -> None:
    """`layers` go from the bottom up. The file's frames are those of the tags, in order."""
    frames = [frame for tag in tags for frame in tag.frames]
    colors = _colors(frames)
    srgb = _chunk(0x2007, struct.pack("<HHI8x", 1, 0, 0))
    preamble = [srgb, _palette(colors), *map(_layer, layers), _tags(tags), *map(_slice, slices)]
    body = b""
    for index, frame in enumerate(frames):
        cels = sorted((layers.index(name), image) for name, image in frame.cels.items())
        chunks = (preamble if index == 0 else []) + [_cel(*cel) for cel in cels if cel[1].getbbox()]
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", 16 + len(data), 0xF1FA, len(chunks), frame.millis, len(chunks)) + data
    header = struct.pack("<IHHHHHIH12x", 128 + len(body), 0xA5E0, len(frames), *size, 32, 1, 100)
    header += struct.pack("<HBBhhHH84x", len(colors), 1, 1, 0, 0, 16, 16)
    path.write_bytes(header + body)


def _chunk(kind: int, data: bytes) -> bytes:
    return struct.pack("<IH", 6 + len(data), kind) + data


def _string(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def _colors(frames: Sequence[Frame]) -> list[bytes]:
    pixels = b"".join(image.tobytes() for frame in frames for image in frame.cels.values())
    return sorted({pixels[i : i + 4] for i in range(0, len(pixels), 4)})[:256]


def _palette(colors: Sequence[bytes]) -> bytes:
    entries = b"".join(b"\0\0" + color for color in colors)
    return _chunk(0x2019, struct.pack("<III8x", len(colors), 0, len(colors) - 1) + entries)


def _layer(name: str) -> bytes:
    visible_and_editable = 3
    return _chunk(0x2004, struct.pack("<H10xB3x", visible_and_editable, 255) + _string(name))


def _cel(layer: int, image: Image.Image) -> bytes:
    box = image.getbbox()
    assert box is not None
    trimmed, compressed = image.crop(box), 2
    header = struct.pack("<HhhBH7xHH", layer, box[0], box[1], 255, compressed, *trimmed.size)
    return _chunk(0x2005, header + zlib.compress(trimmed.tobytes(), 9))


def _tags(tags: Sequence[Tag]) -> bytes:
    data, first = struct.pack("<H8x", len(tags)), 0
    for tag in tags:
        data += struct.pack("<HHBH10x", first, first + len(tag.frames) - 1, 0, tag.repeat) + _string(tag.name)
        first += len(tag.frames)
    return _chunk(0x2018, data)


def _slice(part: Slice) -> bytes:
    has_pivot = 2
    key = struct.pack("<IiiIIii", 0, *part.bounds, *part.pivot)
    return _chunk(0x2022, struct.pack("<II4x", 1, has_pivot) + _string(part.name) + key)
