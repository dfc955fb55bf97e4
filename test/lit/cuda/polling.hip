// Which waits poll a word of host memory in place of the driver's wait.
// RUN: hipshot -O2 --offload-arch=sm_90 %s -o %t
// RUN: %with_double %t | FileCheck %s
// RUN: %with_double %tsan %t | FileCheck %s

// RUN: %with_double HIPSHOT_QUICK_WAITS=0 %t | FileCheck %s --check-prefix=NEVER
// RUN: %with_double HIPSHOT_BATCH=0 %t | FileCheck %s --check-prefix=NEVER
// NEVER-NOT: write 64 bits
// NEVER: hipErrorIllegalAddress
#include "Inputs/show.h"

extern "C" __global__ void step() {}
extern "C" __global__ void report() { printf("report\n"); }

/// The next lone launch on the result is followed by a write.
static hipStream_t habituate(hipStream_t Stream, const char *Title) {
  hipStreamSynchronize(Stream);
  for (int Trip = 0; Trip != 16; ++Trip) {
    step<<<1, 1, 0, Stream>>>();
    hipStreamSynchronize(Stream);
  }
  puts(Title);
  return Stream;
}

static hipStream_t fresh(const char *Title) {
  hipStream_t Stream;
  hipStreamCreate(&Stream);
  return habituate(Stream, Title);
}

int main() {
  hipStream_t Stream = fresh("polled");
  step<<<1, 1, 0, Stream>>>();
  show(hipStreamSynchronize(Stream));
  show(hipStreamQuery(Stream));
  // CHECK-NOT:  write 64 bits
  // CHECK:      {{^}}polled
  // CHECK-NEXT: launch step
  // CHECK-NEXT: write 64 bits, {{.*}} on stream 1
  // CHECK-NEXT: hipSuccess
  // CHECK-NEXT: synchronize stream 1
  // CHECK-NEXT: hipSuccess

  habituate(nullptr, "the null stream waits for a blocking one");
  step<<<1, 1>>>();
  step<<<1, 1, 0, Stream>>>();
  show(hipStreamSynchronize(nullptr));
  // CHECK:      the null stream waits for a blocking one
  // CHECK:      write 64 bits, {{.*}} on stream 0
  // CHECK-NEXT: launch step
  // CHECK-NEXT: synchronize stream 0

  Stream = fresh("prints");
  report<<<1, 1, 0, Stream>>>();
  show(hipStreamSynchronize(Stream));
  // CHECK:      {{^}}prints
  // CHECK-NEXT: launch report
  // CHECK-NEXT: synchronize stream 2

  Stream = fresh("the word never comes");
  setenv("FAKE_CUDA_LOSE_WRITES", "1", 1);
  setenv("FAKE_CUDA_FAIL", "cuStreamSynchronize:700", 1);
  step<<<1, 1, 0, Stream>>>();
  show(hipStreamSynchronize(Stream));
  // CHECK:      the word never comes
  // CHECK:      write 64 bits
  // CHECK-NEXT: cuStreamSynchronize gives 700
  // CHECK:      {{^}}hipErrorIllegalAddress

  unsetenv("FAKE_CUDA_LOSE_WRITES");
  unsetenv("FAKE_CUDA_FAIL");
  hipDeviceReset();
  Stream = fresh("a fault after the write");
  step<<<1, 1, 0, Stream>>>();
  setenv("FAKE_CUDA_FAIL", "cuMemGetInfo:700", 1);
  hipMemGetInfo(nullptr, nullptr);
  show(hipStreamSynchronize(Stream));
  // CHECK: unregister
  // CHECK: a fault after the write
  // CHECK: write 64 bits
  // CHECK: {{^}}hipErrorIllegalAddress
}
