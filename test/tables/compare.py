#!/usr/bin/env python3
"""Checks that generated kernels give the same results with and without tables.

A case is one launch of one kernel. The defaults are quick; for a long run try
--kernels 400 --cases 25.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from generate import program

HERE = Path(__file__).resolve().parent
KERNELS_PER_PROGRAM = 50


class Builder:
    def __init__(self, build: Path, arch: str) -> None:
        self.command = [f"{build}/bin/hipshot", "-O3", f"--offload-arch={arch}"]
        self.folder = build / "test/tables"

    def results(
        self, source: Path, name: str, *flags: str, preload: str = ""
    ) -> list[str]:
        binary = source.with_suffix(f".{name}")
        subprocess.run(
            [*self.command, f"-I{HERE}", source, *flags, "-o", binary],
            env={**os.environ, "LD_PRELOAD": preload},
            check=True,
        )
        return subprocess.check_output([binary], text=True).splitlines()

    def results_with_faults(self, source: Path) -> dict[str, list[str]]:
        return {
            "the guard": self.results(
                source,
                "no-guard",
                "-static-hipshot",
                "-Wl,--allow-multiple-definition,--whole-archive",
                f"-Wl,{self.folder}/libfault-no-guard.a,--no-whole-archive",
            ),
            "the rule on untraceable writes": self.results(
                source, "no-rule", preload=f"{self.folder}/libfault-no-obstacles.so"
            ),
        }


def differences(got: list[str], want: list[str]) -> list[str]:
    return [line for line, other in zip(got, want, strict=True) if line != other]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--arch", default="spirv64")
    parser.add_argument("--seed", type=int, default=0, help="the first kernel's")
    parser.add_argument("--kernels", type=int, default=12)
    parser.add_argument("--cases", type=int, default=40, help="for each kernel")
    parser.add_argument(
        "--plant-faults",
        action="store_true",
        help="also require differences when the guard or a rule is switched off",
    )
    options = parser.parse_args()
    builder = Builder(options.build_dir.resolve(), options.arch)

    cases = 0
    wrong: list[str] = []
    caught: dict[str, int] = {}
    seeds = range(options.seed, options.seed + options.kernels)
    for start in range(0, len(seeds), KERNELS_PER_PROGRAM):
        batch = seeds[start : start + KERNELS_PER_PROGRAM]
        source = builder.folder / f"seed{batch.start}.hip"
        source.write_text(program(batch, options.cases))
        want = builder.results(source, "general", "-fno-hipshot-tables")
        cases += len(want)
        wrong += differences(builder.results(source, "tables"), want)
        if options.plant_faults:
            for fault, got in builder.results_with_faults(source).items():
                caught[fault] = caught.get(fault, 0) + len(differences(got, want))

    print(*wrong[:20], f"{len(wrong)} of {cases} cases differ", sep="\n")
    for fault, count in caught.items():
        print(f"{count} differ without {fault}")
    complete = cases == options.kernels * options.cases
    return 0 if complete and not wrong and all(caught.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
