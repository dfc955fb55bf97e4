#!/usr/bin/env python3
"""Checks the gfx950 code object in each program that test/programs built at -O3.

libamdhip64 copies each argument that the metadata lists out of the block, so
the metadata must agree with the host's descriptor, for table variants too.

usage: check-code-objects.py LLVM-BIN PRINT-DESCRIPTORS-LIBRARY PROGRAMS-FOLDER
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

TARGET = "hipv4-amdgcn-amd-amdhsa--gfx950"
VARIANT_SUFFIX = re.compile(r"(__tables)?(__launch\d+)?$")
TOOLS, PRELOAD, PROGRAMS = map(Path, sys.argv[1:])

Slot = tuple[int, int]


def tool(name: str, *arguments: str | Path) -> str:
    return subprocess.check_output([TOOLS / name, *arguments], text=True)


def read_descriptors(program: Path) -> dict[str, tuple[int, set[Slot]]]:
    # With no backend, the program ends at its first call.
    environment = {"LD_PRELOAD": str(PRELOAD), "HIPSHOT_BACKEND": "none"}
    output = subprocess.run(
        [program], env=environment, capture_output=True, text=True, check=False
    ).stdout
    kernels = [json.loads(line) for line in output.splitlines() if line[:1] == "{"]
    return {
        kernel["name"]: (kernel["size"], {(at, n) for at, n in kernel["slots"] if n})
        for kernel in kernels
    }


def describe_code_object(program: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        bundle, code = Path(folder, "bundle"), Path(folder, "code")
        tool("llvm-objcopy", "-Obinary", "--only-section=.hip_fatbin", program, bundle)
        options = ["--unbundle", "--type=o", f"--targets={TARGET}"]
        tool("clang-offload-bundler", *options, f"--input={bundle}", f"--output={code}")
        return tool("llvm-readelf", "--file-header", "--dyn-syms", "--notes", code)


def field(text: str, name: str) -> str:
    return str(re.findall(rf"\b{name}: +(\S+)", text)[-1])


def check_kernel(metadata: str, size: int, slots: set[Slot]) -> Iterator[str]:
    explicit = set()
    pattern = r"\.offset: +(\d+)\s+\.size: +(\d+)\s+\.value_kind: +(\w+)"
    for offset, length, kind in re.findall(pattern, metadata):
        if not kind.startswith("hidden_"):
            explicit.add((int(offset), int(length)))
        elif int(offset) < size:
            yield f"{kind} lies inside the block"
    for slot in slots - explicit:
        yield f"the argument at {slot} is not in the metadata"
    for offset, length in explicit - slots:
        overlaps = any(at < offset + length and offset < at + n for at, n in slots)
        if overlaps or offset + length > size:
            yield f"the metadata has {offset, length}, which is not padding"
    if field(metadata, "wavefront_size") != "64":
        yield "a wavefront is not 64 lanes"


def check_program(program: Path) -> tuple[int, list[str]]:
    """Returns the number of entry points, and the faults."""
    descriptors = read_descriptors(program)
    # A program that tests only the runtime has no device code.
    if not descriptors and TARGET.encode() not in program.read_bytes():
        return 0, []
    text = describe_code_object(program)
    faults = [f"{name} is undefined" for name in re.findall(r" UND +(\w\S*)", text)]
    if ".managed" in text:
        faults.append("libamdhip64 would give a __managed__ variable its own storage")
    # ABI version 3 is code object version 5.
    if int(field(text, "ABI Version")) < 3:
        faults.append("the code object is older than version 5")
    kernels = {field(part, "name"): part for part in text.split("  - .agpr_count")[1:]}
    faults += [f"{name} has no device code" for name in descriptors.keys() - kernels]
    for name, metadata in kernels.items():
        if descriptor := descriptors.get(VARIANT_SUFFIX.sub("", name)):
            faults += [f"{name}: {f}" for f in check_kernel(metadata, *descriptor)]
        else:
            faults.append(f"{name} has no descriptor")
    return len(kernels), faults


def main() -> int:
    total, failed = 0, False
    for program in sorted(PROGRAMS.glob("*-O3")):
        count, faults = check_program(program)
        total += count
        failed |= bool(faults)
        for fault in faults:
            print(f"FAIL {program.name}: {fault}")
    print(f"{total} entry points checked")
    return int(failed or total == 0)


if __name__ == "__main__":
    sys.exit(main())
