// Which launches may begin while the one before runs, in a stream and a graph.
// RUN: hipshot -O2 --offload-arch=sm_90 %s -o %t
// RUN: %with_double %t | FileCheck %s --implicit-check-not=gives
// RUN: %with_double HIPSHOT_BATCH=0 %t | FileCheck %s --check-prefix=OFF --implicit-check-not=chained
// OFF: run graph
#include <hip/hip_runtime.h>

extern "C" __global__ void bump(int *Out) { ++Out[threadIdx.x]; }

extern "C" __global__ void cached(const int *In, int *Out) {
  Out[threadIdx.x] = __ldg(In + threadIdx.x);
}

extern "C" __global__ void report(int *In) { printf("%d\n", *In); }

static void work(hipStream_t Stream, int *A, int *B) {
  hipMemsetAsync(A, 0, 4, Stream);
  bump<<<1, 32, 0, Stream>>>(A);
  bump<<<1, 32, 0, Stream>>>(A);
  // Its load could pass the write to A.
  cached<<<1, 32, 0, Stream>>>(A, B);
  // The one before writes only B.
  cached<<<1, 32, 0, Stream>>>(A, B);
  report<<<1, 1, 0, Stream>>>(B);
  // Nothing is chained to a kernel that prints.
  bump<<<1, 32, 0, Stream>>>(B);
}

int main() {
  int *A, *B;
  hipStream_t Stream;
  hipMalloc(&A, 1000);
  hipMalloc(&B, 1000);
  hipStreamCreate(&Stream);
  work(Stream, A, B);
  hipStreamSynchronize(Stream);
  // CHECK:      fill
  // CHECK-NEXT: launch bump {{.*}} alone
  // CHECK-NEXT: launch bump {{.*}} chained
  // CHECK-NEXT: launch cached{{.*}} alone
  // CHECK-NEXT: launch cached{{.*}} chained
  // CHECK-NEXT: launch report
  // CHECK-NEXT: launch bump {{.*}} alone

  hipGraph_t Graph;
  hipGraphExec_t Executable;
  hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal);
  work(Stream, A, B);
  hipStreamEndCapture(Stream, &Graph);
  hipGraphInstantiate(&Executable, Graph, nullptr, nullptr, 0);
  hipGraphLaunch(Executable, Stream);
  // CHECK:      instantiate graph {{.*}} of 7 nodes
  // CHECK-NEXT: node 0: fill
  // CHECK-NEXT: node 1: kernel after 0
  // CHECK-NEXT: node 2: kernel chained after 1
  // CHECK-NEXT: node 3: kernel after 2
  // CHECK-NEXT: node 4: kernel chained after 3
  // CHECK-NEXT: node 5: kernel
  // CHECK-NEXT: node 6: kernel after 5
}
