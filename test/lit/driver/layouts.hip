// RUN: touch %t.o
// RUN: not hipshot -c %s -o %t.o --offload-arch=sm_90 2>&1 | FileCheck %s
// RUN: test ! -e %t.o
#include <hip/hip_runtime.h>

struct Shifting {
#ifdef __HIP_DEVICE_COMPILE__
  double first;
#else
  float first;
#endif
  int second;
};

// CHECK: layouts.hip:[[@LINE+1]]:{{[0-9]+}}: error: host and device lay out the arguments of kernel 'receive(Shifting)' differently
__global__ void receive(Shifting) {}
