// Cooperative launches and the grid's barrier, in streams and in a graph.
#include "expect-error.h"

#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

constexpr unsigned Threads = 96;

/// Each turn moves every value to the next block, and adds 1.
__global__ void rotate(unsigned *Data, unsigned Turns) {
  cg::grid_group Grid = cg::this_grid();
  for (unsigned Turn = 0; Turn != Turns; ++Turn) {
    unsigned Value = Data[Grid.thread_rank()];
    Grid.sync();
    const cg::thread_group &Base = Grid;
    Data[(Base.thread_rank() + Threads) % Base.size()] = Value + 1;
    cg::sync(Base);
  }
}

__global__ void ask(unsigned *Out) {
  const cg::thread_group One = cg::this_grid(), All = cg::this_multi_grid();
  *Out = cg::this_grid().is_valid() + 2 * cg::this_multi_grid().is_valid() +
         4 * One.is_valid() + 8 * All.is_valid();
}

static Values rotated(const Values &Before, unsigned Turns) {
  Values After(Before.size());
  for (size_t I = 0; I != Before.size(); ++I)
    After[(I + size_t{Turns} * Threads) % After.size()] = Before[I] + Turns;
  return After;
}

static void checkValidity() {
  DeviceArray<unsigned> Out(1);
  unsigned *Pointer = Out.get();
  void *Arguments[] = {&Pointer};
  hipLaunchParams Ordinary{
      reinterpret_cast<void *>(ask), 1, 1, Arguments, 0, nullptr};
  HIP_OK(hipExtLaunchMultiKernelMultiDevice(&Ordinary, 1));
  expectEqual("ordinary", Out.read(), {0});
  EXPECT_ERROR(hipErrorInvalidValue,
               hipExtLaunchMultiKernelMultiDevice(&Ordinary, 0));

  hipFunction_t Function = nullptr;
  HIP_OK(hipGetFuncBySymbol(&Function, reinterpret_cast<void *>(ask)));
  HIP_OK(hipModuleLaunchCooperativeKernel(Function, 1, 1, 1, 1, 1, 1, 0,
                                          nullptr, Arguments));
  expectEqual("cooperative", Out.read(), {5});
}

int main() {
  hipDeviceProp_t Properties;
  int PerMultiprocessor = 0;
  HIP_OK(hipGetDeviceProperties(&Properties, 0));
  HIP_OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&PerMultiprocessor,
                                                      rotate, Threads, 0));
  const unsigned Blocks = PerMultiprocessor * Properties.multiProcessorCount;
  const Values Start = sampleValues(size_t{Blocks} * Threads, 1);
  DeviceArray<unsigned> First(Start), Second(Start);
  auto Rotate = [](unsigned *Data, unsigned Turns, unsigned Grid,
                   hipStream_t Stream) {
    void *Arguments[] = {&Data, &Turns};
    return hipLaunchCooperativeKernel(rotate, {1, Grid}, Threads, Arguments, 0,
                                      Stream);
  };
  if (!Properties.cooperativeLaunch) {
    std::puts("This device has no cooperative launches, and must refuse them.");
    EXPECT_ERROR(hipErrorNotSupported, Rotate(First.get(), 1, 1, nullptr));
    return finish();
  }
  checkValidity();

  hipStream_t Streams[2];
  for (hipStream_t &Each : Streams)
    HIP_OK(hipStreamCreate(&Each));
  for (int Round = 0; Round != 2; ++Round) {
    HIP_OK(Rotate(First.get(), 3, Blocks, Streams[0]));
    EXPECT_ERROR(hipErrorCooperativeLaunchTooLarge,
                 Rotate(First.get(), 1, Blocks + 1, Streams[0]));
    HIP_OK(Rotate(Second.get(), 2, Blocks, Streams[1]));
  }
  expectEqual("first stream", First.read(), rotated(Start, 6));
  expectEqual("second stream", Second.read(), rotated(Start, 4));

  hipGraph_t Graph = nullptr;
  hipGraphExec_t Exec = nullptr;
  HIP_OK(hipStreamBeginCapture(Streams[0], hipStreamCaptureModeGlobal));
  HIP_OK(Rotate(First.get(), 1, Blocks, Streams[0]));
  HIP_OK(hipStreamEndCapture(Streams[0], &Graph));
  HIP_OK(hipGraphInstantiateWithFlags(&Exec, Graph, 0));
  HIP_OK(hipGraphLaunch(Exec, Streams[0]));

  // The node stays cooperative under new parameters.
  hipGraphNode_t Node = nullptr;
  size_t Count = 1;
  hipKernelNodeParams Given;
  HIP_OK(hipGraphGetNodes(Graph, &Node, &Count));
  HIP_OK(hipGraphKernelNodeGetParams(Node, &Given));
  unsigned Turns = 2;
  void *Arguments[] = {Given.kernelParams[0], &Turns};
  Given.kernelParams = Arguments;
  HIP_OK(hipGraphExecKernelNodeSetParams(Exec, Node, &Given));
  ++Given.gridDim.y;
  EXPECT_ERROR(hipErrorCooperativeLaunchTooLarge,
               hipGraphExecKernelNodeSetParams(Exec, Node, &Given));
  HIP_OK(hipGraphLaunch(Exec, Streams[0]));
  expectEqual("graph", First.read(), rotated(Start, 9));
  HIP_OK(hipGraphExecDestroy(Exec));
  HIP_OK(hipGraphDestroy(Graph));
  return finish();
}
