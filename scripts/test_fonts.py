"""Draws the tiny fonts in tests/fonts. Needs fontTools (`pip install fonttools`)."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import AbstractPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables import otTables
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

FOLDER: Path = Path(__file__).resolve().parent.parent / "tests" / "fonts"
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
    # The same bytes on every run.
    font.updateHead(created=3_800_000_000, modified=3_800_000_000)
    font.font.recalcTimestamp = False
    font.save(FOLDER / name)


if __name__ == "__main__":
    build("both.ttf", gpos=True, kern=True)
    build("gpos.otf", gpos=True, kern=False)
    build("kern.ttf", gpos=False, kern=True)
