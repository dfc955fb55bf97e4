"""Runs clang-tidy on the given C++ and HIP files, on all cores.

Files that the build compiles as one unit are checked as that unit, once.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path("build")
# Parsing these is most of the time that a HIP file takes.
COMMON_HEADERS = ["hip/hip_runtime.h", "atomic", "string", "vector"]


def build_units() -> dict[Path, Path]:
    """Maps each source to the file through which the build compiles it."""
    units = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        if unit.parent.name == "Unity":
            for source in re.findall(r'#include "(.*)"', unit.read_text()):
                units[Path(source).resolve()] = unit
    return units


def hip_flags() -> list[str]:
    flags = subprocess.check_output([BUILD / "bin/hipshot-config", "--cflags"])
    return [
        *("-xhip", "--offload-host-only", "-nogpulib", "-std=c++20", "-w"),
        *shlex.split(flags.decode()),
    ]


def precompile(flags: list[str], folder: Path) -> list[str]:
    """Returns the flags that load the common headers."""
    header, output = folder / "common.h", folder / "common.pch"
    header.write_text("".join(f"#include <{name}>\n" for name in COMMON_HEADERS))
    emit = ["-S", "-Xclang", "-emit-pch", "-fpch-instantiate-templates"]
    subprocess.run(["clang++", *flags, *emit, header, "-o", output], check=True)
    return ["-include-pch", str(output)]


def configures_headers(source: Path) -> bool:
    return "#define" in source.read_text().rpartition("#include")[0]


def check(arguments: list[str]) -> bool:
    result = subprocess.run(
        ["clang-tidy", "--quiet", *arguments], capture_output=True, check=False
    )
    if result.returncode != 0:
        sys.stderr.buffer.write(result.stdout + result.stderr)
    return result.returncode == 0


def main() -> int:
    sources = [Path(name).resolve() for name in sys.argv[1:]]
    units, flags = build_units(), hip_flags()
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool,
    ):
        common = precompile(flags, Path(folder))
        jobs = [
            [str(unit), "--", *flags, *([] if configures_headers(unit) else common)]
            if unit.suffix == ".hip"
            else ["-p", str(BUILD), str(unit)]
            for unit in dict.fromkeys(units.get(source, source) for source in sources)
        ]
        return 0 if all(list(pool.map(check, jobs))) else 1


if __name__ == "__main__":
    sys.exit(main())
