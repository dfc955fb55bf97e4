// A library that is linked to libamdhip64 reaches it from inside a Hipshot
// program, and shares the program's device, memory, streams and events.
// RUN: rm -rf %t && mkdir -p %t/double %t/packaged
// RUN: hipshot -O1 --offload-arch=gfx950,spirv64 -c %s -o %t/main.o
// DEFINE: %{vendor} = %system gcc -shared -fPIC %S/Inputs/vendor-library.c -lamdhip64
// DEFINE: %{double} = %build/test/amd/fake-rocm/lib
// RUN: %{vendor} -L %{double} -Wl,-rpath,%{double} -o %t/double/libvendor.so
// RUN: %{vendor} -L %toolchain/lib -Wl,-rpath,%toolchain/lib -o %t/packaged/libvendor.so
// RUN: hipshot %t/main.o -L %t/double -lvendor -o %t/shared
// RUN: hipshot %t/main.o -L %t/double -lvendor -o %t/static -static-hipshot -rdynamic

// RUN: env LD_LIBRARY_PATH=%t/double %t/shared | FileCheck %s
// RUN: env LD_LIBRARY_PATH=%t/double %t/static | FileCheck %s

// The double, like HIP 7, does not survive a stale stream that reaches it.
// RUN: not --crash env LD_LIBRARY_PATH=%t/double %t/shared stale 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STALE
// STALE: followed a stale stream

// The real library finds no GPU, while Hipshot has the CPU.
// RUN: %with_packaged LD_LIBRARY_PATH=%t/packaged %t/shared \
// RUN:   | FileCheck %s --check-prefix=PACKAGED
// RUN: %with_packaged LD_LIBRARY_PATH=%t/packaged %t/static \
// RUN:   | FileCheck %s --check-prefix=PACKAGED
#include <hip/hip_runtime.h>

extern "C" {
int vendorDeviceCount();
int vendorDevice();
int vendorLastError();
hipStream_t vendorStream();
int vendorFlags(hipStream_t Stream);
void vendorWork(void *Memory, hipStream_t Stream, hipEvent_t Done);
}

extern "C" __global__ void nothing() {}

int main(int ArgumentCount, char **) {
  int Count = 0;
  hipGetDeviceCount(&Count);
  printf("ours %d, theirs %d\n", Count, vendorDeviceCount());
  // CHECK: ours 2, theirs 2
  // PACKAGED: ours 1, theirs 0
  if (vendorDeviceCount() == 0)
    return 0;

  char *Memory, Byte = 0;
  hipSetDevice(1);
  hipMalloc(&Memory, size_t(1) << 40);
  printf("their device %d, their error %d\n", vendorDevice(),
         vendorLastError());
  // CHECK: their device 1, their error 0

  hipStream_t Stream;
  hipEvent_t Done;
  hipMalloc(&Memory, 1);
  hipStreamCreate(&Stream);
  hipEventCreate(&Done);
  vendorWork(Memory, Stream, Done);
  hipEventSynchronize(Done);
  hipMemcpy(&Byte, Memory, 1, hipMemcpyDeviceToHost);
  printf("they wrote %d\n", Byte);
  // CHECK:      fill 1 of size 1 on stream 1
  // CHECK-NEXT: record event 1 on stream 1
  // CHECK-NEXT: synchronize event 1
  // CHECK:      they wrote 9

  nothing<<<1, 1, 0, vendorStream()>>>();
  // CHECK: launch nothing {{.*}} on stream 2

  hipStreamDestroy(Stream);
  if (ArgumentCount > 1)
    return vendorFlags(Stream);
  nothing<<<1, 1, 0, Stream>>>();
  printf("stale: %s", hipGetErrorName(hipGetLastError()));
  printf(" %s\n", hipGetErrorName(hipStreamSynchronize(Stream)));
  // CHECK: stale: hipErrorInvalidHandle hipErrorContextIsDestroyed
}
