"""Runs clang-tidy on the given C++ and HIP files, on all cores.

Files that the build compiles as one unit are checked as that unit, once.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path("build")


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
    jobs = [
        [str(unit), "--", *flags]
        if unit.suffix == ".hip"
        else ["-p", str(BUILD), str(unit)]
        for unit in dict.fromkeys(units.get(source, source) for source in sources)
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(check, jobs))) else 1


if __name__ == "__main__":
    sys.exit(main())
