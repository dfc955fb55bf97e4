#!/usr/bin/env python3
"""Builds and runs every self-checking .hip program in this folder.

A program passes if it prints PASS and exits with 0. Its comments may say:
  // FLAGS: -std=c++20        more flags for the compiler
  // LEVELS: 3                the -O levels to build at (default: 0 and 3)
  // REQUIRES: hipcub         it needs that folder of ROCm's headers
  // ENV: NAME=VALUE          more environment variables for its run
  // UNSANITIZED: REASON      why it cannot run under a sanitizer
  // UNCHECKED: REASON        why it cannot run with -fhipshot-check
  // GPU-ONLY: REASON         why it is built but not run without a GPU
  // MAY-REFUSE: spirv64      that target may give an error at a source line

The run fails if any program does, or if all are skipped.
Programs are left in BUILD/test/programs/FOLDER/NAME-OLEVEL. With --check they
are left in BUILD/test/programs/checked, and only a program's first level is
built, since checked kernels are the same at every level.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
GPU_TARGETS = ["gfx950", "sm_90"]
TIMEOUT_SECONDS = 300


class Failed(Exception):
    pass


class Skipped(Exception):
    pass


@dataclass(frozen=True)
class Program:
    source: Path
    level: str

    @property
    def name(self) -> str:
        return f"{self.source.relative_to(HERE).with_suffix('')}-O{self.level}"


def comment(source: Path, key: str) -> str:
    return " ".join(re.findall(rf"^// {key}: *(.*)$", source.read_text(), re.MULTILINE))


def directive(source: Path, key: str) -> list[str]:
    return shlex.split(comment(source, key))


def levels_of(source: Path, options: argparse.Namespace) -> list[str]:
    levels = directive(source, "LEVELS") or ["0", "3"]
    return levels[:1] if options.check else levels


def execute(command: list[str], environment: dict[str, str] | None = None) -> str:
    try:
        result = subprocess.run(
            command,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failed(str(error)) from error
    if result.returncode != 0:
        raise Failed(
            f"{shlex.join(command)}\n{result.stdout}exit status {result.returncode}"
        )
    return result.stdout


def targets_for(program: Program, options: argparse.Namespace) -> list[str]:
    """The first is the one that runs."""
    if options.offload_arch:
        return list(options.offload_arch)
    if options.device == "gpu":
        return ["native"]
    if options.device == "rusticl" or options.check:
        return ["spirv64"]
    return ["spirv64", *(GPU_TARGETS if program.level == "3" else [])]


def build(program: Program, binary: Path, options: argparse.Namespace) -> None:
    command = [str(options.build_dir / "bin/hipshot"), str(program.source)]
    command += ["-std=c++17", f"-O{program.level}", "-pthread", "-o", str(binary)]
    command += directive(program.source, "FLAGS")
    for folder in directive(program.source, "REQUIRES"):
        if not (options.build_dir / "include" / folder).is_dir():
            raise Skipped(f"Hipshot was built without {folder}")
    if options.device == "rusticl":
        # It brings its own C library, which a program's copies of itself need too.
        libraries = options.rusticl / "usr/lib/x86_64-linux-gnu"
        command.append(f"-Wl,--dynamic-linker={libraries}/ld-linux-x86-64.so.2")
        command.append(f"-Wl,--disable-new-dtags,-rpath,{libraries}")
    if options.check:
        command.append("-fhipshot-check")
    if options.translator:
        command.append(f"--spirv-translator={options.translator}")

    binary.parent.mkdir(parents=True, exist_ok=True)
    targets = targets_for(program, options)
    try:
        execute([*command, "--offload-arch=" + ",".join(targets)])
    except Failed as failure:
        refusing = directive(program.source, "MAY-REFUSE")
        others = [target for target in targets if target not in refusing]
        located = re.search(
            rf"{re.escape(program.source.name)}:\d+:.*error.*", str(failure)
        )
        if others == targets or not located:
            raise
        if others:
            execute([*command, "--offload-arch=" + ",".join(others)])
        if targets[0] in refusing:
            binary.unlink(missing_ok=True)
            raise Skipped(f"{targets[0]} refuses it: {located[0]}") from failure


def device_environment(options: argparse.Namespace) -> dict[str, str]:
    environment = dict(os.environ)
    if options.device != "gpu":
        environment["HIPSHOT_BACKEND"] = "opencl"
    if options.device == "intel":
        libraries = (options.build_dir / "lib/hipshot/cpu-device/lib").resolve()
        environment["LD_LIBRARY_PATH"] = str(libraries)
        environment["HIPSHOT_OPENCL_DRIVER"] = str(
            libraries / "intel-ocl-cpu/libintelocl.so"
        )
    else:
        # The programs may have been built on another machine.
        paths = [options.build_dir / "lib", environment.get("LD_LIBRARY_PATH")]
        environment["LD_LIBRARY_PATH"] = ":".join(str(path) for path in paths if path)
    return environment


def environment_for(program: Program, options: argparse.Namespace) -> dict[str, str]:
    settings = (word.split("=", 1) for word in directive(program.source, "ENV"))
    return device_environment(options) | dict(settings)


def launcher(options: argparse.Namespace) -> list[str]:
    if options.device == "rusticl":
        return [str(options.rusticl / "run")]
    if not options.sanitizer:
        return []
    runtime = options.build_dir / "test/sanitized" / options.sanitizer
    return [str(HERE.parent / "sanitized/run.sh"), str(runtime)]


def check(program: Program, options: argparse.Namespace) -> str:
    folder = "test/programs/checked" if options.check else "test/programs"
    binary = options.build_dir / folder / program.name
    outcome, detail = "PASS", ""
    try:
        if options.sanitizer and (why := comment(program.source, "UNSANITIZED")):
            raise Skipped(why)
        if options.check and (why := comment(program.source, "UNCHECKED")):
            raise Skipped(why)
        if not options.run_only:
            build(program, binary, options)
        elif not binary.exists():
            raise Skipped("it was not built")
        if options.build_only:
            outcome = "BUILT"
        elif options.device != "gpu" and (why := comment(program.source, "GPU-ONLY")):
            raise Skipped(why)
        else:
            command = [*launcher(options), str(binary)]
            output = execute(command, environment_for(program, options))
            if "PASS" not in output.split():
                raise Failed(f"{output}it did not print PASS")
            # The exit status does not show what a child process reported.
            if options.check and "hipshot: the checks found" in output:
                raise Failed(f"{output}the checks reported an error")
    except Skipped as reason:
        outcome, detail = "SKIP", f": {reason}"
    except Failed as reason:
        outcome, detail = "FAIL", f"\n{reason}"
    print(f"{outcome} {program.name}{detail}\n", end="", flush=True)
    return outcome


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("pattern", nargs="*", help="only programs whose name matches, as args-.*-O3")
    add("--device", choices=["pocl", "intel", "rusticl", "gpu"], default="pocl")
    add("--rusticl", type=Path, help="where it is unpacked (default: BUILD/rusticl)")
    add("--sanitizer", choices=["asan", "tsan"], help="run on a runtime built with it")
    add("--check", action="store_true", help="build with -fhipshot-check")
    add("--offload-arch", action="append", help="build for these targets instead")
    add("--translator", help="emit SPIR-V through this llvm-spirv")
    add("--build-dir", type=Path, default=HERE.parents[1] / "build")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    steps = parser.add_mutually_exclusive_group()
    steps.add_argument("--build-only", action="store_true")
    steps.add_argument("--run-only", action="store_true")
    options = parser.parse_args()
    options.build_dir = options.build_dir.resolve()
    options.rusticl = (options.rusticl or options.build_dir / "rusticl").resolve()
    if options.device == "rusticl" and options.sanitizer:
        parser.error("rusticl brings its own C library, and takes no sanitizer")
    return options


def main() -> int:
    options = parse_options()
    wanted = re.compile("|".join(options.pattern))
    programs = [
        program
        for source in sorted(HERE.rglob("*.hip"))
        for level in levels_of(source, options)
        if wanted.search((program := Program(source, level)).name)
    ]
    if not programs:
        sys.exit("no program matches")
    if options.device == "rusticl":
        unpack = [HERE.parents[1] / "env/rusticl.sh", options.rusticl]
        if subprocess.run(unpack, check=False).returncode != 0:
            sys.exit("rusticl could not be unpacked")
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(lambda program: check(program, options), programs))
    print(", ".join(f"{outcomes.count(kind)} {kind}" for kind in sorted(set(outcomes))))
    if set(outcomes) == {"SKIP"}:
        sys.exit("every program was skipped, so nothing was tested")
    return int("FAIL" in outcomes)


if __name__ == "__main__":
    sys.exit(main())
