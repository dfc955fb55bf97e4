// A cooperative launch is neither held nor chained, in a stream or a graph.
// RUN: hipshot -O2 --offload-arch=sm_90 %s -o %t
// RUN: %with_double %t | FileCheck %s --implicit-check-not=gives
#include <hip/hip_runtime.h>

extern "C" __global__ void bump(int *Out) { ++Out[threadIdx.x]; }

static void work(hipStream_t Stream, int *Data) {
  void *Arguments[] = {&Data};
  bump<<<1, 32, 0, Stream>>>(Data);
  hipLaunchCooperativeKernel(bump, 2, 32, Arguments, 0, Stream);
  bump<<<3, 32, 0, Stream>>>(Data);
}

int main() {
  int *Data;
  hipStream_t Streams[2];
  for (int Device : {1, 0}) {
    hipSetDevice(Device);
    hipStreamCreate(&Streams[Device]);
  }
  hipMalloc(&Data, 1000);
  work(Streams[0], Data);
  // CHECK:      launch bump grid 1x
  // CHECK-NEXT: the next launch is cooperative
  // CHECK-NEXT: launch bump grid 2x{{.*}} alone
  // CHECK-NEXT: launch bump grid 3x{{.*}} alone

  hipGraph_t Graph;
  hipGraphExec_t Executable;
  hipStreamBeginCapture(Streams[0], hipStreamCaptureModeGlobal);
  work(Streams[0], Data);
  hipStreamEndCapture(Streams[0], &Graph);
  hipGraphInstantiate(&Executable, Graph, nullptr, nullptr, 0);
  hipGraphLaunch(Executable, Streams[0]);
  // CHECK:      launch bump grid 1x
  // CHECK-NEXT: the next launch is cooperative
  // CHECK-NEXT: launch bump grid 2x{{.*}} alone
  // CHECK-NEXT: launch bump grid 3x{{.*}} alone

  void *Arguments[] = {&Data};
  hipLaunchParams Each[] = {{(void *)bump, 4, 1, Arguments, 0, Streams[0]},
                            {(void *)bump, 5, 1, Arguments, 0, Streams[1]}};
  hipExtLaunchMultiKernelMultiDevice(Each, 2,
                                     hipCooperativeLaunchMultiDeviceNoPostSync);
  hipDeviceSynchronize();
  // CHECK:     fake[1]: wait for event
  // CHECK:     fake[0]: wait for event
  // CHECK-DAG: fake[0]: launch bump grid 4x
  // CHECK-DAG: fake[1]: launch bump grid 5x
}
