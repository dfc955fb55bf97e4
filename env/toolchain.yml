# Everything needed to build the project and to compile HIP with it.
channels: [conda-forge]
dependencies:
  - clangxx=22.1
  - clangdev=22.1
  - llvmdev=22.1          # FileCheck, not and split-file are in libexec/llvm
  - lld=22.1
  - compiler-rt=22.1
  - llvm-openmp
  - libstdcxx-devel_linux-64=13   # programs then also run on stock Ubuntu 24.04
  - libgcc-devel_linux-64=13
  - cmake
  - ninja
  - ccache
  - lit
  - gtest
  - benchmark
  - zlib
  - libxml2-devel
  - opencl-headers
  - spirv-tools
  - rocm-device-libs=6.4  # has gfx950
  - hip-runtime-amd=6.3   # libamdhip64 without headers; predates gfx950
  - cuda-nvvm-tools=12.9  # libdevice
  - cuda-nvcc-tools=12.9  # ptxas
  - clang-tools=22.1      # clang-format, clang-tidy, clangd
  - shellcheck
  - ruff
  - mypy
