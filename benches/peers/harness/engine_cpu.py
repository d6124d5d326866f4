"""Separates the CPU time of a program and its engine from that of the driver and the rasteriser.

Each program is one statically linked Rust binary, and the driver is in shared libraries. perf samples the stacks.
A sample belongs to the innermost frame that is not in the kernel or the C runtime, so `memcpy`, `malloc`, system
calls and page faults are charged to whoever caused them. Engine CPU is the samples that belong to the binary.
"""

import os
import re
import signal
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from . import Failure
from .program import Program

PERIOD_NANOSECONDS = 125_000
RUNTIME = re.compile(r"\[kernel|\[vdso|libc[.-]|libm[.-]|libpthread|libgcc_s|ld-linux")
FRAME = re.compile(r"^\s*[0-9a-f]+ (.*) \((?:.*/)?(.*)\)$", re.MULTILINE)


class Owner(NamedTuple):
    function: str
    file: str
    """The name of the binary or library, without its folder."""


NO_OWNER = Owner("", "(no caller found)")


def profile(program: Program) -> Counter[Owner]:
    """Runs the frames, and gives the nanoseconds of CPU that belong to each function."""
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "perf.data"
        with _recording(program.pid, data):
            times = program.run_frames()
        os.kill(program.pid, signal.SIGKILL)
        window = ",".join(f"{moment // 10**9}.{moment % 10**9:09}" for moment in (times[0], times[-1]))
        options = [
            "--time",
            window,
            "--fields",
            "tid,ip,sym,dso",
            "--max-stack",
            "10",
            "--no-inline",
            "--show-lost-events",
        ]
        script = subprocess.run(
            ["perf", "script", "--input", str(data), *options], capture_output=True, text=True, check=False
        )
    if script.returncode or "PERF_RECORD_LOST" in script.stdout:
        raise Failure(f"perf lost samples or could not read them\n{script.stderr}")
    spent: Counter[Owner] = Counter()
    for stack in script.stdout.strip().split("\n\n"):
        frames = map(Owner._make, FRAME.findall(stack))
        spent[next((frame for frame in frames if not RUNTIME.match(frame.file)), NO_OWNER)] += PERIOD_NANOSECONDS
    return spent


@contextmanager
def _recording(pid: int, data: Path) -> Iterator[None]:
    # The rasteriser's own threads would only add samples to throw away.
    tasks = Path(f"/proc/{pid}/task").iterdir()
    threads = [task.name for task in tasks if not (task / "comm").read_text().startswith("llvmpipe")]
    command = [
        *("perf", "record", "--quiet", "--output", str(data), "--tid", ",".join(threads), "--inherit"),
        *("--event", "cpu-clock", "--count", str(PERIOD_NANOSECONDS), "--clockid", "CLOCK_REALTIME"),
        *("--call-graph", "dwarf,2048", "--user-callchains", "--mmap-pages", "32M", "--no-buildid", "--no-bpf-event"),
        *("--delay", "-1", "--control", "fd:0,1"),
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as perf:
        try:
            assert perf.stdin and perf.stdout
            perf.stdin.write(b"enable\n")
            if not perf.stdout.readline().startswith(b"ack"):
                raise Failure("perf could not attach; it needs root, or kernel.perf_event_paranoid at 1 or less")
            yield
        finally:
            perf.send_signal(signal.SIGINT)
            perf.wait()
