// Whatever holds a launch for later must follow it from a specialised variant
// to the general kernel and back.
// LEVELS: 3
#include "../cases/check.h"

constexpr unsigned Block = 64, Blocks = 4, Count = Block * Blocks, Usual = 7;

__host__ __device__ unsigned stirred(unsigned Value, unsigned Divisor,
                                     unsigned Threads) {
  return Value * 5 + Value / Divisor + Value % Threads;
}

__global__ void stir(const unsigned *In, unsigned *Out, unsigned Divisor) {
  extern __shared__ unsigned Staged[];
  unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  Staged[threadIdx.x] = In[At];
  __syncthreads();
  Out[At] = stirred(Staged[threadIdx.x], Divisor, blockDim.x);
}

/// A launch, and what it does to a model of the buffers.
struct Step {
  unsigned Divisor = Usual, Threads = Block;

  void applyTo(Values &Model) const {
    for (unsigned &Each : Model)
      Each = stirred(Each, Divisor, Threads);
  }
  /// The node refers to Arguments.
  hipKernelNodeParams node(void **Arguments, size_t SharedBytes) const {
    hipKernelNodeParams Node = {};
    Node.func = reinterpret_cast<void *>(stir);
    Node.gridDim = Count / Threads;
    Node.blockDim = Threads;
    Node.sharedMemBytes = SharedBytes;
    Node.kernelParams = Arguments;
    return Node;
  }
};

constexpr Step Steps[] = {{}, {Usual + 1}, {}, {Usual, Block / 2}, {}};
constexpr size_t Shared = Block * sizeof(unsigned);

int main() {
  Values Model = sampleValues(Count, 1);
  DeviceArray<unsigned> First(Model), Second(Count);
  unsigned *In = First.get(), *Out = Second.get(), Divisor = 0;
  void *Arguments[] = {&In, &Out, &Divisor};
  auto Advance = [&](Step Done) {
    Done.applyTo(Model);
    std::swap(In, Out);
  };
  auto Check = [&](const char *What) {
    HIP_OK(hipDeviceSynchronize());
    expectEqual(What, (In == First.get() ? First : Second).read(), Model);
  };
  auto Launch = [&](Step Next, size_t SharedBytes, hipStream_t Stream) {
    Divisor = Next.Divisor;
    HIP_OK(hipLaunchKernel(reinterpret_cast<void *>(stir), Count / Next.Threads,
                           Next.Threads, Arguments, SharedBytes, Stream));
  };

  stir<<<Blocks, Block, Shared>>>(In, Out, Usual);
  Advance({});
  Check("the site");

  // Bursts repeat, so that they are gathered, and then miss in other places.
  for (unsigned Burst = 0; Burst != 24; ++Burst) {
    for (unsigned Turn = 0; Turn != 32; ++Turn) {
      Step Next =
          Turn % 4 == Burst / 8 ? Steps[Turn % std::size(Steps)] : Step();
      Launch(Next, Shared, nullptr);
      Advance(Next);
    }
    Check("a burst");
  }

  hipGraph_t Graph;
  hipGraphNode_t Node;
  hipGraphExec_t Instance;
  Divisor = Usual;
  hipKernelNodeParams Call = Step().node(Arguments, Shared);
  HIP_OK(hipGraphCreate(&Graph, 0));
  HIP_OK(hipGraphAddKernelNode(&Node, Graph, nullptr, 0, &Call));
  HIP_OK(hipGraphInstantiate(&Instance, Graph, nullptr, nullptr, 0));
  for (bool ByUpdate : {false, true}) {
    for (Step Next : Steps) {
      Divisor = Next.Divisor;
      Call = Next.node(Arguments, Shared);
      if (ByUpdate) {
        hipGraphNode_t Refused;
        hipGraphExecUpdateResult Result;
        HIP_OK(hipGraphKernelNodeSetParams(Node, &Call));
        HIP_OK(hipGraphExecUpdate(Instance, Graph, &Refused, &Result));
      } else {
        HIP_OK(hipGraphExecKernelNodeSetParams(Instance, Node, &Call));
      }
      HIP_OK(hipGraphLaunch(Instance, nullptr));
      Advance(Next);
      Check("a graph's node");
    }
  }
  HIP_OK(hipGraphExecDestroy(Instance));
  HIP_OK(hipGraphDestroy(Graph));

  hipDeviceProp_t Device;
  HIP_OK(hipGetDeviceProperties(&Device, 0));
  size_t Most =
      std::max(Device.sharedMemPerBlock, Device.sharedMemPerBlockOptin);
  HIP_OK(hipFuncSetAttribute(reinterpret_cast<void *>(stir),
                             hipFuncAttributeMaxDynamicSharedMemorySize, Most));
  for (Step Next : Steps) {
    Launch(Next, Most, nullptr);
    Advance(Next);
  }
  Check("all shared memory");

  // The variant's block limits neither the kernel nor its occupancy.
  hipFuncAttributes Attributes;
  HIP_OK(hipFuncGetAttributes(&Attributes, reinterpret_cast<void *>(stir)));
  EXPECT(Attributes.maxThreadsPerBlock >= int(Count));
  for (int Threads : {Block, Count}) {
    int Resident = 0;
    HIP_OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&Resident, stir,
                                                        Threads, Shared));
    EXPECT(Resident > 0);
  }
  return finish();
}
