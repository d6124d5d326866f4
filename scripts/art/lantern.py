"""assets/lantern: everything that the game shows and plays, except its timelines. Needs `oggenc` (vorbis-tools)."""

import lantern_cast
import lantern_font
import lantern_scenery
import lantern_sound
from canvas import ASSETS


def build() -> None:
    folder = ASSETS / "lantern"
    (folder / "audio").mkdir(parents=True, exist_ok=True)
    lantern_cast.build(folder)
    lantern_scenery.build(folder)
    lantern_font.build(folder / "pixel.ttf")
    lantern_sound.build(folder / "audio")
