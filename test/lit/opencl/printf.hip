// RUN: %compile -O3 %s -o %t
// RUN: %on_pocl %t 2>&1 | FileCheck --match-full-lines --strict-whitespace %s
// RUN: %on_pocl %asan %t 2>&1 | FileCheck --match-full-lines --strict-whitespace %s
// RUN: %on_intel %t 2>&1 | FileCheck --match-full-lines --strict-whitespace %s
#include "check.h"

__global__ void show(const char *format, int number) {
  __shared__ char shared[3];
  char local[] = {'l', char('0' + number), 0};
  shared[0] = 's', shared[1] = char('0' + number), shared[2] = 0;
  printf("plain\n");
  printf("%d %hhd %lld %zu %#x %c 100%%\n", -number, 511, -(1LL << 40),
         sizeof(long), 255u, 'c');
  printf("%.2f %e %g [%*d] [%-*.*s]\n", 1.5f, 1e100, 0.25, 4, number, 5, 2,
         "abc");
  float one = number / 7;
  printf("%a %a %a %a %f\n", -0x1.8p-140f * one, 0x1.fffffep127f * one,
         0.1f * one, -0.0f * one, -1 / (one - 1));
  printf("%s %s %s %p\n", local, shared, format + 6, (void *)16);
  printf("%s", "a text that is longer than thirty-two characters");
  printf("%s", "");
  printf("\n");
  printf(format, local, number);
}
//      CHECK:plain
// CHECK-NEXT:-7 -1 -1099511627776 8 0xff c 100%
// CHECK-NEXT:1.50 1.000000e+100 0.25 [   7] [ab   ]
// CHECK-NEXT:-0x1.8p-140 0x1.fffffep+127 0x1.99999ap-4 -0x0p+0 -inf
// CHECK-NEXT:l7 s7 ! 0x10
// CHECK-NEXT:a text that is longer than thirty-two characters
// CHECK-NEXT:l7 7 !!after

// More than the buffer holds, in pieces that each fit.
// CHECK-COUNT-600:line {{[0-9]+}}
// CHECK-NEXT:wrapped
// CHECK:hipshot: {{.*}}device printf calls found the buffer full{{.*}}
__global__ void lines() { printf("line %u\n", threadIdx.x); }

int main() {
  HIP_OK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 4096));
  DeviceArray<char> format({'%', 's', ' ', '%', 'd', ' ', '!', 0});
  show<<<1, 1>>>(format.get(), 7);
  HIP_OK(hipDeviceSynchronize());
  std::puts("!after");
  for (int round = 0; round < 20; ++round) {
    lines<<<1, 30>>>();
    HIP_OK(hipStreamSynchronize(nullptr));
  }
  std::puts("wrapped");
  lines<<<10, 30>>>();
}
