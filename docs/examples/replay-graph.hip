// Captures two independent pipelines from one stream, and replays them.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void add(int *values, int amount) { values[threadIdx.x] += amount; }

int main() {
  constexpr int Count = 64;
  int *left, *right;
  hipMalloc(&left, Count * sizeof(int));
  hipMalloc(&right, Count * sizeof(int));
  hipStream_t stream;
  hipStreamCreate(&stream);

  hipGraph_t graph;
  hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal);
  for (int *values : {left, right}) {
    // The second fill covers the first, which never runs.
    hipMemsetAsync(values, 0xFF, Count * sizeof(int), stream);
    hipMemsetAsync(values, 0, Count * sizeof(int), stream);
    add<<<1, Count, 0, stream>>>(values, 20);
    add<<<1, Count, 0, stream>>>(values, 22);
  }
  hipStreamEndCapture(stream, &graph);

  hipGraphExec_t exec;
  hipGraphInstantiateWithFlags(&exec, graph, 0);
  hipGraphLaunch(exec, stream);

  int result = 0;
  hipMemcpy(&result, right, sizeof result, hipMemcpyDeviceToHost);
  std::printf("result: %d\n", result);
  return hipGetLastError() != hipSuccess || result != 42;
}
