"""The game's effects and its two loops, synthesised. Notes are MIDI numbers, and everything is in A minor."""

import subprocess
import wave
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from shapes import Field

RATE = 22050
PLUCK, BELL, REED, SINE = (1, 0.5, 0.3, 0.15, 0.08), (1, 0, 0.25, 0.12), (1, 0.1, 0.33, 0.05, 0.2, 0, 0.1), (1,)
AM, F, C, G, DM, E = (57, 60, 64), (53, 57, 60), (48, 55, 64), (55, 59, 62), (50, 57, 65), (52, 56, 59)
CHORDS = (AM, F, C, G, AM, F, DM, E)
# Eight quavers a bar; 0 is a rest.
TUNE = (
    (76, 0, 0, 81, 0, 79, 76, 0), (77, 0, 0, 76, 0, 72, 0, 74), (76, 0, 0, 79, 0, 76, 72, 0),
    (74, 0, 0, 0, 71, 72, 74, 0), (76, 0, 0, 81, 0, 83, 84, 0), (84, 0, 83, 81, 0, 77, 0, 81),
    (77, 0, 0, 81, 0, 77, 74, 0), (76, 0, 0, 0, 80, 0, 83, 0),
)  # fmt: skip


def envelope(seconds: float, decay: float, attack: float) -> Field:
    t = np.arange(round(seconds * RATE)) / RATE
    return np.asarray(np.minimum(t / attack, 1) * np.exp(-decay * t / seconds) * np.minimum((seconds - t) / 0.01, 1))


def tone(note: float, seconds: float, timbre: Sequence[float], slide: float = 0, decay: float = 4) -> Field:
    """`timbre` is the strength of each harmonic, and `slide` is in semitones."""
    level = envelope(seconds, decay, 0.004)
    hertz = 440 * 2 ** ((note - 69 + np.linspace(0, slide, len(level))) / 12)
    phase = np.cumsum(hertz) * 2 * np.pi / RATE
    return np.asarray(
        level * sum(gain * np.sin(phase * n) * (hertz * n < RATE / 2) for n, gain in enumerate(timbre, 1))
    )


def noise(seconds: float, dullness: int, decay: float = 5, attack: float = 0.002) -> Field:
    level = envelope(seconds, decay, attack)
    white = np.random.default_rng(dullness).uniform(-1, 1, len(level))
    return np.asarray(level * np.convolve(white, np.ones(dullness) / dullness**0.5, "same"))


def mix(parts: Iterable[tuple[float, Field]], loop: float = 0) -> Field:
    """Each part starts at its time. In a loop, what rings past the end sounds at the start, so there is no seam."""
    starts = [(round(time * RATE), part) for time, part in parts]
    out = np.zeros(round(loop * RATE) or max(start + len(part) for start, part in starts))
    for start, part in starts:
        out[(start + np.arange(len(part))) % len(out)] += part
    return out


def arpeggio(notes: Sequence[int], gap: float, ring: float, timbre: Sequence[float] = BELL) -> Field:
    return mix((i * gap, tone(note, ring, timbre)) for i, note in enumerate(notes))


def echo(loop: Field, seconds: float) -> Field:
    return np.asarray(sum(np.roll(loop, round(n * seconds * RATE)) * 0.35**n for n in range(4)))


def night() -> Field:
    """Eight bars of rhythm, then the tune twice: plucked, then on bells."""
    quaver, rhythm, lead = 0.22, [], []
    for bar in range(24):
        chord = CHORDS[bar % 8]
        for step in range(8):
            at = (bar * 8 + step) * quaver
            rhythm.append(
                (
                    at,
                    0.4 * tone(chord[0] - 12 * (1 if step % 4 == 3 else 2) + 12 * (chord[0] < 52), 0.2, PLUCK, decay=2),
                )
            )
            rhythm.append((at, noise(0.04, 1) * (0.14 if step % 2 else 0.06)))
            if step % 2 == 0:
                rhythm.append((at, 0.8 * tone(52, 0.13, SINE, -26)))
            if step % 4 == 2 and bar >= 4:
                rhythm.append((at, 0.3 * noise(0.15, 2)))
            for half in (0, 1):
                lead.append((at + half * quaver / 2, 0.09 * tone(chord[(step * 2 + half) % 3] + 12, 0.14, REED)))
            if bar >= 8 and (note := TUNE[bar % 8][step]):
                lead.append((at, 0.3 * (tone(note - 12, 0.55, REED, decay=2.5) if bar < 16 else tone(note, 0.7, BELL))))
    length = 24 * 8 * quaver
    return mix(rhythm, length) + echo(mix(lead, length), 1.5 * quaver)


def lullaby() -> Field:
    quaver, parts = 0.34, []
    for bar, (chord, notes) in enumerate(zip(CHORDS, TUNE)):
        for step, note in enumerate(notes):
            at = (bar * 8 + step) * quaver
            parts.append((at, 0.4 * tone(chord[(0, 1, 2, 1)[step % 4]] - 12 * (step == 0), 1.4, (1, 0.2))))
            if note:
                parts.append((at, 0.6 * tone(note, 1.6, BELL, decay=6)))
    return echo(mix(parts, 64 * quaver), 1.5 * quaver)


def save(path: Path, samples: Field, peak: float) -> None:
    data = np.rint(samples / np.abs(samples).max() * peak * 32767).astype("<i2").tobytes()
    if path.suffix == ".ogg":
        options = ["--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}", "--serial=1", "--quality=2"]
        subprocess.run(["oggenc", *options, f"--output={path}", "-"], input=data, check=True)
    else:
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(data)


def build(folder: Path) -> None:
    growl = mix([(0, tone(33, 0.9, REED, 4, 2)), (0, tone(34, 0.9, PLUCK, 2, 2)), (0, 0.5 * noise(0.9, 30, 2, 0.2))])
    chime = 0.5 * arpeggio((69, 76, 81, 88), 0.05, 0.8)
    banish = mix([(0, tone(69, 0.24, PLUCK)), (0, 0.7 * noise(0.06, 3)), (0, tone(50, 0.08, SINE, -20))])
    sounds = {
        "night.ogg": (night(), 0.45),
        "lullaby.ogg": (lullaby(), 0.35),
        "dash.wav": (mix([(0, noise(0.18, 5, 3, 0.04)), (0, 0.3 * tone(55, 0.16, SINE, 17))]), 0.2),
        "banish.wav": (banish, 0.25),
        "thud.wav": (mix([(0, tone(48, 0.16, PLUCK, -14)), (0, noise(0.1, 8))]), 0.35),
        "ember.wav": (arpeggio((88, 93), 0.035, 0.08, SINE), 0.07),
        "hurt.wav": (mix([(0, tone(62, 0.35, REED, -26, 2)), (0, noise(0.25, 4))]), 0.45),
        "shot.wav": (tone(84, 0.16, REED, -20), 0.1),
        "select.wav": (tone(81, 0.06, REED), 0.12),
        "growl.ogg": (growl, 0.35),
        "flare.ogg": (mix([(0, noise(1.1, 12)), (0, 2 * tone(48, 0.7, SINE, -24)), (0.05, chime)]), 0.5),
        "gift.ogg": (arpeggio((69, 72, 76, 81, 84), 0.06, 0.5), 0.3),
        "fall.ogg": (arpeggio((69, 64, 60, 59, 57, 45), 0.24, 1.1, PLUCK), 0.35),
        "dawn.ogg": (arpeggio((57, 64, 69, 73, 76, 81, 85, 88), 0.16, 1.8), 0.4),
    }
    for name, (samples, peak) in sounds.items():
        save(folder / name, samples, peak)
