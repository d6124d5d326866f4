"""Draws the tiny fonts in crates/text/tests/fonts. Needs fontTools (`pip install fonttools`)."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import AbstractPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables import otTables
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from fontTools.ttLib.tables.TupleVariation import TupleVariation

FOLDER: Path = Path(__file__).resolve().parent.parent / "crates/text/tests/fonts"
EM: int = 1000
ADVANCE: int = 600
LETTERS: dict[str, str] = {"A": "A", "V": "V", "W": "W", "T": "T", "o": "o", ".": "period", "Г": "Ghe"}

FEATURES: str = """
languagesystem DFLT dflt;
languagesystem latn dflt;
languagesystem cyrl dflt;

lookup pairs {
    pos A V -80;
    pos T period -30;
    pos [A] [V W] -50;
    pos [V W] [o period] -40;
} pairs;
lookup more { pos V o -5; pos T o -100; } more;
lookup cyrillic { pos Ghe period -120; pos T period -30; } cyrillic;
lookup optional { pos o o 300; } optional;

feature kern {
    script latn; lookup pairs; lookup more;
    script cyrl; lookup cyrillic;
} kern;
feature cpsp { lookup optional; } cpsp;
"""


def draw(pen: AbstractPen, height: int, cubic: bool) -> None:
    """An arch of that height."""
    pen.moveTo((50, 0))
    pen.lineTo((50, height // 2))
    if cubic:
        pen.curveTo((50, height), (550, height), (550, height // 2))
    else:
        pen.qCurveTo((50, height), (550, height), (550, height // 2))
    pen.lineTo((550, 0))
    pen.closePath()


def extend(lookup: otTables.Lookup) -> None:
    """Puts a lookup's subtable behind an extension, as large fonts do."""
    extension = otTables.ExtensionPos()
    extension.Format, extension.ExtensionLookupType = 1, lookup.LookupType
    [extension.ExtSubTable] = lookup.SubTable
    lookup.LookupType, lookup.SubTable = 9, [extension]


def build(name: str, gpos: bool, kern: bool) -> None:
    is_ttf = name.endswith(".ttf")
    names = [".notdef", *LETTERS.values()]
    font = FontBuilder(EM, isTTF=is_ttf)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(letter): glyph for letter, glyph in LETTERS.items()})
    pens = {glyph: TTGlyphPen(None) if is_ttf else T2CharStringPen(ADVANCE, None) for glyph in names}
    for index, pen in enumerate(pens.values()):
        draw(pen, 700 - 50 * index, cubic=not is_ttf)
    if is_ttf:
        font.setupGlyf({glyph: pen.glyph() for glyph, pen in pens.items()})
    else:
        font.setupCFF("Arches", {}, {glyph: pen.getCharString() for glyph, pen in pens.items()}, {})
    font.setupHorizontalMetrics({glyph: (ADVANCE, 50) for glyph in names})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Arches", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    if gpos:
        font.addOpenTypeFeatures(FEATURES)
        extend(font.font["GPOS"].table.LookupList.Lookup[1])
    if kern:
        pairs = KernTable_format_0()
        pairs.coverage, pairs.kernTable = 1, {("A", "V"): -70}
        font.font["kern"] = table = newTable("kern")
        table.version, table.kernTables = 0, [pairs]
    undated(font).save(FOLDER / name)


def undated(font: FontBuilder) -> TTFont:
    """It gives the same bytes on every run."""
    font.updateHead(created=3_800_000_000, modified=3_800_000_000)
    font.font.recalcTimestamp = False
    return font.font


def block(style: str, width: int) -> FontBuilder:
    """A font whose only letter, A, is a block of that width and half an em high. It advances 100 further."""
    font = FontBuilder(EM)
    font.setupGlyphOrder([".notdef", "A"])
    font.setupCharacterMap({ord("A"): "A"})
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 500), (width, 500), (width, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "A": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (ADVANCE, 0), "A": (width + 100, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Block", "styleName": style})
    font.setupOS2()
    font.setupPost()
    return font


def build_symbol() -> None:
    """Its only character map is Microsoft's for symbols, which has A at U+F041."""
    font = block("Symbol", 500)
    table = font.font["cmap"].getcmap(3, 1)
    table.platEncID, table.cmap = 0, {0xF041: "A"}
    font.font["cmap"].tables = [table]
    undated(font).save(FOLDER / "symbol.ttf")


def build_collection() -> None:
    collection = TTCollection()
    collection.fonts = [undated(block("Wide", 500)), undated(block("Narrow", 250))]
    collection.save(FOLDER / "pair.ttc")


def build_variable() -> None:
    """The block is as wide as the weight, which goes from 100, the default, to 900."""
    font = block("Variable", 100)
    font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    corners = [(0, 0), (0, 0), (800, 0), (800, 0)]
    bearings = [(0, 0), (800, 0), (0, 0), (0, 0)]
    font.setupGvar({"A": [TupleVariation({"wght": (0, 1, 1)}, corners + bearings)]})
    undated(font).save(FOLDER / "variable.ttf")


if __name__ == "__main__":
    build("both.ttf", gpos=True, kern=True)
    build("gpos.otf", gpos=True, kern=False)
    build("kern.ttf", gpos=False, kern=True)
    build_symbol()
    build_collection()
    build_variable()
