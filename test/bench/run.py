"""Times the workloads beside their baselines (docs/benchmarks.md).

A ratio is the baseline's figure over Hipshot's, so above 1 Hipshot is ahead.
It is the median over the rounds, with the least and the most in brackets.
"""

import argparse
import dataclasses
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import builder
from model import Benchmark, Side, family_of
from report import Result, add_ratios, render
from suites import BENCHMARKS

JSON_FORMAT = 1
TIMEOUT_SECONDS = 600
FIGURE = re.compile(r"^(\S+) +(\d+\.?\d*(?:e[-+]?\d+)?)$", re.MULTILINE)
PACKED = (builder.HERE / builder.ARCH_FILE).exists()
PREFIX = builder.HERE if PACKED else builder.PREFIX


class WorkloadError(Exception):
    pass


def execute(
    command: list[str], extra: tuple[tuple[str, str], ...] = ()
) -> subprocess.CompletedProcess[str]:
    env = os.environ | dict(extra)
    for name, folder in (("PATH", "bin"), ("LD_LIBRARY_PATH", "lib")):
        env[name] = os.pathsep.join(filter(None, [str(PREFIX / folder), env.get(name)]))
    return subprocess.run(
        command,
        env=env,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=TIMEOUT_SECONDS,
        check=False,
    )


def command_of(benchmark: Benchmark, side: Side, arch: str) -> list[str] | None:
    args = benchmark.args_of(side, family_of(arch))
    if side.tool == "script":
        script = builder.WORKLOADS / benchmark.source_of(side)
        return None if PACKED else [sys.executable, str(script), *args, arch]
    folder = PREFIX / "bin" if PACKED else builder.binary_folder(arch)
    binary = folder / benchmark.binary_of(side)
    return [str(binary), *args] if binary.exists() else None


def take_figures(command: list[str], side: Side) -> dict[str, float]:
    try:
        done = execute(command, side.env)
    except subprocess.TimeoutExpired as error:
        raise WorkloadError(f"{side.label}: {error}") from error
    figures = {name: float(value) for name, value in FIGURE.findall(done.stdout)}
    if done.returncode != 0 or not figures:
        output = (done.stdout + done.stderr).strip()
        raise WorkloadError(f"{side.label} exited with {done.returncode}:\n{output}")
    return figures


def measure(benchmark: Benchmark, arch: str, rounds: int) -> Result:
    result = Result(benchmark.name)
    runs = []
    for side in benchmark.sides(family_of(arch)):
        if command := command_of(benchmark, side, arch):
            runs.append((side, command))
            result.samples[side.label] = {}
        else:
            reason = "not in this folder" if PACKED else "no such compiler"
            result.skipped.append(f"{side.label}: {reason}")
            if side is benchmark.subject:
                return result
    try:
        for index in range(rounds):
            # Each side takes its turn at going first.
            first = index % len(runs)
            for side, command in runs[first:] + runs[:first]:
                for name, value in take_figures(command, side).items():
                    result.samples[side.label].setdefault(name, []).append(value)
        add_ratios(benchmark, result)
    except WorkloadError as error:
        result.failure = str(error)
    return result


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="run.py" if PACKED else "./dev bench", description=__doc__
    )
    names = list(dict.fromkeys(each.name.split("/")[0] for each in BENCHMARKS))
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help="any of " + ", ".join(names)
    )
    parser.add_argument("--rounds", type=int, help="how often to run each side")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write JSON")
    parser.set_defaults(arch=None, pack=None)
    if not PACKED:
        parser.add_argument("--arch", help="default: that of the device found")
        parser.add_argument(
            "--pack",
            type=Path,
            metavar="FOLDER",
            help="only build, into a folder whose run.py needs just python3",
        )
    options = parser.parse_args()
    for suite in set(options.suites) - {*names, *(each.name for each in BENCHMARKS)}:
        parser.error(f"no suite is named '{suite}'; choose from {', '.join(names)}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def choose_arch(requested: str | None, devices: str) -> str:
    if PACKED:
        return (PREFIX / builder.ARCH_FILE).read_text()
    found = re.search(r"\b(sm_\d+|gfx[0-9a-f]+)\b", devices)
    return requested or (found[1] if found else "spirv64")


def main() -> int:
    options = parse_options()
    devices = execute([str(PREFIX / "bin/hipshot-info")]).stdout
    arch = choose_arch(options.arch, devices)
    chosen = [
        each
        for each in BENCHMARKS
        if family_of(arch) in each.families
        and (
            not options.suites
            or {each.name, each.name.split("/")[0]} & {*options.suites}
        )
    ]
    if not chosen:
        sys.exit(f"bench: none of these suites applies to {arch}")
    if not PACKED:
        binaries = builder.build(chosen, arch)
        if options.pack:
            builder.pack(binaries, arch, options.pack)
            return 0

    results = []
    document = {"format": JSON_FORMAT, "architecture": arch, "devices": devices}
    print(devices, flush=True)
    for each in chosen:
        results.append(measure(each, arch, options.rounds or each.rounds))
        print(render(results[-1]), end="\n\n", flush=True)
        # After every benchmark, so that an interrupted run keeps its figures.
        if options.json:
            document["benchmarks"] = [dataclasses.asdict(done) for done in results]
            options.json.write_text(json.dumps(document, indent=1) + "\n")
    return 1 if any(result.failure for result in results) else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as problem:
        sys.exit(f"bench: {problem}")
