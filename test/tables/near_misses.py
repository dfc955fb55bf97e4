#!/usr/bin/env python3
"""Checks specialised variants with launches that just miss each of their guards.

Every launch must agree with a host model. By the trace, an expected launch must
take a specialised variant, and no other may take one that assumes what changed.
The defaults are quick; for a long run try --kernels 100.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from compare import without_guards
from generate_launches import NUMBERS, program, site_shows_values

HERE = Path(__file__).resolve().parent
VALUES = {"grid", "block", "overlap", *NUMBERS}
GUARDS = VALUES | {"In", "Out"}


@dataclass(frozen=True)
class Case:
    """One launch."""

    seed: int
    changed: str
    is_right: bool
    details: dict[str, str]

    def assumed(self) -> set[str]:
        """The things that the entry point which ran takes for granted."""
        names = set(re.findall(r"\w+", self.details.get("specialised for", "")))
        return names | {"overlap"} if self.details["variant"] == "tables" else names


def build(
    source: Path, name: str, flags: list[str], options: argparse.Namespace
) -> Path:
    binary = source.with_suffix(f".{name}")
    compiler = [str(options.build_dir / "bin/hipshot"), "-std=c++20", "-Werror"]
    target = [f"-I{HERE}", f"--offload-arch={options.arch}"]
    subprocess.run([*compiler, *target, str(source), *flags, "-o", binary], check=True)
    return binary


def run(binary: Path) -> list[Case]:
    trace = binary.with_suffix(".json")
    settings = {"HIPSHOT_TRACE": str(trace), "HIPSHOT_BATCH": "0"}
    output = subprocess.check_output([binary], env=os.environ | settings, text=True)
    events = json.loads(trace.read_text())["traceEvents"]
    launches = [event["args"] for event in events if event.get("cat") == "kernel"]
    return [
        Case(int(seed), changed, verdict == "right", details)
        for (seed, changed, verdict), details in zip(
            map(str.split, output.splitlines()), launches, strict=True
        )
    ]


def faults(cases: list[Case], profiled: bool) -> Iterator[str]:
    guarded: set[str] = set()
    for case in cases:
        where = f"kernel {case.seed} with {case.changed} changed, as {case.details}"
        if not case.is_right:
            yield f"differs from the model: {where}"
        if case.changed in case.assumed():
            yield f"passed the guard: {where}"
        if case.changed == "nothing" and (profiled or site_shows_values(case.seed)):
            guarded |= case.assumed()
            # The driver may find that a variant costs too many registers.
            if " needs " in case.details.get("not specialised", ""):
                continue
            if not VALUES <= case.assumed():
                yield f"does not assume {VALUES - case.assumed()}: {where}"
    if not GUARDS <= guarded:
        yield f"no variant assumes {GUARDS - guarded}"


def unnoticed(cases: list[Case]) -> Iterator[str]:
    """Without guards, each kind of change must spoil some result."""
    spoilt = {case.changed for case in cases if not case.is_right}
    for changed in sorted(VALUES - {"overlap"} - spoilt):
        yield f"no result depends on the guard of {changed}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--arch", default="spirv64")
    parser.add_argument("--seed", type=int, default=0, help="the first kernel's")
    parser.add_argument("--kernels", type=int, default=3)
    parser.add_argument(
        "--plant-faults",
        action="store_true",
        help="also require wrong results when the guards are switched off",
    )
    options = parser.parse_args()
    folder = options.build_dir.resolve() / "test/tables"
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / f"launches{options.seed}.hip"
    source.write_text(program(range(options.seed, options.seed + options.kernels)))
    profile = source.with_suffix(".profile")
    profile.unlink(missing_ok=True)
    use_profile = [f"-fhipshot-profile-use={profile}"]

    from_sites = build(source, "sites", [], options)
    subprocess.run(
        [from_sites, "only-expected"],
        env=os.environ | {"HIPSHOT_PROFILE": str(profile)},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    cases = run(from_sites)
    found = {"sites": list(faults(cases, profiled=False))}
    profiled = build(source, "profiled", use_profile, options)
    found["profile"] = list(faults(run(profiled), profiled=True))
    if options.plant_faults:
        flags = [*use_profile, *without_guards(folder)]
        found["no-guard"] = list(
            unnoticed(run(build(source, "no-guard", flags, options)))
        )

    for name, lines in found.items():
        print(
            *lines[:20],
            f"{name}: {len(lines)} faults in {len(cases)} launches",
            sep="\n",
        )
    return int(any(found.values()))


if __name__ == "__main__":
    sys.exit(main())
