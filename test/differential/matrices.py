#!/usr/bin/env python3
"""Tests the proof that the lanes of a wave share no cell of shared memory.

Each seeded kernel walks a matrix with a random pitch and steps. Where the
compiler finds that it needs no meeting, small launches are searched for two
lanes that touch one cell. It needs no device.
"""

import argparse
import itertools
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Sum = dict[str, int]
Names = dict[str, int]

WAVE = 32
BLOCKS = [(1, 8), (3, 5), (4, 8), (8, 4), (8, 8), (16, 2), (16, 4), (32, 2)]
WIDTHS = [1, 2, 4, 7, 8, 9, 17]
HEIGHT = 9


def spell(terms: Sum) -> str:
    parts = (f"{times} * {name or 1}" for name, times in terms.items())
    return f"({' + '.join(parts)})"


def value(terms: Sum, names: Names) -> int:
    return sum(times * names.get(name, 1) for name, times in terms.items())


@dataclass(frozen=True)
class Walk:
    """Each thread reads the cell `shift` past its own, and writes its own."""

    name: str
    across: Sum
    down: Sum
    end: Sum
    pitch: Sum
    shift: Sum

    @staticmethod
    def drawn(seed: int) -> "Walk":
        rng = random.Random(seed)
        size = rng.choice([4, 8, 16])
        extent: Sum = rng.choice([{"W": 1}, {"W": 1}, {"": size}, {"BX": 1}])

        def near() -> Sum:
            return extent | {"": extent.get("", 0) + rng.choice([0, 0, 0, 1, -1])}

        return Walk(
            name=f"walk{seed}",
            across=rng.choice([{"BX": 1}, {"BX": 1}, {"": size}, {"BY": 1}]),
            down=rng.choice([{"BY": 1}, {"BY": 1}, {"": 32}, {"": 4}, {"BX": 1}]),
            end=near(),
            pitch=near(),
            shift=rng.choice([{"": 0}] * 6 + [{"": 1}, {"W": HEIGHT}, extent]),
        )

    def source(self) -> str:
        cell = f"Y * {spell(self.pitch)} + X"
        return f"""
extern "C" __global__ void {self.name}(int W) {{
  extern __shared__ int Cells[];
  int BX = blockDim.x, BY = blockDim.y;
  for (int Y = threadIdx.y; Y < {HEIGHT}; Y += {spell(self.down)})
    for (int X = threadIdx.x; X < {spell(self.end)}; X += {spell(self.across)})
      Cells[{cell}] = Cells[{cell} + {spell(self.shift)}] + 1;
}}"""

    def cells(self, thread: int, names: Names) -> Iterator[int]:
        row, column = divmod(thread, names["BX"])
        for y in range(row, HEIGHT, value(self.down, names)):
            for x in range(column, value(self.end, names), value(self.across, names)):
                yield y * value(self.pitch, names) + x

    def collides(self, names: Names) -> bool:
        writers: dict[tuple[int, int], int] = {}
        owned = [
            (thread, cell)
            for thread in range(names["BX"] * names["BY"])
            for cell in self.cells(thread, names)
        ]
        for thread, cell in owned:
            if writers.setdefault((thread // WAVE, cell), thread) != thread:
                return True
        shift = value(self.shift, names)
        return any(
            writers.get((thread // WAVE, cell + shift), thread) != thread
            for thread, cell in owned
        )


def widths_without_meetings(log: str) -> list[int]:
    """The blocks' widths that one kernel's part of the log clears; 0 is any."""
    general, *narrow = re.split(r"if the block is (\d+) wide\n", log)
    plans = [("0", general), *zip(narrow[::2], narrow[1::2], strict=True)]
    return [int(width) for width, plan in plans if "may exchange" not in plan]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", type=Path, default=Path("build/bin/hipshot"))
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--cases", type=int, default=300)
    options = parser.parse_args()

    walks = [Walk.drawn(options.first + each) for each in range(options.cases)]
    flags = "--offload-arch=sm_90 --offload-device-only -O0 -S -emit-llvm -o - -x hip -"
    debug = ["-mllvm", "-hipshot-debug=hipshot-lockstep"]
    log = subprocess.run(
        [options.compiler, *debug, *flags.split()],
        input="#include <hip/hip_runtime.h>\n" + "".join(map(Walk.source, walks)),
        capture_output=True,
        check=True,
        text=True,
    ).stderr
    logs = dict(part.split("\n", 1) for part in log.split("studying ")[1:])

    proofs = faults = 0
    for walk in walks:
        for cleared in widths_without_meetings(logs[walk.name]):
            proofs += 1
            for (across, down), width in itertools.product(BLOCKS, WIDTHS):
                names = {"BX": across, "BY": down, "W": width}
                if cleared in (0, across) and walk.collides(names):
                    print(f"lanes share a cell with {names}:{walk.source()}")
                    faults += 1
                    break
    print(f"{faults} of {proofs} proofs are wrong, for {len(walks)} kernels")
    return 1 if faults or not proofs else 0


if __name__ == "__main__":
    sys.exit(main())
