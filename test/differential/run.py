#!/usr/bin/env python3
"""Compiles generated kernels at -O0 and -O3 and compares device with host."""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import blocks
import cases
import waves

HERE = Path(__file__).resolve().parent
# Each kind's generator, and how many of its cases make one program.
KINDS = {
    "values": (cases.program, 8),
    "arguments": (cases.program, 4),
    "blocks": (blocks.program, 100),
    "waves": (waves.program, 100),
}
MECHANISMS = ["meetings", "reconvergence"]
FLAGS = ["-std=c++20", "-w", "-ffp-contract=off", f"-I{HERE}"]
TIMEOUT_SECONDS = 900
# Some launch with arguments must take a variant, and some must miss its guard.
TRACE_MARKS = {"specialised for", "not specialised"}


def passes(source: Path, compiler: list[str], **settings: str) -> bool:
    """Whether the program, which must compile, finds no difference."""
    binary = source.with_suffix("")
    build = [*compiler, *FLAGS, str(source), "-o", str(binary)]
    subprocess.run(build, check=True, timeout=TIMEOUT_SECONDS)
    env = os.environ | settings
    done = subprocess.run([binary], check=False, timeout=TIMEOUT_SECONDS, env=env)
    return done.returncode == 0


def passes_specialised(source: Path, compiler: list[str], traced: set[str]) -> bool:
    """Profiles the program first. Adds the marks in its trace to traced."""
    profile, trace = source.with_suffix(".profile"), source.with_suffix(".json")
    compiler = [*compiler, "-DWITH_ARGUMENTS"]
    if not passes(source, [*compiler, "-O0"], HIPSHOT_PROFILE=str(profile)):
        return False
    compiler += [f"-fhipshot-profile-use={profile}"]
    if not passes(source, compiler, HIPSHOT_TRACE=str(trace), HIPSHOT_BATCH="0"):
        return False
    traced.update(mark for mark in TRACE_MARKS if mark in trace.read_text())
    return True


def agrees(kind: str, program: str, compiler: list[str], traced: set[str]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "cases.hip")
        source.write_text(program)
        if kind == "arguments" and "-O0" not in compiler:
            return passes_specialised(source, compiler, traced)
        return passes(source, compiler)


def count_failures(options: argparse.Namespace, flags: list[str]) -> int:
    seeds = range(options.first, options.first + options.cases)
    program, size = KINDS[options.kind]
    traced: set[str] = set()

    def fails(part: range, level: str) -> bool:
        compiler = [options.compiler, f"-O{level}", *flags]
        if agrees(options.kind, program(part), compiler, traced):
            return False
        print(f"FAIL -O{level} --first={part.start} --cases={len(part)}", flush=True)
        return True

    parts = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    jobs = itertools.product(parts, options.levels)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = sum(pool.map(lambda job: fails(*job), jobs))
    if options.kind == "arguments" and traced != TRACE_MARKS:
        print(f"FAIL: no launch was {' or '.join(TRACE_MARKS - traced)}")
        return max(failures, 1)
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to the compiler."
    )
    add = parser.add_argument
    add("--compiler", default=str(HERE / "../../build/bin/hipshot"))
    add("--kind", choices=KINDS, default="values")
    add("--first", type=int, default=0, help="the first case's seed")
    add("--cases", type=int, default=8)
    add("--levels", default="03", help="the digits of the -O levels")
    add("--without", choices=MECHANISMS, help="switch it off, and expect differences")
    add("--fold", action="store_true", help="on SPIR-V, treat each kernel as huge")
    add("--print", action="store_true", help="only print the source")
    options, flags = parser.parse_known_args()

    if options.print:
        program = KINDS[options.kind][0]
        print(program(range(options.first, options.first + options.cases)))
        return 0
    if options.without:
        flags += ["-mllvm", f"-hipshot-debug-no-{options.without}"]
    if options.fold:
        for limit in ("most-barriers=0", "least-part-size=50", "cases-in-part=1"):
            flags += ["-mllvm", f"-hipshot-debug-{limit}"]
    failures = count_failures(options, flags)
    levels = " and ".join(f"-O{level}" for level in options.levels)
    print(f"{options.cases} cases at {levels}: {failures} programs failed")
    return int(bool(failures) != bool(options.without))


if __name__ == "__main__":
    sys.exit(main())
