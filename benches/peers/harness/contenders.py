"""The programs that are compared, and their builds."""

import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import ROOT, Failure


@dataclass(frozen=True)
class BuildTime:
    cpu: float
    wall: float


@dataclass(frozen=True)
class Contender:
    """A program that speaks the protocol of scene/src/run.rs."""

    name: str
    package: str
    binary: str
    source: str
    """The file that a rebuild pretends to have edited."""
    target: str
    """Its folder under target/."""
    environment: dict[str, str] = field(default_factory=dict)
    """Picks one of a binary's ways of drawing."""
    draws_the_scene: bool = True
    """False for a program whose work differs from the scene's, so that the reference cannot check its picture."""
    resembles: str | None = None
    """The program, listed before it, whose picture it is checked against instead."""
    only_at: int | None = None
    """The one number of sprites that it runs with."""
    needs_window: bool = False

    @property
    def path(self) -> Path:
        return ROOT / "target" / self.target / "release" / self.binary

    def runs_with(self, sprites: int) -> bool:
        return sprites == self.only_at if self.only_at else sprites != LEVEL_SPRITES

    def build(self, target: Path | None = None) -> BuildTime:
        command = ["cargo", "build", "--release", "--quiet", "--package", self.package, "--bin", self.binary]
        cpu, wall = _children_cpu(), time.monotonic()
        if subprocess.run(
            [*command, "--target-dir", str(target or self.path.parents[1])], cwd=ROOT, check=False
        ).returncode:
            raise Failure(f"{self.name} did not build")
        return BuildTime(_children_cpu() - cpu, time.monotonic() - wall)

    def rebuild(self) -> BuildTime:
        (ROOT / self.source).touch()
        return self.build()

    def clean_build(self) -> BuildTime:
        with tempfile.TemporaryDirectory(dir=ROOT / "target") as target:
            return self.build(Path(target))


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


FLOOR = Contender("floor", "bench-floor", "bench-floor", "floor/src/main.rs", "wgpu")
TRUETICK = Contender("batch", "bench-truetick", "bench-truetick", "truetick/src/main.rs", "wgpu")
MACROQUAD = Contender(
    "macroquad", "bench-macroquad", "bench-macroquad", "macroquad/src/main.rs", "macroquad", needs_window=True
)
MINIMAL = replace(TRUETICK, name="minimal", binary="minimal")

# Its actors and its particles.
LEVEL_SPRITES = 25_000


def _way(program: Contender, name: str, way: str, sprites: int, resembles: str | None = None) -> Contender:
    return replace(
        program, name=name, environment={"WAY": way}, draws_the_scene=False, resembles=resembles, only_at=sprites
    )


CONTENDERS = [
    TRUETICK,
    replace(TRUETICK, name="particles", environment={"WAY": "particles"}, draws_the_scene=False),
    replace(TRUETICK, name="single", environment={"WAY": "single"}),
    replace(TRUETICK, name="playbacks", environment={"WAY": "playbacks"}),
    FLOOR,
    replace(FLOOR, name="floor-instanced", environment={"FLOOR_INSTANCED": "1"}),
    MACROQUAD,
    Contender("bevy", "bench-bevy", "bench-bevy", "bevy/src/main.rs", "bevy", needs_window=True),
    _way(MACROQUAD, "macroquad-turned", "turned", 100_000),
    _way(TRUETICK, "turned", "turned", 100_000, resembles="macroquad-turned"),
    _way(MACROQUAD, "macroquad-level", "level", LEVEL_SPRITES),
    _way(TRUETICK, "level", "level", LEVEL_SPRITES, resembles="macroquad-level"),
]

REFERENCE = Contender("reference", "scene", "reference", "scene/src/bin/reference.rs", "scene")
