"""A TrueType font of square pixels, capitals only. It is sharp at sizes that are multiples of 8."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]

PIXEL = 128
GLYPHS = {
    "A": ".###. #...# #...# ##### #...# #...# #...#", "B": "####. #...# #...# ####. #...# #...# ####.",
    "C": ".###. #...# #.... #.... #.... #...# .###.", "D": "####. #...# #...# #...# #...# #...# ####.",
    "E": "#### #... #... ###. #... #... ####", "F": "#### #... #... ###. #... #... #...",
    "G": ".###. #...# #.... #.### #...# #...# .###.", "H": "#...# #...# #...# ##### #...# #...# #...#",
    "I": "### .#. .#. .#. .#. .#. ###", "J": "...# ...# ...# ...# ...# #..# .##.",
    "K": "#...# #..#. #.#.. ##... #.#.. #..#. #...#", "L": "#... #... #... #... #... #... ####",
    "M": "#...# ##.## #.#.# #.#.# #...# #...# #...#", "N": "#...# ##..# #.#.# #..## #...# #...# #...#",
    "O": ".###. #...# #...# #...# #...# #...# .###.", "P": "####. #...# #...# ####. #.... #.... #....",
    "Q": ".###. #...# #...# #...# #.#.# #..#. .##.#", "R": "####. #...# #...# ####. #.#.. #..#. #...#",
    "S": ".#### #.... #.... .###. ....# ....# ####.", "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "U": "#...# #...# #...# #...# #...# #...# .###.", "V": "#...# #...# #...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #...# #.#.# #.#.# ##.## #...#", "X": "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    "Y": "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..", "Z": "##### ....# ...#. ..#.. .#... #.... #####",
    "0": ".###. #...# #..## #.#.# ##..# #...# .###.", "1": "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
    "2": ".###. #...# ....# ..##. .#... #.... #####", "3": "####. ....# ....# .###. ....# ....# ####.",
    "4": "...#. ..##. .#.#. #..#. ##### ...#. ...#.", "5": "##### #.... ####. ....# ....# #...# .###.",
    "6": ".###. #.... #.... ####. #...# #...# .###.", "7": "##### ....# ...#. ..#.. ..#.. ..#.. ..#..",
    "8": ".###. #...# #...# .###. #...# #...# .###.", "9": ".###. #...# #...# .#### ....# ....# .###.",
    ".": ". . . . . . #", ",": ".. .. .. .. .. .# .# #.", ":": ". . # . . # .", "!": "# # # # # . #", "'": "# #",
    "+": "..... ..#.. ..#.. ##### ..#.. ..#..", "-": "... ... ... ###", "/": "..# ..# .#. .#. .#. #.. #..",
    "×": "..... ..... #...# .#.#. ..#.. .#.#. #...#", " ": "...",
}  # fmt: skip


def outline(rows: list[str]) -> object:
    pen = TTGlyphPen(None)
    for x, y in ((x, 6 - y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"):
        pen.moveTo((x * PIXEL, y * PIXEL))
        for dx, dy in ((0, 1), (1, 1), (1, 0)):
            pen.lineTo(((x + dx) * PIXEL, (y + dy) * PIXEL))
        pen.closePath()
    return pen.glyph()


def build(path: Path) -> None:
    drawings = {".notdef": ["###"] * 7} | {f"uni{ord(letter):04X}": rows.split() for letter, rows in GLYPHS.items()}
    font = FontBuilder(8 * PIXEL)
    font.setupGlyphOrder(list(drawings))
    font.setupCharacterMap(
        {ord(case): f"uni{ord(letter):04X}" for letter in GLYPHS for case in (letter, letter.lower())}
    )
    font.setupGlyf({name: outline(rows) for name, rows in drawings.items()})
    outlines = font.font["glyf"]
    font.setupHorizontalMetrics(
        {name: ((len(rows[0]) + 1) * PIXEL, outlines[name].xMin) for name, rows in drawings.items()}
    )
    font.setupHorizontalHeader(ascent=7 * PIXEL, descent=-PIXEL, lineGap=3 * PIXEL)
    font.setupNameTable({"familyName": "Lantern Pixel", "styleName": "Regular"})
    font.setupOS2(usWinAscent=7 * PIXEL, usWinDescent=PIXEL)
    font.setupPost()
    font.updateHead(created=3_800_000_000, modified=3_800_000_000)
    font.save(path)
