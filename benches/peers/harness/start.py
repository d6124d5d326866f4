"""The time from starting a program until its first picture is on the screen."""

import mmap
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from . import Failure
from .contenders import FLOOR, MINIMAL, Contender
from .program import virtual_display
from .stage import in_window

PROGRAMS = {"minimal": (MINIMAL, []), "floor": (FLOOR, ["1", "0", "1000000"])}
PATIENCE_SECONDS = 30
# In Xvfb's file, which ends with the screen's pixels: one that both windows cover, counted from the end.
PIXEL = -4 * (1280 * 700 - 20)


def measure(rounds: int) -> dict[str, list[float]]:
    """Gives milliseconds for each round. One more comes first, to fill the driver's cache of shaders."""
    times: dict[str, list[float]] = {name: [] for name in PROGRAMS}
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_display("-fbdir", folder) as display,
        (Path(folder) / "Xvfb_screen0").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as screen,
    ):
        for _ in range(rounds + 1):
            for name, (program, arguments) in PROGRAMS.items():
                times[name].append(_until_lit(program, arguments, display, screen))
    return {name: values[1:] for name, values in times.items()}


def _until_lit(program: Contender, arguments: list[str], display: str, screen: mmap.mmap) -> float:
    def is_lit() -> bool:
        return any(screen[PIXEL : PIXEL + 3])

    _wait("a black screen", lambda: not is_lit())
    began, nothing = time.monotonic(), subprocess.DEVNULL
    command, environment = [str(program.path), *arguments], in_window(display).environment(program)
    with subprocess.Popen(command, env=environment, stdin=nothing, stdout=nothing, stderr=nothing) as process:
        try:
            _wait(f"a picture from {program.name}", is_lit)
            return (time.monotonic() - began) * 1000
        finally:
            process.kill()


def _wait(what: str, has_come: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not has_come():
        if time.monotonic() > deadline:
            raise Failure(f"gave up waiting for {what}")
        time.sleep(0.001)
