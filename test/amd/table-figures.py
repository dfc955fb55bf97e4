#!/usr/bin/env python3
"""Counts what the tables pass changes in AMD code. It runs nothing.

Each cell is the figure without the pass, then that of the kernel's table variant.
"""

import argparse
import re
import subprocess
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCES = [ROOT / "test/bench/workloads/tables.hip", HERE / "rocrand-samplers.hip"]
VARIANT_SUFFIX = "__tables"
INSTRUCTIONS = {
    "Vector loads": r"(global|flat|buffer|scratch)_load",
    "Scalar loads": r"s_load",
    "Stores": r"(global|flat|buffer|scratch)_store",
    "Waits": r"s_waitcnt.*vmcnt",
}
REGISTERS = {"VGPRs": "NumVgprs", "SGPRs": "TotalNumSgprs"}
COLUMNS = [
    *(f"{kind} in loops" for kind in ("Vector loads", "Scalar loads", "Stores")),
    *("Scalar loads", "Waits", *REGISTERS),
]


def count(function: str) -> Counter[str]:
    """LLVM's comments say of each block whether it is in a loop."""
    figures: Counter[str] = Counter()
    for block in re.split(r"^(?:\.LBB\w+|; %bb\.\d+):", function, flags=re.MULTILINE):
        in_loop = re.search(r";.*(in Loop:|Loop Header:)", block)
        for kind, pattern in INSTRUCTIONS.items():
            found = len(re.findall(rf"^\s+{pattern}", block, re.MULTILINE))
            figures[kind] += found
            figures[f"{kind} in loops"] += found if in_loop else 0
    for name, key in REGISTERS.items():
        figures[name] = int(re.findall(rf"; {key}: (\d+)", function)[0])
    return figures


def measure(command: list[str]) -> dict[str, Counter[str]]:
    assembly = subprocess.check_output(command, text=True)
    _, *parts = re.split(r"^(\w+): +; @\w+$", assembly, flags=re.MULTILINE)
    return {
        name: count(text)
        for name, text in zip(parts[::2], parts[1::2])
        if ".amdhsa_kernel" in text
    }


def plain_name(symbol: str) -> str:
    mangled = re.match(r"_Z(\d+)(.*)", symbol)
    return mangled[2][: int(mangled[1])] if mangled else symbol


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arch", default="gfx950")
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build")
    parser.add_argument("sources", nargs="*", type=Path, default=SOURCES)
    options = parser.parse_args()
    command = [str(options.build_dir / "bin/hipshot"), "-std=c++17", "-O3", "-S", "-o-"]
    command += [f"--offload-arch={options.arch}", "--offload-device-only"]

    print("| Kernel | " + " | ".join(COLUMNS) + " |")
    print("|---" * (len(COLUMNS) + 1) + "|")
    for source in options.sources:
        with_pass = measure([*command, str(source)])
        without = measure([*command, "-fno-hipshot-tables", str(source)])
        for name, before in without.items():
            after = with_pass.get(name + VARIANT_SUFFIX, with_pass[name])
            cells = " | ".join(f"{before[key]} → {after[key]}" for key in COLUMNS)
            print(f"| `{plain_name(name)}` | {cells} |")


if __name__ == "__main__":
    main()
