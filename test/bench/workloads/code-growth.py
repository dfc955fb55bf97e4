"""Times kernels of two sizes, ten times apart, in CPU seconds.

usage: code-growth.py [SHAPE...] ARCHITECTURE

Each is compiled at -O3, and launched once with an empty cache. A figure is
what both take above a kernel that does nothing. One small kernel would be lost
in the noise, so its figure is a tenth of what ten take. Each program counts
at the best of a few runs.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

KERNELS = 10
RUNS = 3

MAIN = """
int main() {
  unsigned *Out;
  for (auto *Kernel : Kernels) {
    if (hipMalloc(&Out, 256) || hipMemset(Out, 0, 256))
      return 1;
    Kernel<<<1, 64>>>(Out, 3);
  }
  return hipGetLastError() || hipDeviceSynchronize();
}
"""


def kernel(statements: list[str]) -> list[str]:
    return [
        "__global__ void kernel(unsigned *Out, unsigned N) {",
        "  __shared__ unsigned Cells[64];",
        "  unsigned T = threadIdx.x, V = Out[T] + T;",
        *statements,
        "  Out[T] = V;",
        "}",
    ]


def call_tree(shuffles: int) -> list[str]:
    return [
        "template <int N> __device__ unsigned tree(unsigned V) {",
        "  if constexpr (N == 1) return V + __shfl_xor(V, 1);",
        "  else return tree<N / 2>(tree<N - N / 2>(V) * 3);",
        "}",
        *kernel([f"V = tree<{shuffles}>(V);"]),
    ]


def shuffle_loops(count: int) -> list[str]:
    return kernel(
        [
            f"for (unsigned I = 0; I < N; ++I) V += __shfl_xor(V, I) * {n + 2};"
            for n in range(count)
        ]
    )


def prints(count: int) -> list[str]:
    return kernel(
        [f'if (V == {n}) printf("{n}: %u of %u\\n", T, N);' for n in range(count)]
    )


def conditional_barriers(count: int) -> list[str]:
    return kernel(
        [
            f"if (Out[0] + N > {n}) {{ Cells[T] = V; __syncthreads();"
            f" V += Cells[(T + {n + 1}) % 64]; __syncthreads(); }}"
            for n in range(count)
        ]
    )


def switch_cases(count: int) -> list[str]:
    cases = [
        f"case {n}: V = V * {2 * n + 3} + (N >> {n % 31}); break;" for n in range(count)
    ]
    return kernel(["switch (V) {", *cases, "}"])


SHAPES: dict[str, tuple[Callable[[int], list[str]], int]] = {
    "shuffles": (call_tree, 400),
    "loops": (shuffle_loops, 10),
    "prints": (prints, 20),
    "barriers": (conditional_barriers, 10),
    "cases": (switch_cases, 200),
}


def cpu_seconds(command: list[str], cache: Path) -> float:
    """Counts every process that the command runs."""
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"POCL_CACHE_DIR": str(cache)},
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime


def program_of(kernels: list[list[str]]) -> str:
    """Empty kernels make up their number."""
    lines = ["#include <hip/hip_runtime.h>"]
    for index, each in enumerate(kernels + [kernel([])] * (KERNELS - len(kernels))):
        lines += [f"namespace copy{index} {{", *each, "}"]
    names = ", ".join(f"copy{index}::kernel" for index in range(KERNELS))
    lines += [f"void (*Kernels[])(unsigned *, unsigned) = {{{names}}};", MAIN]
    return "\n".join(lines)


def measure(kernels: list[list[str]], arch: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source, program, cache = (Path(folder, n) for n in ("a.hip", "a", "cache"))
        source.write_text(program_of(kernels))
        compiler = ["hipshot", "-std=c++17", "-O3", f"--offload-arch={arch}"]
        steps = ([*compiler, str(source), "-o", str(program)], [str(program)])
        return sum(cpu_seconds(step, cache) for step in steps)


def main() -> None:
    *chosen, arch = sys.argv[1:]
    programs: dict[str, list[list[str]]] = {"baseline": []}
    for name in chosen or SHAPES:
        generate, size = SHAPES[name]
        programs[f"{name}_small"] = [generate(size)] * KERNELS
        programs[f"{name}_large"] = [generate(10 * size)]
    runs = [
        {name: measure(kernels, arch) for name, kernels in programs.items()}
        for _ in range(RUNS)
    ]
    least = {name: min(run[name] for run in runs) for name in programs}
    baseline = least.pop("baseline")
    print(f"baseline {baseline:.3f}")
    for name, seconds in least.items():
        print(f"{name} {(seconds - baseline) / len(programs[name]):.3f}")


if __name__ == "__main__":
    main()
