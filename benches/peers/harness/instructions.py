"""Counts a program's instructions, which repeat from run to run where times do not."""

import re
import subprocess

from . import ROOT, Failure
from .contenders import Contender
from .stage import DRAWING_NOTHING

WARM_UP = 12
FRAMES = 72
# valgrind counts the one instruction that copies a long run of bytes once for each byte.
COPY_WITH_VECTORS = {"GLIBC_TUNABLES": "glibc.cpu.x86_rep_movsb_threshold=0x7fffffff"}


def for_a_frame(contender: Contender, sprites: int) -> float:
    """The difference between a short run and a long one leaves out the start."""
    short, long = (_count(contender, sprites, frames) for frames in (1, 1 + FRAMES))
    return (long - short) / FRAMES


def _count(contender: Contender, sprites: int, frames: int) -> int:
    profile = ROOT / f"target/profiles/{contender.name}-{sprites}.cachegrind"
    profile.parent.mkdir(exist_ok=True)
    command = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={profile}"]
    command += [str(contender.path), str(sprites), str(WARM_UP), str(frames)]
    environment = DRAWING_NOTHING.environment(contender) | COPY_WITH_VECTORS
    run = subprocess.run(command, env=environment, input="", capture_output=True, text=True, check=False)
    total = re.search(r"I\s+refs:\s+([\d,]+)", run.stderr)
    if run.returncode or not total:
        raise Failure(f"{contender.name} did not run under valgrind\n{run.stderr[-2000:]}")
    return int(total[1].replace(",", ""))
