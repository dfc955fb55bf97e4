"""Times the compiler at -O3 -c, in seconds and in MiB.

usage: compile-time.py hipshot|nvcc|scaling ARCHITECTURE
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent


def command_for(compiler: str, arch: str) -> list[str]:
    if compiler == "hipshot":
        return ["hipshot", f"--offload-arch={arch}"]
    nvcc = os.environ.get("CUDA_PATH", "/usr/local/cuda") + "/bin/nvcc"
    return [nvcc, "-x", "cu", f"-arch={arch}", f"-I{HERE}/nvcc-baseline"]


def measure(command: list[str], source: Path, scratch: Path) -> dict[str, float]:
    """CPU time counts every tool, and memory is that of the largest."""
    output = str(scratch / "output.o")
    start = time.perf_counter()
    process = subprocess.Popen(
        [*command, "-std=c++17", "-O3", "-c", str(source), "-o", output]
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{source.name} did not compile")
    return {
        "wall": time.perf_counter() - start,
        "cpu": usage.ru_utime + usage.ru_stime,
        "memory": usage.ru_maxrss / 1024,
    }


def generate(kernels: int, arguments: int) -> str:
    """Distinct kernels that read tables, and a launch of each."""
    tables = [f"table{n}" for n in range(arguments - 2)]
    parameters = ", ".join(f"const float *{name}" for name in tables)
    total = " + ".join(f"{name}[i]" for name in tables)
    lines = ["#include <hip/hip_runtime.h>"]
    for n in range(kernels):
        lines += [
            f"__global__ void kernel{n}(float *out, int count, {parameters}) {{",
            "  for (int i = threadIdx.x; i < count; i += blockDim.x)",
            f"    out[i] += {n + 2} * ({total});",
            "}",
        ]
    values = ", ".join(f"in[{n}]" for n in range(len(tables)))
    lines.append("void launchAll(float *out, int count, const float **in) {")
    lines += [f"  kernel{n}<<<1, 64>>>(out, count, {values});" for n in range(kernels)]
    return "\n".join([*lines, "}", ""])


def scaling_sources(scratch: Path) -> list[Path]:
    shapes = {f"kernels_{count}": (count, 4) for count in (100, 1000)}
    shapes |= {f"arguments_{count}": (10, count) for count in (20, 200)}
    for name, shape in shapes.items():
        (scratch / f"{name}.hip").write_text(generate(*shape))
    return [scratch / f"{name}.hip" for name in shapes]


def main() -> None:
    mode, arch = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if mode == "scaling":
            mode, sources = "hipshot", scaling_sources(scratch)
        else:
            sources = [HERE / "launches.hip", HERE / "tables.hip"]
        for source in sources:
            for kind, value in measure(
                command_for(mode, arch), source, scratch
            ).items():
                print(f"{source.stem}_{kind} {value:.3f}")


if __name__ == "__main__":
    main()
