"""Runs one program on a display of its own."""

import re
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from . import Failure
from .contenders import Contender
from .stage import Stage

FRAMES_A_SECOND = 144
PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class Work:
    sprites: int
    frames: int
    """A multiple of 12, which holds exactly 5 ticks."""

    @property
    def arguments(self) -> list[str]:
        # A warm-up of 6 more than a multiple of 12 makes the last picture fall half-way between two ticks.
        warm_up = 6 + self.frames // 72 * 12
        return [str(self.sprites), str(warm_up), str(self.frames)]

    @property
    def simulated_seconds(self) -> float:
        return self.frames / FRAMES_A_SECOND


@contextmanager
def virtual_display(*options: str) -> Iterator[str]:
    """Starts Xvfb, with a screen the size of the window, and gives its name."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            number = server.stdout.readline().strip()
            if not number:
                raise Failure("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


class Program:
    """The other side of scene/src/run.rs."""

    def __init__(self, process: subprocess.Popen[str], errors: IO[str]) -> None:
        self._process = process
        self._errors = errors
        self.pid = process.pid

    def wait_for(self, word: str) -> list[str]:
        """Reads up to the line that starts with `word`, and gives the rest of that line."""
        assert self._process.stdout
        for line in self._process.stdout:
            if (words := line.split())[:1] == [word]:
                return words[1:]
        status = self._process.wait()
        self._errors.seek(0)
        raise Failure(f"it ended with status {status} before it said `{word}`\n{self._errors.read()[-2000:]}")

    def run_frames(self) -> list[int]:
        """Gives the moments that bound the measured frames, in nanoseconds of Unix time."""
        assert self._process.stdin
        print(file=self._process.stdin, flush=True)
        return [int(moment) for moment in self.wait_for("times")]

    def peak_bytes(self) -> int:
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{self.pid}/status").read_text())
        if not peak:
            raise Failure("it ended before its memory was read")
        return int(peak[1]) * 1024


@contextmanager
def started(contender: Contender, work: Work, stage: Stage) -> Iterator[Program]:
    """Starts a program, and gives it once it is ready for its first frame."""
    environment = stage.environment(contender)
    command, pipe = [str(contender.path), *work.arguments], subprocess.PIPE
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, stderr=errors, text=True) as process,
    ):
        watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
        watchdog.start()
        try:
            program = Program(process, errors)
            program.wait_for("ready")
            yield program
        finally:
            watchdog.cancel()
            process.kill()
