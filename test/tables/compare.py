#!/usr/bin/env python3
"""Checks generated kernels against a host model, with and without tables.

A case is one launch of one kernel. The defaults are quick; for a long run try
--kernels 200 --cases 500.
"""

import argparse
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from generate import program

HERE = Path(__file__).resolve().parent
KERNELS_PER_PROGRAM = 50


@dataclass(frozen=True)
class Build:
    """One way to compile the programs."""

    name: str
    flags: tuple[str, ...] = ()
    preload: str = ""
    faulty: bool = False


def without_guards(folder: Path) -> tuple[str, ...]:
    """The flags that link a runtime which lets every variant run."""
    return (
        "-static-hipshot",
        "-Wl,--allow-multiple-definition,--whole-archive",
        f"-Wl,{folder}/libfault-no-guard.a,--no-whole-archive",
    )


def builds(folder: Path, plant_faults: bool) -> list[Build]:
    sound = [Build("tables"), Build("no-tables", ("-fno-hipshot-tables",))]
    faulty = [
        Build("no-guard", without_guards(folder), faulty=True),
        Build("no-rule", preload=f"{folder}/libfault-no-obstacles.so", faulty=True),
    ]
    return sound + faulty if plant_faults else sound


def differences(source: Path, build: Build, options: argparse.Namespace) -> list[str]:
    """One line for each case that differs from the model."""
    binary = source.with_suffix(f".{build.name}")
    compiler = [str(options.build_dir / "bin/hipshot"), "-O3", "-std=c++20"]
    flags = [f"-I{HERE}", f"--offload-arch={options.arch}", *build.flags]
    subprocess.run(
        [*compiler, str(source), *flags, "-o", str(binary)],
        env={**os.environ, "LD_PRELOAD": build.preload},
        check=True,
    )
    command = [str(binary), str(options.cases)]
    # A GPU's caches do not know that two mappings of a page are one.
    if options.arch != "spirv64":
        command.append("map-once")
    *lines, tally = subprocess.check_output(command, text=True).splitlines()
    cases = source.read_text().count("Runner.run(") * options.cases
    if tally != f"{len(lines)} of {cases} cases differ":
        sys.exit(f"{binary} ended with '{tally}'")
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--arch", default="spirv64")
    parser.add_argument("--seed", type=int, default=0, help="the first kernel's")
    parser.add_argument("--kernels", type=int, default=12)
    parser.add_argument("--cases", type=int, default=200, help="for each kernel")
    parser.add_argument(
        "--plant-faults",
        action="store_true",
        help="also require differences when the guard or a rule is switched off",
    )
    options = parser.parse_args()
    folder = options.build_dir.resolve() / "test/tables"

    found: dict[Build, list[str]] = {
        build: [] for build in builds(folder, options.plant_faults)
    }
    seeds = range(options.seed, options.seed + options.kernels)
    for start in range(0, len(seeds), KERNELS_PER_PROGRAM):
        batch = seeds[start : start + KERNELS_PER_PROGRAM]
        source = folder / f"seed{batch.start}.hip"
        source.write_text(program(batch))
        for build, lines in found.items():
            lines += differences(source, build, options)

    cases = options.kernels * options.cases
    for build, lines in found.items():
        shown = [] if build.faulty else lines[:20]
        print(*shown, f"{build.name}: {len(lines)} of {cases} cases differ", sep="\n")
    return int(any(bool(lines) != build.faulty for build, lines in found.items()))


if __name__ == "__main__":
    sys.exit(main())
