// Arguments that no block can carry are errors at the parameter.
// RUN: hipshot -fsyntax-only --offload-host-only -Xclang -verify %s

struct AtLimit {
  char Bytes[32752];
};
// RUN: not hipshot -fsyntax-only --offload-device-only --offload-arch=sm_61 %s 2>&1 | FileCheck %s
// CHECK: 'fits' take 32752 bytes up to here, past the limit of 4096; {{.*}}, or build for sm_70 or later
// RUN: mkdir -p %t/bin && ln -sfn %toolchain/nvvm %t/nvvm
// RUN: printf '#!/bin/sh\necho release 12.0, V12.0.140' > %t/bin/ptxas && chmod +x %t/bin/ptxas
// RUN: not hipshot -fsyntax-only --offload-device-only --offload-arch=sm_90 --cuda-path=%t %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OLD
// OLD: 'fits' {{.*}} past the limit of 4096; {{.*}}, or use CUDA 12.1 or later
__global__ void fits(AtLimit, int *, int) {}

// expected-error@+1 {{the arguments of kernel 'oneOver' take 32765 bytes up to here, past the limit of 32764}}
__global__ void oneOver(AtLimit, int *, int, char) {}

struct Huge {
  int *Pointers[1L << 32];
};
// expected-error@+1 {{take 34359738368 bytes}}
__global__ void huge(Huge) {}

// expected-error@+1 {{'X' of kernel 'bare' is a long double}}
__global__ void bare(long double X) {}

struct Samples {
  int Count;
  long double Values[2];
};
// expected-error@+1 {{'S.Values[0]' of kernel 'generic<Samples>' is a long double}}
template <class T> __global__ void generic(T S) {}
template __global__ void generic(Samples);
template __global__ void generic(double);

// Only the pointer travels.
__global__ void pointer(long double *) {}
