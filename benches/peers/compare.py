#!/usr/bin/env python3
"""Builds the programs, runs them in turn, checks their pictures and prints the table. README.md has the method."""

import argparse
import itertools
import shutil
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from harness import ROOT, Failure, engine_cpu, instructions, picture, start, table
from harness.contenders import CONTENDERS, FLOOR, LEVEL_SPRITES, REFERENCE, BuildTime, Contender
from harness.program import Work, started, virtual_display
from harness.stage import DRAWING_NOTHING, Stage, in_window, on_gpu
from harness.table import Figures

# Up to this many sprites: frames in a run, and rounds. The software rasteriser sets these.
SIZES = [(10_000, 144, 3), (LEVEL_SPRITES, 48, 9), (100_000, 24, 9), (2_000_000, 12, 1)]
SIZES_WITH_NO_WINDOW = [(100_000, 288, 9), (2_000_000, 72, 9)]
TOOLS = {
    "time": ["Xvfb", "import", "convert"],
    "cpu": ["Xvfb", "perf"],
    "instructions": ["valgrind"],
    "start": ["Xvfb"],
    "rebuild": ["cargo"],
    "clean": ["cargo"],
}


def screenshot_of(name: str, work: Work) -> Path:
    return ROOT / f"target/screenshots/{name}-{work.sprites}.png"


def measure_time(contender: Contender, work: Work, stage: Stage, figures: Figures) -> None:
    with started(contender, work, stage) as program:
        times = program.run_frames()
        peak_bytes = program.peak_bytes()
        if stage.shows_pictures and stage.display and not figures.whole:
            program.wait_for("still")
            screenshot = screenshot_of(contender.name, work)
            picture.take(stage.display, screenshot)
            if contender.draws_the_scene:
                figures.wrong_pixels = picture.check(work, screenshot)
            elif contender.resembles:
                figures.wrong_pixels = picture.compare(screenshot, screenshot_of(contender.resembles, work))
    figures.whole.append((times[-1] - times[0]) / 1e6 / work.simulated_seconds)
    figures.frames += [(end - start) / 1e6 for start, end in itertools.pairwise(times)]
    figures.peak_bytes = max(figures.peak_bytes, peak_bytes)


def measure_cpu(contender: Contender, work: Work, stage: Stage, figures: Figures) -> None:
    with started(contender, work, stage) as program:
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
    with ExitStack() as stack:
        stage = (on_gpu() or DRAWING_NOTHING) if options.no_window else in_window(stack.enter_context(virtual_display()))
        log(f"drawing to {stage.name}")
        contenders = [contender for contender in contenders if stage.takes(contender)]
        sizes = SIZES_WITH_NO_WINDOW if options.no_window else SIZES
        for sprites in options.sprites:
            frames, rounds = next((frames, rounds) for most, frames, rounds in sizes if sprites <= most)
            work = Work(sprites, options.frames or frames)
            for _, kind, contender in itertools.product(range(options.rounds or rounds), passes, contenders):
                if (key := (sprites, contender.name)) in failed or not contender.runs_with(sprites):
                    continue
                log(f"{contender.name}, {sprites:,} sprites: {kind}")
                try:
                    passes[kind](contender, work, stage, figures[key])
                except Failure as failure:
                    log(f"  FAILED: {failure}")
                    failed.add(key)
    print(table.runs(figures), flush=True)
    for sprites, name in sorted(failed):
        print(f"FAILED: {name} with {sprites:,} sprites")
    return not failed


def count_instructions(contenders: list[Contender], sizes: list[int]) -> None:
    counts: dict[tuple[int, str], float] = {}
    for sprites, contender in itertools.product(sizes, contenders):
        if DRAWING_NOTHING.takes(contender) and contender.runs_with(sprites):
            log(f"{contender.name}, {sprites:,} sprites: instructions")
            counts[sprites, contender.name] = instructions.for_a_frame(contender, sprites)
    print(f"\n{table.instructions(counts)}", flush=True)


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
    usual = ["time", "cpu", "start", "rebuild"]
    parser.add_argument("--measure", nargs="+", choices=TOOLS, default=usual, help=f"default: {' '.join(usual)}")
    parser.add_argument("--no-window", action="store_true", help="draw on a real GPU with no window, or else draw nothing")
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
    tools = {tool for kind in options.measure for tool in TOOLS[kind]}
    if options.no_window and "start" not in options.measure:
        tools -= {"Xvfb", "import", "convert"}
    if missing := {tool for tool in tools if not shutil.which(tool)}:
        parser.error(f"not installed: {', '.join(sorted(missing))}")
    return options


def main() -> int:
    options = parse_options()
    names = {*options.only, *(contender.resembles for contender in CONTENDERS if contender.name in options.only)}
    contenders = [contender for contender in CONTENDERS if contender.name in names]
    starters = [program for program, _ in start.PROGRAMS.values()] if "start" in options.measure else []
    try:
        for contender in [REFERENCE, *contenders, *starters, *([FLOOR] if options.no_window else [])]:
            if not options.no_build:
                log(f"{contender.name}: build")
                contender.build()
            elif not contender.path.exists():
                raise Failure(f"{contender.name} has not been built; leave out --no-build")
        worked = run_all(contenders, options)
        if "instructions" in options.measure:
            count_instructions(contenders, options.sprites)
        if starters:
            print(f"\n{table.starts(start.measure(options.rounds or 9))}", flush=True)
        time_builds(contenders, options.measure)
    except Failure as failure:
        log(f"FAILED: {failure}")
        return 1
    return 0 if worked else 1


if __name__ == "__main__":
    sys.exit(main())
