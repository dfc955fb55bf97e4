// Math that a back end cannot compile is an error, and never a crash.
// RUN: not hipshot -O0 --genco --offload-arch=sm_90 %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,PRECISE --implicit-check-not=error:
// RUN: not hipshot -O3 -ffast-math --genco --offload-arch=sm_90 %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: not hipshot -O3 --genco --offload-arch=gfx950 %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

// On NVIDIA an instruction only approximates it.
// PRECISE: :[[#@LINE+1]]:{{.*}}error: {{.*}}__builtin_elementwise_sin; call sin
__global__ void sine(float *V) { *V = __builtin_elementwise_sin(*V); }

// CHECK: :[[#@LINE+1]]:{{.*}}error: {{.*}}__builtin_elementwise_exp2; call exp2
__global__ void wide(double *V) { *V = __builtin_elementwise_exp2(*V); }

// An instruction computes it.
__global__ void narrow(float *V) { *V = __builtin_elementwise_exp2(*V); }
