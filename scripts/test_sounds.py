"""Encodes the tiny files in tests/sound: 0.5 s of 440 Hz on the left and 660 Hz on the right. Needs lame and oggenc."""

import math
import struct
import subprocess
import tempfile
import wave
from pathlib import Path

FOLDER: Path = Path(__file__).resolve().parent.parent / "tests" / "sound"
RATE: int = 32_000


def write_tones(path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        for index in range(RATE // 2):
            samples = (round(16384 * math.sin(math.tau * pitch * index / RATE)) for pitch in (440, 660))
            file.writeframes(struct.pack("<2h", *samples))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        tones = Path(scratch) / "tones.wav"
        write_tones(tones)
        subprocess.run(["oggenc", "--quiet", "--serial", "1", "-o", FOLDER / "tones.ogg", tones], check=True)
        subprocess.run(["lame", "--quiet", "-b", "96", "--add-id3v2", "--tt", "Tones", tones, FOLDER / "tones.mp3"], check=True)
