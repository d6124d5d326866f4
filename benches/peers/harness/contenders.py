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
    """False for a program whose work differs from the scene's, so that its picture cannot be checked."""

    @property
    def path(self) -> Path:
        return ROOT / "target" / self.target / "release" / self.binary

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

CONTENDERS = [
    TRUETICK,
    replace(TRUETICK, name="particles", environment={"TRUETICK_WAY": "particles"}, draws_the_scene=False),
    replace(TRUETICK, name="single", environment={"TRUETICK_WAY": "single"}),
    replace(TRUETICK, name="playbacks", environment={"TRUETICK_WAY": "playbacks"}),
    FLOOR,
    replace(FLOOR, name="floor-instanced", environment={"FLOOR_INSTANCED": "1"}),
    Contender("macroquad", "bench-macroquad", "bench-macroquad", "macroquad/src/main.rs", "macroquad"),
    Contender("bevy", "bench-bevy", "bench-bevy", "bevy/src/main.rs", "bevy"),
]

REFERENCE = Contender("reference", "scene", "reference", "scene/src/bin/reference.rs", "scene")
