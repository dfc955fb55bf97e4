"""Every benchmark, one row each."""

import os
from dataclasses import replace

from model import Benchmark, Side

NVCC = Side("nvcc", "nvcc", families=("nvidia",))
ROCM = Side("rocm", "rocm", families=("amd",))
VENDORS = (NVCC, ROCM)
UNBATCHED = Side("unbatched", env=(("HIPSHOT_BATCH", "0"),), families=("nvidia",))
ANNOTATED = Side("annotated", flags=("-DTABLE_RESTRICT=__restrict__",))
CHECKED = (
    Side("checked", flags=("-fhipshot-check",)),
    Side("memory only", flags=("-fhipshot-check=memory",)),
    Side("switched off", flags=("-fhipshot-check", "-fno-hipshot-check")),
)
OPTIMISER = ("-I{root}/runtime-stubs", "{root}/runtime-stubs/plan/Optimiser.cpp")
GUARD = (
    "-I{root}/runtime-stubs",
    "{root}/runtime-stubs/code/Footprint.cpp",
    "{root}/runtime-stubs/code/TableGuard.cpp",
    "{root}/runtime-stubs/memory/Allocations.cpp",
)
LIBRARIES = ("-lhipblas", "-lhipfft", "-lhipsparse")
CUDA_RPATH = (
    f"-Xlinker=-rpath={os.environ.get('CUDA_PATH', '/usr/local/cuda')}/lib64",
)
CPU_DEVICE = "{root}/build/lib/hipshot/cpu-device/lib"
OPENCL = (
    "-idirafter{root}/build/lib/hipshot/toolchain/include",
    f"-Wl,{CPU_DEVICE}/libOpenCL.so,-rpath,{CPU_DEVICE}",
)

BENCHMARKS = (
    Benchmark(
        "launches", "launches.hip", (*VENDORS, UNBATCHED), cpu_args=("128", "11")
    ),
    Benchmark(
        "patterns",
        "launch-patterns.hip",
        (*VENDORS, UNBATCHED),
        rounds=3,
        families=("nvidia", "amd"),
    ),
    Benchmark(
        "host-calls", "host-calls.hip", VENDORS, rounds=3, families=("nvidia", "amd")
    ),
    Benchmark("host-random", "host-random.hip", (Side("g++", "g++"),), rounds=3),
    Benchmark(
        "scaling/crowd",
        "launch-crowd.hip",
        quotients=tuple(
            (f"{name}_crowded", f"{name}_alone")
            for name in ("null_stream", "stream", "round_trip")
        ),
    ),
    Benchmark(
        "scaling/long-run",
        "long-run.hip",
        cpu_args=("200000",),
        quotients=(("resident_kib_at_end", "resident_kib_at_tenth"),),
        rounds=1,
    ),
    Benchmark("guard", "guard.cpp", subject=Side(tool="g++", flags=GUARD), rounds=3),
    *(
        Benchmark(
            name,
            "tables.hip",
            (*VENDORS, ANNOTATED),
            subject=Side(flags=flags),
            cpu_args=("16384",),
            geomean=True,
            rounds=3,
        )
        for name, flags in (
            ("tables", ()),
            ("tables-in-structs", ("-DIN_STRUCTS",)),
            ("tables-in-lambdas", ("-DIN_LAMBDAS",)),
        )
    ),
    Benchmark(
        "restrict",
        "tiled-product.hip",
        (*VENDORS, Side("clang", "clang", families=("nvidia",))),
        cpu_args=("128",),
        rounds=3,
    ),
    Benchmark(
        "solver", "conjugate-gradient.hip", (*VENDORS, UNBATCHED), cpu_args=("32",)
    ),
    Benchmark(
        "primitives", "primitives.hip", VENDORS, rounds=3, families=("nvidia", "amd")
    ),
    Benchmark(
        "libraries",
        "libraries.hip",
        (
            replace(NVCC, flags=("-lcublas", "-lcufft", "-lcusparse", *CUDA_RPATH)),
            replace(ROCM, flags=LIBRARIES),
        ),
        subject=Side(flags=LIBRARIES),
        rounds=3,
        families=("nvidia", "amd"),
    ),
    Benchmark(
        "graphs",
        "graph-replay.hip",
        VENDORS,
        cpu_args=("5",),
        quotients=(
            ("dependent_long", "independent_long"),
            ("dependent_short", "independent_short"),
            ("dependent_tiny", "independent_tiny"),
        ),
        rounds=3,
    ),
    Benchmark(
        "graph-scaling",
        "graph-scaling.hip",
        quotients=tuple(
            (f"{shape}_3000", f"{shape}_300")
            for shape in ("joins", "gathers", "nesting")
        ),
        rounds=9,
    ),
    Benchmark(
        "optimiser",
        "optimiser-scaling.cpp",
        subject=Side(tool="g++", flags=OPTIMISER),
        quotients=tuple(
            (f"{shape}_100000", f"{shape}_10000")
            for shape in ("chain", "fills", "wide", "random")
        ),
        rounds=3,
    ),
    Benchmark(
        "opencl",
        "opencl-enqueue.hip",
        subject=Side(flags=OPENCL),
        quotients=tuple(
            (f"opencl_{figure}", f"hipshot_{figure}")
            for figure in ("host", "total", "round_trip")
        ),
        families=("cpu",),
    ),
    # The plain build is the subject, so that a ratio is what the checks cost.
    Benchmark(
        "check/time",
        "checked.hip",
        CHECKED,
        subject=Side("plain"),
        geomean=True,
        rounds=3,
        families=("cpu",),
    ),
    Benchmark(
        "check/memory",
        "checked.hip",
        CHECKED,
        subject=Side("plain"),
        args=("memory",),
        rounds=3,
        families=("cpu",),
    ),
    Benchmark(
        "rotation",
        "rotation-memory.hip",
        subject=Side("10000 blocks", args=("10000",)),
        baselines=(Side("2 blocks", args=("2",)),),
        rounds=1,
    ),
    Benchmark(
        "compile/speed",
        "compile-time.py",
        subject=Side(tool="script", args=("hipshot",)),
        baselines=(Side("nvcc", "script", args=("nvcc",), families=("nvidia",)),),
    ),
    Benchmark(
        "hiprtc",
        "runtime-compile.py",
        subject=Side(tool="script", args=("hiprtc",)),
        baselines=(Side("nvrtc", "script", args=("nvrtc",), families=("nvidia",)),),
    ),
    Benchmark(
        "compile/scaling",
        "compile-time.py",
        subject=Side(tool="script", args=("scaling",)),
        quotients=tuple(
            (f"{large}_{kind}", f"{small}_{kind}")
            for small, large in (
                ("kernels_100", "kernels_1000"),
                ("arguments_20", "arguments_200"),
            )
            for kind in ("wall", "cpu", "memory")
        ),
        rounds=3,
    ),
    Benchmark(
        "code-growth",
        "code-growth.py",
        subject=Side(tool="script"),
        quotients=tuple(
            (f"{shape}_large", f"{shape}_small")
            for shape in ("shuffles", "loops", "prints", "barriers", "cases")
        ),
        rounds=1,
        families=("cpu",),
    ),
)
