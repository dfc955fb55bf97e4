// What the cuda backend asks of libcuda, as the test double records it. With
// gathering off, no call depends on the clock.
// RUN: hipshot -O2 -std=c++17 --offload-arch=sm_90 %s -o %t
// RUN: %with_double HIPSHOT_BATCH=0 %t 2>&1 | FileCheck %s --implicit-check-not=gives
// RUN: %with_double HIPSHOT_BATCH=0 %asan %t 2>&1 | FileCheck %s
// RUN: %with_double HIPSHOT_BATCH=0 %tsan %t 2>&1 | FileCheck %s
#include "Inputs/show.h"

#include <thread>

struct Mixed {
  char Tag;
  double Scale;
};

__device__ int Counter = 41;

extern "C" __global__ void layout(char Tag, Mixed Both, short Last) {
  Counter += Tag + Both.Scale + Last;
}

extern "C" __global__ void nothing() {}

extern "C" __global__ void lookUp(const int *Table, int *Out, int Count) {
  for (int I = 0; I < Count; ++I)
    Out[threadIdx.x + 64 * I] = Table[0] + I;
}

extern "C" __global__ __launch_bounds__(128) void tile(int *Out) {
  __shared__ int Tile[256];
  Tile[threadIdx.x] = *Out;
  __syncthreads();
  *Out = Tile[threadIdx.x ^ 1];
}

static int *Table, *Out;

static void properties() {
  hipDeviceProp_t P;
  hipGetDeviceProperties(&P, 1);
  printf("%s, %d.%d, %d, %zu\n", P.name, P.major, P.minor, P.warpSize,
         P.sharedMemPerBlock);
  // No context is made until one is needed.
  // CHECK-NOT: retain
  // CHECK: Test double 1, 9.0, 32, 49152
}

// Each launch is one call with one buffer in the host's layout.
static void launches() {
  Mixed Both;
  memset(&Both, 0, sizeof Both);
  Both.Tag = 2, Both.Scale = 1;
  layout<<<dim3(2, 3), dim3(4, 5, 6), 100>>>(1, Both, 0x304);
  // CHECK-NEXT: retain the context of device 0
  // CHECK:      fake[0]: load cubin
  // CHECK:      fake[0]: launch layout grid 2x3x1 block 4x5x6 shared 100 stack 1024 alone on stream 0
  // CHECK-SAME: [01000000000000000200000000000000000000000000f03f0403]
  nothing<<<1, 1>>>();
  // CHECK-NEXT: fake[0]: launch nothing {{.*}} []
}

// The variant runs only when the table is apart from what the kernel writes.
static void variants() {
  hipMalloc(&Table, 1000);
  hipMalloc(&Out, 1000);
  lookUp<<<1, 64>>>(Table, Out, 2);
  lookUp<<<1, 64>>>(Out + 200, Out, 2);
  // CHECK:      fake[0]: launch lookUp{{[^ ]+}} grid
  // CHECK-NEXT: fake[0]: launch lookUp grid
}

static void attributes() {
  hipFuncAttributes Attributes;
  hipFuncGetAttributes(&Attributes, reinterpret_cast<const void *>(tile));
  printf("%d threads, %zu shared\n", Attributes.maxThreadsPerBlock,
         Attributes.sharedSizeBytes);
  // CHECK: 128 threads, 1024 shared
  int Blocks = 0;
  hipOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, tile, 128, 40 << 10);
  printf("%d blocks\n", Blocks);
  // CHECK: 5 blocks

  // As on AMD's GPUs, a launch gets more than 48 KiB without asking first. The
  // double would refuse it had the driver not been asked.
  tile<<<1, 128, 100 << 10>>>(Out);
  // CHECK: launch tile {{.*}} shared 102400
  tile<<<1, 128, 227 << 10>>>(Out);
  show(hipGetLastError());
  tile<<<1, 256>>>(Out);
  // CHECK-NOT: launch tile
  // CHECK:     hipErrorInvalidValue
  // CHECK-NEXT: tile was not launched
}

static void limits() {
  size_t Value = 0;
  hipDeviceSetLimit(hipLimitStackSize, 4096);
  hipDeviceSetLimit(hipLimitPrintfFifoSize, 2 << 20);
  hipDeviceSetLimit(hipLimitMallocHeapSize, 16 << 20);
  hipDeviceGetLimit(&Value, hipLimitMallocHeapSize);
  printf("heap %zu\n", Value);
  nothing<<<1, 1>>>();
  // CHECK: set limit 0 to 4096
  // CHECK: set limit 1 to 2097152
  // CHECK: set limit 2 to 16777216
  // CHECK: heap 16777216
  // CHECK: launch nothing {{.*}} stack 4096
}

static void symbols() {
  int Value = 0;
  hipMemcpyFromSymbol(&Value, Counter, sizeof Value);
  printf("Counter is %d\n", Value);
  // CHECK-NEXT: fake[0]: copy 4 on stream 0
  // CHECK:      Counter is 41
}

// Each call is made in the context of its stream's device, on any thread.
static void contexts() {
  hipStream_t Stream;
  hipEvent_t Event;
  hipSetDevice(1);
  hipStreamCreateWithPriority(&Stream, hipStreamNonBlocking, -7);
  hipEventCreateWithFlags(&Event, hipEventDisableTiming);
  hipDeviceEnablePeerAccess(0, 0);
  // CHECK: retain the context of device 1
  // CHECK: fake[1]: create stream 1 flags 1 priority -5
  // CHECK: fake[1]: create event [[EVENT:[0-9]+]] flags 2
  // CHECK: fake[1]: enable peer 0
  hipSetDevice(0);
  std::thread([&] {
    nothing<<<1, 1, 0, Stream>>>();
    hipEventRecord(Event, Stream);
    hipStreamWaitEvent(nullptr, Event);
    hipEventSynchronize(Event);
  }).join();
  // CHECK:      fake[1]: launch nothing {{.*}} stack 1024 alone on stream 1
  // CHECK-NEXT: fake[1]: record event [[EVENT]] on stream 1
  // CHECK-NEXT: fake[0]: wait for event [[EVENT]] on stream 0
  // CHECK-NEXT: synchronize event [[EVENT]]
  hipStreamDestroy(Stream);
  // CHECK: destroy stream 1
}

static void memory() {
  char *Pinned, *Managed, Own[64];
  hipHostMalloc(&Pinned, 100);
  hipMallocManaged(&Managed, 200);
  hipHostRegister(Own, sizeof Own, 0);
  hipMemPrefetchAsync(Managed, 200, hipCpuDeviceId);
  hipMemsetD16Async(Managed, 1, 100);
  hipMemset2DAsync(Managed, 20, 7, 3, 10);
  hipMemcpy2DAsync(Pinned, 10, Managed, 20, 4, 10, hipMemcpyDefault);
  // CHECK-NEXT: allocate pinned 100
  // CHECK-NEXT: allocate managed 200
  // CHECK-NEXT: register 64
  // CHECK-NEXT: prefetch 200 to -1
  // CHECK-NEXT: fill 100x1 of size 2 on stream 0
  // CHECK-NEXT: fill 3x10 of size 1 on stream 0
  // CHECK-NEXT: copy 4x10x1 on stream 0
  printf("copied %d %d\n", Pinned[92], Pinned[93]);
  // CHECK-NEXT: copied 7 0
  hipHostFree(Pinned);
  hipHostUnregister(Own);
  // CHECK: unregister
}

static void graphs() {
  hipStream_t Stream;
  hipGraph_t Graph;
  hipGraphExec_t Executable;
  int Count = 1;
  hipStreamCreate(&Stream);
  hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal);
  hipMemsetD32Async(Table, 5, 10, Stream);
  lookUp<<<1, 64, 0, Stream>>>(Table, Out, Count);
  hipMemcpyAsync(Table, Out, 8, hipMemcpyDefault, Stream);
  hipLaunchHostFunc(Stream, [](void *) { puts("called"); }, nullptr);
  hipStreamEndCapture(Stream, &Graph);
  hipGraphInstantiate(&Executable, Graph, nullptr, nullptr, 0);
  hipGraphLaunch(Executable, Stream);
  // CHECK:      instantiate graph [[GRAPH:[0-9]+]] of 4 nodes
  // CHECK-NEXT: node 0: fill{{$}}
  // CHECK-NEXT: node 1: kernel after 0
  // CHECK-NEXT: node 2: copy after 1
  // CHECK-NEXT: node 3: host after 2
  // CHECK:      run graph [[GRAPH]] of 4 nodes on stream 2
  // CHECK-NEXT: fill 10x1 of size 4
  // CHECK-NEXT: launch lookUp{{.*}}01000000]
  // CHECK-NEXT: copy 8x1x1
  // CHECK-NEXT: host call
  // CHECK-NEXT: called

  hipGraphNode_t Nodes[4];
  size_t NodeCount = 4;
  hipKernelNodeParams Kernel;
  void *Arguments[] = {&Table, &Out, &++Count};
  hipGraphGetNodes(Graph, Nodes, &NodeCount);
  hipGraphKernelNodeGetParams(Nodes[1], &Kernel);
  Kernel.kernelParams = Arguments;
  hipGraphExecKernelNodeSetParams(Executable, Nodes[1], &Kernel);
  hipGraphLaunch(Executable, Stream);
  hipGraphExecDestroy(Executable);
  hipGraphDestroy(Graph);
  // CHECK: update kernel node 1 of graph [[GRAPH]]
  // CHECK: launch lookUp{{.*}}02000000]
  // CHECK: destroy graph [[GRAPH]]
}

static void reset() {
  hipDeviceReset();
  nothing<<<1, 1>>>();
  show(hipDeviceSynchronize());
  // CHECK: unload cubin
  // CHECK: reset the context of device 0
  // CHECK: retain the context of device 0
  // CHECK: load cubin
  // CHECK: launch nothing {{.*}} stack 1024
  // CHECK: hipSuccess
}

int main() {
  unbuffer();
  properties();
  launches();
  variants();
  attributes();
  limits();
  symbols();
  contexts();
  memory();
  graphs();
  reset();
}
