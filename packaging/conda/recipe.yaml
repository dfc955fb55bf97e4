# Build with: rattler-build build --recipe packaging/conda --channel conda-forge
context:
  llvm: "22.1.*"

package:
  name: hipshot
  version: "0.1.0"

source:
  path: ../..

build:
  number: 0
  skip: target_platform != "linux-64"
  script:
    # PoCL's Clang 19 reads the .cfg files beside its linker, and fails on those
    # of Clang 22. So it gets a view of the prefix with a bin folder of its own.
    - mkdir -p "$PREFIX/libexec/hipshot/bin"
    - ln -s ../../lib ../../share "$PREFIX/libexec/hipshot"
    - >-
      ln -s ../../../bin/llvm-spirv-19 ../../../bin/x86_64-conda-linux-gnu-ld
      "$PREFIX/libexec/hipshot/bin"
    - env/rocm-libraries.sh _rocm
    - >-
      cmake -B _build -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX"
      -DCMAKE_C_COMPILER="$BUILD_PREFIX/bin/clang"
      -DCMAKE_CXX_COMPILER="$BUILD_PREFIX/bin/clang++" -DCMAKE_LINKER_TYPE=LLD
      -DHIPSHOT_CPU_DEVICE_ROOT="$PREFIX/libexec/hipshot" -DHIPSHOT_BUILD_TESTS=OFF
      -DHIPSHOT_ROCM_LIBRARIES_ROOT="$PWD/_rocm"
    - cmake --build _build --target install

requirements:
  build:
    - clangxx ${{ llvm }}
    - lld ${{ llvm }}
    - cmake >=3.29
    - ninja
  host:
    - clangdev ${{ llvm }}
    - llvmdev ${{ llvm }}
    - libxml2-devel
    - opencl-headers
    - spirv-tools 2024.*        # the one that PoCL's llvm-spirv-19 needs
    - zlib
  run:
    - clangxx ${{ llvm }}
    - clang-tools ${{ llvm }}   # clang-offload-bundler, for plain Clang
    - lld ${{ llvm }}
    - llvm-tools ${{ llvm }}    # llvm-link, for -fgpu-rdc
    - llvm-openmp
    - spirv-tools
    - rocm-device-libs >=6.4
    - cuda-nvcc-tools >=12.9    # ptxas
    - cuda-nvvm-tools >=12.9    # libdevice
    - pocl-cpu 7.1.*
    - llvm-spirv-19
    - ld_impl_linux-64

tests:
  - script:
      - hipshot --offload-arch=spirv64,gfx950,sm_90 $PREFIX/share/doc/hipshot/examples/sample-table.hip -o example
      - ./example

about:
  summary: A HIP toolchain on stock Clang, for SPIR-V, AMD and NVIDIA devices
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE
