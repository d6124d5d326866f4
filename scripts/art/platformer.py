"""assets/platformer: the tileset, the scenery, the sounds and the levels."""

import wave
from random import Random

import numpy as np
from PIL import Image

import glade
import platformer_levels
import platformer_tiles
from canvas import ASSETS, PixelCanvas, save
from lantern_sound import BELL, PLUCK, RATE, REED, SINE, arpeggio, mix as mix_sounds, noise, tone
from palette import WHITE, Ramp, mix, rgb
from shapes import Field, below, circle, stroke, union

WIDTH, HEIGHT = glade.WIDTH, 216
FOLDER = ASSETS / "platformer"


def sky(top: int, middle: int, horizon: int) -> PixelCanvas:
    c = PixelCanvas(WIDTH, HEIGHT)
    upper = [mix(rgb(top), rgb(middle), i / 6) for i in range(6)]
    lower = [mix(rgb(middle), rgb(horizon), i / 4) for i in range(5)]
    for i, color in enumerate(upper + lower):
        c.paint(c.coverage(below(i * 13 - 3)) * glade.checker(c), color)
        c.fill(below(i * 13), color)
    return c


def clouds(c: PixelCanvas, lit: int, shaded: int) -> PixelCanvas:
    random = Random(2)
    for x, y, size in ((50, 62, 1), (150, 38, 0.6), (268, 70, 1.25), (350, 40, 0.5)):
        puffs = (circle(i * 13, abs(i) * 2 - 7, 12 - abs(i) * 3 + random.uniform(-1, 1)) for i in range(-2, 3))
        cloud = ((union(puffs) | stroke([(-35, 0), (37, 0)], 3)) - below(3)).scale(size, size).move(x, y)
        c.solid(cloud, Ramp(rgb(lit), rgb(lit), rgb(shaded)), 3, outline=0)
    return c


def sunset() -> PixelCanvas:
    c = sky(0x6A5AB4, 0xF78C8A, 0xFFE39A)
    c.fill(circle(172, 84, 27), rgb(0xFFF3A8), 0.3)
    c.fill(circle(172, 84, 20), rgb(0xFFF8D0))
    return clouds(c, 0xFFD6C8, 0xE89AAA)


def night() -> PixelCanvas:
    c, random = sky(0x1B1533, 0x33397A, 0x5C78B0), Random(4)
    for _ in range(90):
        c.fill(
            circle(random.randrange(WIDTH) + 0.5, random.randrange(120) + 0.5, random.choice((0.6, 0.6, 0.6, 1.1))),
            WHITE,
            random.uniform(0.3, 1),
        )
    c.fill(circle(236, 52, 21), WHITE, 0.08)
    c.fill(circle(236, 52, 15), rgb(0xFFF3DC))
    c.fill(circle(231, 48, 3) | circle(241, 57, 4) | circle(240, 45, 1.6), rgb(0xE3D3CC))
    return c


def extended(strip: PixelCanvas) -> Image.Image:
    """A strip of the glade, with its last row repeated down to the canvas's height."""
    pixels = np.asarray(strip.image())
    return Image.fromarray(np.pad(pixels, ((0, HEIGHT - len(pixels)), (0, 0), (0, 0)), mode="edge"))


def sounds() -> dict[str, Field]:
    return {
        "jump": tone(62, 0.13, REED, slide=12),
        "land": mix_sounds([(0, noise(0.07, 30)), (0, tone(43, 0.07, SINE, slide=-5))]),
        "berry": arpeggio((84, 91), 0.05, 0.16),
        "spring": tone(48, 0.3, PLUCK, slide=26, decay=2.5),
        "stomp": mix_sounds([(0, noise(0.08, 8)), (0, tone(67, 0.14, PLUCK, slide=-14))]),
        "hurt": arpeggio((67, 63, 58, 51), 0.07, 0.16, REED),
        "lamp": arpeggio((72, 79, 84), 0.07, 0.35),
        "goal": arpeggio((72, 76, 79, 84, 79, 84, 88), 0.09, 0.45, BELL),
        "click": tone(81, 0.05, PLUCK),
    }


def write_sound(name: str, samples: Field) -> None:
    with wave.open(str(FOLDER / "audio" / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.rint(samples / np.abs(samples).max() * 0.35 * 32767).astype("<i2").tobytes())


def build() -> None:
    day = clouds(sky(0x62B4EE, 0xB4E8FC, 0xFFF0D2), 0xFFFFFF, 0xD8E6FA)
    for name, picture in (("day", day), ("sunset", sunset()), ("night", night())):
        save(picture.image(), f"platformer/{name}.png")
    save(extended(glade.mountains()), "platformer/mountains.png")
    save(extended(glade.woods()), "platformer/woods.png")
    (FOLDER / "audio").mkdir(exist_ok=True)
    for name, samples in sounds().items():
        write_sound(name, samples)
    platformer_levels.build(FOLDER, platformer_tiles.build(FOLDER))
