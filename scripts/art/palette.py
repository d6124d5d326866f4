"""The colours that all the art shares. Shadows lean to violet and lights to yellow."""

from typing import NamedTuple

Color = tuple[int, int, int]


def rgb(code: int) -> Color:
    return (code >> 16, code >> 8 & 255, code & 255)


def mix(a: Color, b: Color, t: float) -> Color:
    red, green, blue = (round(p + (q - p) * t) for p, q in zip(a, b))
    return (red, green, blue)


class Ramp(NamedTuple):
    """One material, from its lit side to its shadow."""

    light: Color
    base: Color
    shade: Color


def ramp(light: int, base: int, shade: int) -> Ramp:
    return Ramp(rgb(light), rgb(base), rgb(shade))


INK = rgb(0x2B1F3D)
WHITE = rgb(0xFFFFFF)
BLUSH = rgb(0xFF7A8A)

CREAM = ramp(0xFFFFFF, 0xFFF3DC, 0xE3C3BC)
GOLD = ramp(0xFFF3A8, 0xFFD45E, 0xF0A04B)
ORANGE = ramp(0xFFBE72, 0xF78C45, 0xCE5A44)
RED = ramp(0xFF9A8C, 0xF2566A, 0xBC3A66)
PINK = ramp(0xFFD6DE, 0xFFA3C0, 0xDE72A6)
LILAC = ramp(0xE2CCFF, 0xB996F2, 0x8868CE)
SKY = ramp(0xC4F1FF, 0x74CBF5, 0x4F92DA)
TEAL = ramp(0x7FE6D2, 0x35B5B0, 0x267A8E)
MINT = ramp(0xD6FFB8, 0x86E398, 0x45B28C)
LEAF = ramp(0xB4DE6E, 0x6CB85C, 0x3C8560)
EARTH = ramp(0xA8705A, 0x7D4E4E, 0x553648)
