// Seeded random chains of kernels, fills and copies give the same memory when
// replayed, optimised and updated as a model on the host does.
// LEVELS: 3
#include "graphs.h"

#include <algorithm>
#include <deque>
#include <random>

constexpr int Buffers = 6, Size = 64, Length = 24;

__host__ __device__ inline unsigned mixed(unsigned to, unsigned from) {
  return to * 3 + from + 1;
}

__global__ void mix(unsigned *to, const unsigned *from) {
  to[threadIdx.x] = mixed(to[threadIdx.x], from[threadIdx.x]);
}

// It writes only part of its buffer, and reads none of it.
__global__ void stamp(unsigned *to, unsigned value) {
  to[value % Size] = value;
}

std::mt19937 generator(2026);

struct Step {
  enum { Mix, Stamp, Fill, Copy, Kinds } kind;
  unsigned to, from, value, begin, count;

  void vary() {
    to = generator() % Buffers;
    from = (to + (kind == Copy) + generator() % (Buffers - 1)) % Buffers;
    value = generator();
    begin = generator() % 4 ? 0 : Size / 2;
    count = generator() % 4 ? Size - begin : Size / 2;
  }

  void enqueue(unsigned *target, unsigned *source, hipStream_t stream) const {
    if (kind == Mix)
      mix<<<1, Size, 0, stream>>>(target, source);
    else if (kind == Stamp)
      stamp<<<1, 1, 0, stream>>>(target, value);
    else if (kind == Fill)
      HIP_OK(hipMemsetD32Async(target + begin, value, count, stream));
    else
      HIP_OK(hipMemcpyAsync(target + begin, source, 4 * count,
                            hipMemcpyDeviceToDevice, stream));
  }

  void model(Values &target, const Values &source) const {
    if (kind == Mix)
      std::transform(target.begin(), target.end(), source.begin(),
                     target.begin(), mixed);
    else if (kind == Stamp)
      target[value % Size] = value;
    else if (kind == Fill)
      std::fill_n(&target[begin], count, value);
    else
      std::copy_n(source.begin(), count, &target[begin]);
  }
};

int main() {
  hipStream_t stream;
  HIP_OK(hipStreamCreate(&stream));
  std::vector<Values> want;
  std::deque<DeviceArray<unsigned>> buffers;
  for (int n = 0; n < Buffers; ++n)
    buffers.emplace_back(want.emplace_back(sampleValues(Size, n)));

  for (int trial = 0; trial < 30 && failures == 0; ++trial) {
    std::vector<Step> steps(Length);
    for (Step &step : steps) {
      step.kind = decltype(step.kind)(generator() % Step::Kinds);
      step.vary();
    }
    hipGraphExec_t exec = nullptr;
    for (int round = 0; round < 8; ++round) {
      steps[generator() % Length].vary();
      hipGraph_t graph = capture(stream, [&] {
        for (const Step &step : steps)
          step.enqueue(buffers[step.to].get(), buffers[step.from].get(),
                       stream);
      });
      hipGraphNode_t culprit;
      hipGraphExecUpdateResult result;
      if (exec)
        HIP_OK(hipGraphExecUpdate(exec, graph, &culprit, &result));
      else
        exec = instantiate(graph);
      HIP_OK(hipGraphDestroy(graph));
      if (round % 3 == 2)
        DeviceArray<unsigned> changesTheAllocations(1);
      HIP_OK(hipGraphLaunch(exec, stream));
      for (const Step &step : steps)
        step.model(want[step.to], want[step.from]);
      for (int n = 0; n < Buffers && round % 2; ++n)
        expectEqual("trial " + std::to_string(trial), buffers[n].read(),
                    want[n]);
    }
    HIP_OK(hipGraphExecDestroy(exec));
  }
  return finish();
}
