"""Encodes the small files in crates/test-support/src/sounds. Needs lame, oggenc, flac and ffmpeg."""

import math
import random
import struct
import subprocess
import tempfile
import wave
from collections.abc import Iterable, Iterator
from pathlib import Path

FOLDER: Path = Path(__file__).resolve().parent.parent / "crates/test-support/src/sounds"
RATE: int = 32_000
SONG_RATE: int = 48_000

Frame = tuple[float, float]


def tones(count: int, rate: int) -> Iterator[Frame]:
    """440 Hz on the left and 660 Hz on the right."""
    for index in range(count):
        turns = math.tau * index / rate
        yield 0.5 * math.sin(440 * turns), 0.5 * math.sin(660 * turns)


def noise(count: int) -> Iterator[Frame]:
    rng = random.Random(1)
    for _ in range(count):
        yield rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3)


def song() -> Iterator[Frame]:
    """1.5 s of tones with a drum, which makes the encoder use both of its block sizes."""
    count = SONG_RATE * 3 // 2
    for index, (tone, hiss) in enumerate(zip(tones(count, SONG_RATE), noise(count))):
        drum = math.exp(-(index % 9000) / 3000)
        yield tone[0] / 2 + hiss[0] * drum, tone[1] / 2 + hiss[1] * drum


def write(path: Path, rate: int, frames: Iterable[Frame]) -> Path:
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        for frame in frames:
            file.writeframes(struct.pack("<2h", *(round(32768 * sample) for sample in frame)))
    return path


def run(command: str, *paths: Path) -> None:
    subprocess.run([*command.split(), *paths], check=True)


def ffmpeg(source: Path, options: str, name: str) -> None:
    command = ["ffmpeg", "-v", "error", "-y", "-i", source, "-bitexact", *options.split(), FOLDER / name]
    subprocess.run(command, check=True)


def adpcm(source: Path, codec: str, name: str) -> None:
    """Some versions of ffmpeg count the padding of the last block in the `fact` chunk."""
    ffmpeg(source, f"-c:a {codec}", name)
    data = bytearray((FOLDER / name).read_bytes())
    struct.pack_into("<I", data, data.index(b"fact") + 8, RATE // 2)
    (FOLDER / name).write_bytes(data)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        plain = write(Path(scratch) / "tones.wav", RATE, tones(RATE // 2, RATE))
        run("oggenc --quiet --serial 1 -o", FOLDER / "tones.ogg", plain)
        run("lame --quiet -b 96 --add-id3v2 --tt Tones", plain, FOLDER / "tones.mp3")
        run("flac --silent --force --best --no-padding --no-seektable -o", FOLDER / "tones.flac", plain)
        run("flac --silent --force --best --no-padding --ogg --serial-number 1 -o", FOLDER / "tones_flac.ogg", plain)
        adpcm(plain, "adpcm_ms", "tones_ms_adpcm.wav")
        adpcm(plain, "adpcm_ima_wav", "tones_ima_adpcm.wav")
        ffmpeg(plain, "-t 0.05 -c:a libopus", "tones.opus")

        # Its first frames are its largest, so a length that is guessed from them is far too short.
        varying = write(Path(scratch) / "varying.wav", RATE, [*noise(RATE // 2), *tones(RATE * 5 // 2, RATE)])
        run("lame --quiet -t -V 6", varying, FOLDER / "varying.mp3")

        tags = "-c LOOPSTART=11000 -c LOOPLENGTH=10000"
        drums = write(Path(scratch) / "song.wav", SONG_RATE, song())
        run(f"oggenc --quiet --serial 2 -q 5 {tags} -o", FOLDER / "song.ogg", drums)
