"""Builds the workloads, and packs them into a folder that runs anywhere."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from model import Benchmark, Side, Tool, family_of

HERE = Path(__file__).resolve().parent
WORKLOADS = HERE / "workloads"
ROOT = HERE.parent.parent
PREFIX = ROOT / "build"
# Marks a packed folder, and holds the architecture that it was built for.
ARCH_FILE = "architecture"


def find_compiler(tool: Tool) -> str | None:
    if tool == "nvcc":
        # Not from PATH: the nvcc that comes with ptxas has no headers.
        return shutil.which(
            os.environ.get("CUDA_PATH", "/usr/local/cuda") + "/bin/nvcc"
        )
    if tool == "clang":
        # Stock Clang in CUDA mode, which needs nvcc's installation.
        config = [str(PREFIX / "bin/hipshot-config"), "--clang"]
        return (
            find_compiler("nvcc") and subprocess.check_output(config).decode().strip()
        )
    if tool == "rocm":
        return shutil.which(os.environ.get("ROCM_PATH", "/opt/rocm") + "/bin/hipcc")
    return shutil.which(PREFIX / "bin/hipshot" if tool == "hipshot" else tool)


def tool_flags(tool: Tool, arch: str) -> list[str]:
    if tool == "nvcc":
        return [
            *("-x", "cu", "-std=c++17", f"-arch={arch}", "-Xlinker=-s"),
            *("--extended-lambda", "--expt-relaxed-constexpr"),
            f"-I{WORKLOADS}/nvcc-baseline",
        ]
    if tool == "clang":
        cuda = Path(find_compiler("nvcc") or "").resolve().parents[1]
        return [
            *("--no-default-config", "--target=x86_64-linux-gnu", "--sysroot=/"),
            *("-x", "cuda", f"--cuda-path={cuda}", "-Wno-unknown-cuda-version"),
            *(f"--offload-arch={arch}", f"-I{WORKLOADS}/nvcc-baseline", "-Wl,-s"),
            *(f"-L{cuda}/lib64", "-lcudart_static"),
            "-fuse-ld=lld",
        ]
    if tool == "g++":
        return ["-x", "c++", "-std=c++20", "-s"]
    return ["-std=c++17", f"--offload-arch={arch}", "-Wl,-s"]


def is_current(binary: Path, source: Path, tool: Tool) -> bool:
    inputs = [source, Path(__file__), *WORKLOADS.rglob("*.h")]
    if tool == "hipshot":
        inputs += (PREFIX / "bin").glob("hipshot*")
        inputs += (PREFIX / "lib").glob("*plugin*")
        inputs += (ROOT / "runtime-stubs/include").rglob("*")
    elif tool == "g++":
        inputs += (ROOT / "runtime-stubs").rglob("*")
    newest = max(path.stat().st_mtime for path in inputs)
    return binary.exists() and binary.stat().st_mtime > newest


def compile_one(binary: Path, source: Path, side: Side, arch: str) -> None:
    compiler = find_compiler(side.tool)
    if compiler is None or is_current(binary, source, side.tool):
        return
    print(f"building {source.name} with {side.tool}", file=sys.stderr)
    flags = [flag.replace("{root}", str(ROOT)) for flag in side.flags]
    command = [compiler, "-O3", *tool_flags(side.tool, arch), str(source), *flags]
    subprocess.run([*command, "-o", str(binary)], check=True)


def build(benchmarks: Iterable[Benchmark], arch: str) -> list[Path]:
    """Returns the binaries, apart from those whose compiler is missing."""
    folder = binary_folder(arch)
    folder.mkdir(parents=True, exist_ok=True)
    jobs = {
        folder / each.binary_of(side): (WORKLOADS / each.source_of(side), side)
        for each in benchmarks
        for side in each.sides(family_of(arch))
        if side.tool != "script"
    }
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda path: compile_one(path, *jobs[path], arch), jobs))
    return [path for path in jobs if path.exists()]


def binary_folder(arch: str) -> Path:
    return PREFIX / "bench" / re.sub(r"\W", "_", arch)


def pack(binaries: Iterable[Path], arch: str, folder: Path) -> None:
    if (folder / ARCH_FILE).exists():
        shutil.rmtree(folder / "bin")
    elif folder.exists() and any(folder.iterdir()):
        raise FileExistsError(f"{folder} holds other files; name a new folder")
    for part in ("bin", "lib"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / ARCH_FILE).write_text(arch)
    for script in HERE.glob("*.py"):
        shutil.copy(script, folder)
    for binary in (*binaries, PREFIX / "bin/hipshot-info"):
        shutil.copy(binary, folder / "bin")
    for library in (PREFIX / "lib").glob("libhipshot*.so.*"):
        subprocess.run(
            ["strip", library, "-o", folder / "lib" / library.name], check=True
        )
