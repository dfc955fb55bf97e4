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
    "blocks": (blocks.program, 100),
    "waves": (waves.program, 100),
}
MECHANISMS = ["meetings", "reconvergence"]
FLAGS = ["-std=c++20", "-w", "-ffp-contract=off", f"-I{HERE}"]
TIMEOUT_SECONDS = 900


def agrees(program: str, compiler: list[str]) -> bool:
    """Whether the program, which must compile, finds no difference."""
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(folder, "cases.hip"), f"{folder}/cases"
        source.write_text(program)
        build = [*compiler, *FLAGS, str(source), "-o", binary]
        subprocess.run(build, check=True, timeout=TIMEOUT_SECONDS)
        done = subprocess.run([binary], check=False, timeout=TIMEOUT_SECONDS)
        return done.returncode == 0


def count_failures(options: argparse.Namespace, flags: list[str]) -> int:
    seeds = range(options.first, options.first + options.cases)
    program, size = KINDS[options.kind]

    def fails(part: range, level: str) -> bool:
        if agrees(program(part), [options.compiler, f"-O{level}", *flags]):
            return False
        print(f"FAIL -O{level} --first={part.start} --cases={len(part)}", flush=True)
        return True

    parts = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    jobs = itertools.product(parts, options.levels)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return sum(pool.map(lambda job: fails(*job), jobs))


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
