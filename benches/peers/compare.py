#!/usr/bin/env python3
"""Builds the programs, runs them in turn, checks their pictures and prints the table. README.md has the method."""

import argparse
import itertools
import shutil
import sys
import time
from collections import defaultdict
from pathlib import Path

from harness import ROOT, Failure, engine_cpu, picture, start, table
from harness.contenders import CONTENDERS, LEVEL_SPRITES, REFERENCE, BuildTime, Contender
from harness.program import Work, started, virtual_display
from harness.table import Figures

# Up to this many sprites: frames in a run, and rounds. The software rasteriser sets these.
SIZES = [(10_000, 144, 3), (LEVEL_SPRITES, 48, 9), (100_000, 24, 9), (2_000_000, 12, 1)]
TOOLS = {
    "time": ["Xvfb", "import", "convert"],
    "cpu": ["Xvfb", "perf"],
    "start": ["Xvfb"],
    "rebuild": ["cargo"],
    "clean": ["cargo"],
}


def screenshot_of(name: str, work: Work) -> Path:
    return ROOT / f"target/screenshots/{name}-{work.sprites}.png"


def measure_time(contender: Contender, work: Work, display: str, figures: Figures) -> None:
    with started(contender, work, display) as program:
        times = program.run_frames()
        peak_bytes = program.peak_bytes()
        if not figures.whole:
            program.wait_for("still")
            screenshot = screenshot_of(contender.name, work)
            picture.take(display, screenshot)
            if contender.draws_the_scene:
                figures.wrong_pixels = picture.check(work, screenshot)
            elif contender.resembles:
                figures.wrong_pixels = picture.compare(screenshot, screenshot_of(contender.resembles, work))
    figures.whole.append((times[-1] - times[0]) / 1e6 / work.simulated_seconds)
    figures.frames += [(end - start) / 1e6 for start, end in itertools.pairwise(times)]
    figures.peak_bytes = max(figures.peak_bytes, peak_bytes)


def measure_cpu(contender: Contender, work: Work, display: str, figures: Figures) -> None:
    with started(contender, work, display) as program:
        spent = engine_cpu.profile(program)
    files: dict[str, float] = defaultdict(float)
    lines = []
    for owner, nanoseconds in spent.most_common():
        milliseconds = nanoseconds / 1e6 / work.simulated_seconds
        files[owner.file] += milliseconds
        if owner.file == contender.binary:
            lines.append(f"{milliseconds:9.1f} {owner.function}\n")
    if not lines:
        raise Failure("perf took no sample in the program; give it more frames")
    figures.engine.append(files[contender.binary])
    log("  " + ", ".join(f"{file} {milliseconds:,.1f}" for file, milliseconds in files.items()))
    profile = ROOT / f"target/profiles/{contender.name}-{work.sprites}.txt"
    profile.parent.mkdir(exist_ok=True)
    profile.write_text("".join(lines))


def run_all(contenders: list[Contender], options: argparse.Namespace) -> bool:
    """Prints the table of runs, and says whether every run worked."""
    passes = {kind: run for kind, run in [("time", measure_time), ("cpu", measure_cpu)] if kind in options.measure}
    if not passes:
        return True
    figures: dict[tuple[int, str], Figures] = defaultdict(Figures)
    failed: set[tuple[int, str]] = set()
    with virtual_display() as display:
        for sprites in options.sprites:
            frames, rounds = next((frames, rounds) for most, frames, rounds in SIZES if sprites <= most)
            work = Work(sprites, options.frames or frames)
            for _, kind, contender in itertools.product(range(options.rounds or rounds), passes, contenders):
                if (key := (sprites, contender.name)) in failed or not contender.runs_with(sprites):
                    continue
                log(f"{contender.name}, {sprites:,} sprites: {kind}")
                try:
                    passes[kind](contender, work, display, figures[key])
                except Failure as failure:
                    log(f"  FAILED: {failure}")
                    failed.add(key)
    print(table.runs(figures), flush=True)
    for sprites, name in sorted(failed):
        print(f"FAILED: {name} with {sprites:,} sprites")
    return not failed


def time_builds(contenders: list[Contender], kinds: list[str]) -> None:
    times: dict[str, dict[str, BuildTime]] = defaultdict(dict)
    binaries: dict[Path, Contender] = {}
    for contender in contenders:
        binaries.setdefault(contender.path, contender)
    for kind, build in [("rebuild", Contender.rebuild), ("clean", Contender.clean_build)]:
        for contender in binaries.values() if kind in kinds else []:
            log(f"{contender.name}: {kind}")
            times[contender.name][kind] = build(contender)
    if times:
        print(f"\n{table.builds(times)}")


def log(message: str) -> None:
    print(time.strftime("%X"), message, file=sys.stderr, flush=True)


def parse_options() -> argparse.Namespace:
    names = [contender.name for contender in CONTENDERS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="the programs (default: all)")
    sizes = [10_000, LEVEL_SPRITES, 100_000, 1_000_000]
    parser.add_argument("--sprites", nargs="+", type=int, default=sizes, metavar="N")
    parser.add_argument(
        "--measure", nargs="+", choices=TOOLS, default=["time", "cpu", "start", "rebuild"], help="default: all but clean"
    )
    parser.add_argument("--frames", type=int, help="measured frames in a run, a multiple of 12 (default: by size)")
    parser.add_argument("--rounds", type=int, help="runs of each program (default: by size)")
    parser.add_argument("--no-build", action="store_true", help="run the programs as they were last built")
    options = parser.parse_args()
    if not all(1 <= sprites <= SIZES[-1][0] for sprites in options.sprites):
        parser.error(f"--sprites must be from 1 to {SIZES[-1][0]}")
    if options.frames is not None and (options.frames <= 0 or options.frames % 12):
        parser.error("--frames must be a positive multiple of 12, so that a run holds a whole number of ticks")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if missing := {tool for kind in options.measure for tool in TOOLS[kind] if not shutil.which(tool)}:
        parser.error(f"not installed: {', '.join(sorted(missing))}")
    return options


def main() -> int:
    options = parse_options()
    names = {*options.only, *(contender.resembles for contender in CONTENDERS if contender.name in options.only)}
    contenders = [contender for contender in CONTENDERS if contender.name in names]
    starters = [program for program, _ in start.PROGRAMS.values()] if "start" in options.measure else []
    try:
        for contender in [REFERENCE, *contenders, *starters]:
            if not options.no_build:
                log(f"{contender.name}: build")
                contender.build()
            elif not contender.path.exists():
                raise Failure(f"{contender.name} has not been built; leave out --no-build")
        worked = run_all(contenders, options)
        if starters:
            print(f"\n{table.starts(start.measure(options.rounds or 9))}", flush=True)
        time_builds(contenders, options.measure)
    except Failure as failure:
        log(f"FAILED: {failure}")
        return 1
    return 0 if worked else 1


if __name__ == "__main__":
    sys.exit(main())
