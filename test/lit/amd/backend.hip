// What the hip backend asks of libamdhip64, as the test double records it.
// RUN: hipshot -O2 -std=c++17 --offload-arch=gfx950,gfx950:xnack- %s -o %t
// RUN: %with_double %t 2>&1 | FileCheck %s
// RUN: %with_double %asan %t 2>&1 | FileCheck %s
// RUN: %with_double %tsan %t 2>&1 | FileCheck %s
// RUN: %with_double FAKE_AMD_FAULT=1 %t 2>&1 | FileCheck %s --check-prefix=FAULT
// Unoptimised code has more variables, each of which must be found.
// RUN: hipshot -O0 -std=c++17 --offload-arch=gfx950 %s -o %t
// RUN: %with_double %t 2>&1 | FileCheck %s --check-prefix=UNOPTIMISED
// UNOPTIMISED: launch layout
#include <hip/hip_runtime.h>

struct Mixed {
  char Tag;
  double Scale;
};

__device__ int Counter = 41;

extern "C" __global__ void layout(char Tag, Mixed Both, short Last) {
  printf("%d\n", Counter += Tag + Both.Scale + Last);
}

extern "C" __global__ void nothing() {}

extern "C" __global__ void allocate(void **Out) { *Out = malloc(8); }

extern "C" __global__ void lookUp(const int *Table, int *Out, int Count) {
  for (int I = 0; I < Count; ++I)
    Out[threadIdx.x + 64 * I] = Table[0] + I;
}

static void show(hipError_t Code) { puts(hipGetErrorName(Code)); }

static void properties() {
  hipDeviceProp_t P;
  hipGetDeviceProperties(&P, 1);
  printf("%s, %s, %d, %zu\n", P.name, P.gcnArchName, P.warpSize,
         P.sharedMemPerBlock);
  // CHECK: Test double 1, gfx950:sramecc+:xnack-, 64, 163840
}

// Each launch is one call with one buffer in the host's layout.
static void launches() {
  Mixed Both;
  memset(&Both, 0, sizeof Both);
  Both.Tag = 2, Both.Scale = 1;
  layout<<<dim3(2, 3), dim3(4, 5, 6), 160 << 10>>>(1, Both, 0x304);
  // CHECK-NEXT: fake[0]: load code object
  // CHECK-NEXT: fake[0]: launch layout grid 2x3x1 block 4x5x6 shared 163840 on stream 0
  // CHECK-SAME: [01000000000000000200000000000000000000000000f03f0403]
  nothing<<<1, 1>>>();
  // CHECK-NEXT: fake[0]: launch nothing {{.*}} []

  // AMD's limit of 2^32 threads in each dimension is reported, not hidden.
  nothing<<<1 << 22, 1024>>>();
  show(hipGetLastError());
  // CHECK-NEXT: hipModuleLaunchKernel failed in libamdhip64 with hipErrorInvalidConfiguration
  // CHECK-NEXT: hipErrorInvalidConfiguration
}

static void guard() {
  int *Table, *Out;
  hipMalloc(&Table, 1000);
  hipMalloc(&Out, 1000);
  lookUp<<<1, 64>>>(Table, Out, 2);
  lookUp<<<1, 64>>>(Out + 200, Out, 2);
  // CHECK:      fake[0]: launch lookUp{{[^ ]+}} grid
  // CHECK-NEXT: fake[0]: launch lookUp grid
}

static void symbols() {
  int Value = 0;
  hipMemcpyFromSymbol(&Value, Counter, sizeof Value);
  printf("Counter is %d\n", Value);
  // CHECK-NEXT: fake[0]: copy 4 on stream 0
  // CHECK:      Counter is 41
}

// Work goes to its stream's device, and the library's current device is left as
// the program chose it.
static void twoDevices() {
  hipStream_t Stream;
  hipEvent_t Event;
  hipSetDevice(1);
  hipStreamCreateWithPriority(&Stream, hipStreamNonBlocking, -7);
  hipEventCreateWithFlags(&Event, hipEventDisableTiming);
  hipDeviceEnablePeerAccess(0, 0);
  // CHECK-NEXT: fake[1]: create stream 1 flags 1 priority -1
  // CHECK-NEXT: fake[1]: create event 1 flags 2
  // CHECK-NEXT: fake[1]: enable peer 0
  hipSetDevice(0);
  nothing<<<1, 1, 0, Stream>>>();
  hipEventRecord(Event, Stream);
  hipStreamWaitEvent(nullptr, Event);
  hipEventSynchronize(Event);
  // CHECK-NEXT: fake[1]: load code object
  // CHECK-NEXT: fake[1]: launch nothing {{.*}} on stream 1
  // CHECK-NEXT: fake[1]: record event 1 on stream 1
  // CHECK-NEXT: fake[0]: wait for event 1 on stream 0
  // CHECK-NEXT: fake[0]: synchronize event 1
  hipStreamDestroy(Stream);
  // CHECK: destroy stream 1
}

static void memory() {
  char *Pinned, *Managed, Own[64];
  size_t Pitch;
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
  // CHECK-NEXT: fill 100 of size 2 on stream 0
  // CHECK-NEXT: fill 3x10 on stream 0
  // CHECK-NEXT: copy 4x10x1 on stream 0
  printf("copied %d %d\n", Pinned[92], Pinned[93]);
  // CHECK-NEXT: copied 7 0
  hipHostFree(Pinned);
  hipHostUnregister(Own);
  show(hipMallocPitch(&Managed, &Pitch, 1 << 20, 1 << 20));
  // CHECK: free pinned
  // CHECK: unregister
  // CHECK: hipErrorOutOfMemory
}

static void graphs() {
  hipStream_t Stream;
  hipGraph_t Graph;
  hipGraphExec_t Executable;
  int *Table, *Out, Count = 1;
  hipMalloc(&Table, 1000);
  hipMalloc(&Out, 1000);
  hipStreamCreate(&Stream);
  hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal);
  hipMemsetD32Async(Table, 5, 10, Stream);
  lookUp<<<1, 64, 0, Stream>>>(Table, Out, Count);
  hipMemcpyAsync(Table, Out, 8, hipMemcpyDefault, Stream);
  hipLaunchHostFunc(Stream, [](void *) { puts("called"); }, nullptr);
  hipStreamEndCapture(Stream, &Graph);
  hipGraphInstantiate(&Executable, Graph, nullptr, nullptr, 0);
  hipGraphLaunch(Executable, Stream);
  // CHECK:      add fill node after 0
  // CHECK-NEXT: add kernel node after 1
  // CHECK-NEXT: add copy node after 1
  // CHECK-NEXT: add host node after 1
  // CHECK-NEXT: instantiate graph
  // CHECK:      launch graph on stream 2
  // CHECK-NEXT: fill 10x1 of size 4
  // CHECK-NEXT: launch lookUp{{.*}}01000000]
  // CHECK-NEXT: copy 8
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
  // CHECK-NEXT: update kernel node
  // CHECK:      launch lookUp{{.*}}02000000]

  // Only a launch in a stream sets up the device heap.
  Kernel.func = reinterpret_cast<void *>(allocate);
  hipGraphExecKernelNodeSetParams(Executable, Nodes[1], &Kernel);
  hipGraphLaunch(Executable, Stream);
  hipGraphExecDestroy(Executable);
  // CHECK-NOT: update kernel node
  // CHECK:     destroy graph
  // CHECK-NOT: launch graph
  // CHECK:     launch allocate
}

// The library outlives the program's globals, as it does when linked.
static struct Global {
  ~Global() { hipDeviceSynchronize(); }
} Last;

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  properties();
  launches();
  guard();
  symbols();
  twoDevices();
  memory();
  graphs();
  show(hipDeviceSynchronize());
  // CHECK:      synchronize device
  // CHECK-NEXT: hipSuccess
  // FAULT:      hipDeviceSynchronize failed in libamdhip64 with hipErrorIllegalAddress; set AMD_LOG_LEVEL=1
  // FAULT:      {{^}}hipErrorIllegalAddress
  hipDeviceReset();
  // CHECK: fake[0]: unload code object
  // CHECK: fake[0]: reset
  // CHECK: fake[0]: shut down
  // CHECK-NOT: fake
}
