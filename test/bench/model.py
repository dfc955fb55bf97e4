"""What a benchmark is.

A workload prints one line "name value" for each figure, where less is better,
and exits with a failure if its results are wrong.
"""

import hashlib
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

Family = Literal["nvidia", "amd", "cpu"]
Tool = Literal["hipshot", "nvcc", "clang", "rocm", "g++", "script"]
EVERY_FAMILY: tuple[Family, ...] = ("nvidia", "amd", "cpu")


def family_of(arch: str) -> Family:
    if arch.startswith("sm_"):
        return "nvidia"
    return "amd" if arch.startswith("gfx") else "cpu"


@dataclass(frozen=True)
class Side:
    """One way to build and run a workload."""

    label: str = "hipshot"
    # A script is Python that runs in the checkout, with build/bin on PATH, and
    # gets the architecture as its last argument.
    tool: Tool = "hipshot"
    # These may name {root}, the checkout.
    flags: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    # In place of the benchmark's own.
    source: str | None = None
    args: tuple[str, ...] | None = None
    families: tuple[Family, ...] = EVERY_FAMILY


@dataclass(frozen=True)
class Benchmark:
    name: str
    # In workloads/.
    source: str
    baselines: tuple[Side, ...] = ()
    subject: Side = Side()
    args: tuple[str, ...] = ()
    # In place of args on the CPU device, which needs a smaller job.
    cpu_args: tuple[str, ...] | None = None
    # Pairs of the subject's own figures, to divide one by the other.
    quotients: tuple[tuple[str, str], ...] = ()
    geomean: bool = False
    rounds: int = 5
    families: tuple[Family, ...] = EVERY_FAMILY

    def sides(self, family: Family) -> list[Side]:
        """The subject, then the baselines that apply."""
        return [s for s in (self.subject, *self.baselines) if family in s.families]

    def source_of(self, side: Side) -> str:
        return side.source or self.source

    def args_of(self, side: Side, family: Family) -> tuple[str, ...]:
        if side.args is not None:
            return side.args
        if family == "cpu" and self.cpu_args is not None:
            return self.cpu_args
        return self.args

    def binary_of(self, side: Side) -> str:
        """A file name that sides share if they are built alike."""
        source = self.source_of(side)
        digest = hashlib.sha256(repr((source, side.flags)).encode()).hexdigest()
        return f"{PurePath(source).stem}-{side.tool}-{digest[:6]}"
