"""Times a compile at run time, from source to a loadable image, in ms.

usage: runtime-compile.py hiprtc|nvrtc ARCHITECTURE

The first compile starts the compiler with an empty cache. Each other source is
compiled while it is new, and then again. NVRTC has a cache only where NVIDIA's
driver is installed.
"""

import ctypes
import os
import sys
import tempfile
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[3] / "build"

SOURCES = {
    "saxpy": """
extern "C" __global__ void kernel(float a, const float *x, float *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}""",
    "tiles": """
extern "C" __global__ void kernel(float *c, const float *a, const float *b, int n) {
  __shared__ float left[32][32], right[32][32];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * 32 + y, column = blockIdx.x * 32 + x;
  float sum = 0;
  for (int tile = 0; tile < n; tile += 32) {
    left[y][x] = a[row * n + tile + x];
    right[y][x] = b[(tile + y) * n + column];
    __syncthreads();
    for (int k = 0; k < 32; ++k) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = tanhf(sum) + erf(double(sum));
}""",
}


class Compiler:
    def __init__(self, name: str) -> None:
        cuda = os.environ.get("CUDA_PATH", "/usr/local/cuda")
        path, self.prefix, self.image = {
            "hiprtc": (f"{BUILD}/lib/libhiprtc.so", "hipshot_hiprtc", "Code"),
            "nvrtc": (f"{cuda}/lib64/libnvrtc.so", "nvrtc", "CUBIN"),
        }[name]
        self.library = ctypes.CDLL(path)

    def call(self, function: str, *arguments: object) -> None:
        if code := self.library[self.prefix + function](*arguments):
            sys.exit(f"{function} gave {code}")

    def compile(self, source: str, arch: str) -> bytes:
        program, size = ctypes.c_void_p(), ctypes.c_size_t()
        handle = ctypes.byref(program)
        self.call("CreateProgram", handle, source.encode(), b"a.cu", 0, None, None)
        options = (ctypes.c_char_p * 1)(f"--gpu-architecture={arch}".encode())
        self.call("CompileProgram", program, 1, options)
        self.call(f"Get{self.image}Size", program, ctypes.byref(size))
        image = ctypes.create_string_buffer(size.value)
        self.call(f"Get{self.image}", program, image)
        self.call("DestroyProgram", handle)
        return image.raw


def main() -> None:
    name, arch = sys.argv[1:]
    with tempfile.TemporaryDirectory() as cache:
        os.environ["HIPSHOT_RTC_CACHE_DIR"] = os.environ["CUDA_CACHE_PATH"] = cache
        compiler = Compiler(name)
        jobs = {"first": "__global__ void kernel() {}"}
        for label, source in SOURCES.items():
            jobs |= {f"{label}_cold": source, f"{label}_cached": source}
        for label, source in jobs.items():
            start = time.perf_counter()
            image = compiler.compile(source, arch)
            print(f"{label} {(time.perf_counter() - start) * 1e3:.2f}")
            if b"kernel" not in image:
                sys.exit(f"{label} has no kernel")


if __name__ == "__main__":
    main()
