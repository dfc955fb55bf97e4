// Replays graphs that were captured from one stream, and so are chains.
//
// Usage: graph-replay [samples]
// Prints "name us" for one launch of a graph and a wait.
//   independent_*  8 pipelines of 8 one-block kernels, each on its own buffer
//   dependent_*    the same kernels, all on one buffer
//   dead_fills     8 fills of 16 MiB, of which only the last is ever read
//   updated        dependent_tiny, with one node's argument set before each
#include "measure.h"

#include <deque>

constexpr int Block = 64, Pipelines = 8, Stages = 8;

__host__ __device__ inline unsigned stirred(unsigned value, int rounds) {
  for (int n = 0; n < rounds; ++n)
    value = (value ^ value >> 15) * 0x2C1B3C6Du + 1;
  return value;
}

__global__ void stir(unsigned *values, int rounds) {
  values[threadIdx.x] = stirred(values[threadIdx.x], rounds);
}

namespace {

int samples = 201;
hipStream_t stream;

template <class Work> hipGraph_t capture(Work work) {
  hipGraph_t graph;
  HIP_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  work();
  HIP_OK(hipStreamEndCapture(stream, &graph));
  return graph;
}

/// Calls before(exec) ahead of each launch, and returns how many there were.
template <class Before>
int timeReplays(const std::string &name, hipGraph_t graph, Before before) {
  hipGraphExec_t exec;
  int launches = 0;
  HIP_OK(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  reportMedian(name, samples, [&] {
    before(exec);
    HIP_OK(hipGraphLaunch(exec, stream));
    HIP_OK(hipStreamSynchronize(stream));
    ++launches;
  });
  HIP_OK(hipGraphExecDestroy(exec));
  HIP_OK(hipGraphDestroy(graph));
  return launches;
}

void runPipelines(const std::string &name, int bufferCount, int rounds) {
  std::deque<DeviceArray<unsigned>> buffers;
  for (int n = 0; n < bufferCount; ++n)
    buffers.emplace_back(Values(Block, 7));
  hipGraph_t graph = capture([&] {
    for (int n = 0; n < Pipelines * Stages; ++n)
      stir<<<1, Block, 0, stream>>>(buffers[n % bufferCount].get(), rounds);
  });
  const int launches = timeReplays(name, graph, [](hipGraphExec_t) {});
  const Values want(Block, stirred(7, launches * rounds *
                                          (Pipelines * Stages / bufferCount)));
  for (const DeviceArray<unsigned> &buffer : buffers)
    expectEqual(name, buffer.read(), want);
}

void runDeadFills() {
  DeviceArray<unsigned> buffer(size_t{1} << 22);
  hipGraph_t graph = capture([&] {
    for (int value = 1; value <= 8; ++value)
      HIP_OK(hipMemsetAsync(buffer.get(), value, buffer.bytes(), stream));
    stir<<<1, Block, 0, stream>>>(buffer.get(), 1);
  });
  timeReplays("dead_fills", graph, [](hipGraphExec_t) {});
  Values want(size_t{1} << 22, 0x08080808);
  std::fill_n(want.begin(), Block, stirred(0x08080808, 1));
  expectEqual("dead_fills", buffer.read(), want);
}

void runUpdates() {
  DeviceArray<unsigned> buffer(Values(Block, 7));
  unsigned *values = buffer.get();
  int rounds = 1, total = 0;
  void *args[] = {&values, &rounds};
  hipKernelNodeParams params{};
  params.func = reinterpret_cast<void *>(&stir);
  params.gridDim = dim3(1);
  params.blockDim = dim3(Block);
  params.kernelParams = args;

  hipGraph_t graph;
  hipGraphNode_t last = nullptr;
  HIP_OK(hipGraphCreate(&graph, 0));
  for (int n = 0; n < Pipelines * Stages; ++n) {
    const hipGraphNode_t previous = last;
    HIP_OK(hipGraphAddKernelNode(&last, graph, n ? &previous : nullptr, n != 0,
                                 &params));
  }
  timeReplays("updated", graph, [&](hipGraphExec_t exec) {
    rounds = rounds % 3 + 1;
    total += Pipelines * Stages - 1 + rounds;
    HIP_OK(hipGraphExecKernelNodeSetParams(exec, last, &params));
  });
  expectEqual("updated", buffer.read(), Values(Block, stirred(7, total)));
}

} // namespace

int main(int argc, char **argv) {
  if (argc > 1)
    samples = std::clamp(std::atoi(argv[1]), 1, 1001);
  HIP_OK(hipStreamCreate(&stream));
  for (auto [length, rounds] :
       {std::pair{"tiny", 1}, {"short", 300}, {"long", 3000}}) {
    runPipelines(std::string("independent_") + length, Pipelines, rounds);
    runPipelines(std::string("dependent_") + length, 1, rounds);
  }
  runDeadFills();
  runUpdates();
  HIP_OK(hipStreamDestroy(stream));
  return finish();
}
