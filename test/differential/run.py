#!/usr/bin/env python3
"""Compiles generated kernels at -O0 and -O3 and compares device with host."""

import argparse
import subprocess
import sys
import tempfile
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
FLAGS = ["-std=c++20", "-w", "-ffp-contract=off", f"-I{HERE}"]
TIMEOUT_SECONDS = 900


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, check=False, timeout=TIMEOUT_SECONDS).returncode == 0


def count_failures(program: str, seeds: range, compiler: list[str]) -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(folder, "cases.hip"), f"{folder}/cases"
        source.write_text(program)
        for level in ("-O0", "-O3"):
            build = [*compiler, level, *FLAGS, str(source), "-o", binary]
            if not (succeeds(build) and succeeds([binary])):
                print(
                    f"FAIL {level} --first={seeds.start} --cases={len(seeds)}",
                    flush=True,
                )
                failures += 1
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to the compiler."
    )
    parser.add_argument("--compiler", default=str(HERE / "../../build/bin/hipshot"))
    parser.add_argument("--kind", choices=KINDS, default="values")
    parser.add_argument("--first", type=int, default=0, help="the first case's seed")
    parser.add_argument("--cases", type=int, default=8)
    parser.add_argument("--print", action="store_true", help="only print the source")
    options, flags = parser.parse_known_args()

    seeds = range(options.first, options.first + options.cases)
    program, size = KINDS[options.kind]
    if options.print:
        print(program(seeds))
        return 0
    parts = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    compiler = [options.compiler, *flags]
    failures = sum(count_failures(program(part), part, compiler) for part in parts)
    print(f"{len(seeds)} cases at -O0 and -O3: {failures} programs failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
