// Waiting for and writing values in streams and graphs, user objects, and the
// attributes of nodes.
// LEVELS: 3
#include "expect-error.h"

__global__ void add(unsigned *Sum, unsigned Amount) { *Sum += Amount; }

static void set(uint64_t *Flag, uint64_t Value) {
  __atomic_store_n(Flag, Value, __ATOMIC_SEQ_CST);
}

static void checkWaits(hipStream_t Stream, uint64_t *Flag) {
  const struct {
    unsigned Test;
    uint64_t Value, Mask, Holds, Passes;
  } Cases[] = {{hipStreamWaitValueGte, 5, UINT64_MAX, 4, 6},
               {hipStreamWaitValueEq, 5, UINT64_MAX, 6, 5},
               {hipStreamWaitValueAnd, 6, 3, 4, 2},
               {hipStreamWaitValueNor, 1, 3, 2, 5}};
  DeviceArray<unsigned> Sum(1);
  // Loading a kernel may wait for the device.
  add<<<1, 1, 0, Stream>>>(Sum.get(), 0);
  for (const auto &[Test, Value, Mask, Holds, Passes] : Cases)
    for (bool IsWide : {false, true}) {
      set(Flag, Holds);
      HIP_OK(IsWide ? hipStreamWaitValue64(Stream, Flag, Value, Test, Mask)
                    : hipStreamWaitValue32(Stream, Flag, Value, Test, Mask));
      add<<<1, 1, 0, Stream>>>(Sum.get(), 1);
      HIP_OK(hipStreamWriteValue64(Stream, Flag + 1, Passes << 32, 0));
      for (int Try = 0; Try != 200; ++Try)
        EXPECT(hipStreamQuery(Stream) == hipErrorNotReady);
      set(Flag, Passes);
      HIP_OK(hipStreamSynchronize(Stream));
      EXPECT(Flag[1] == Passes << 32);
    }
  expectEqual("launches", Sum.read(), {8});

  unsigned Own = 0;
  EXPECT_ERROR(hipErrorInvalidValue,
               hipStreamWriteValue32(Stream, nullptr, 1, 0));
  EXPECT_ERROR(hipErrorInvalidValue, hipStreamWriteValue32(Stream, &Own, 1, 0));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipStreamWriteValue64(Stream, Sum.get(), 1, 0));
  EXPECT_ERROR(hipErrorInvalidValue, hipStreamWaitValue32(Stream, Flag, 1, 4));

  hipStreamBatchMemOpParams Batch[2] = {};
  Batch[0].writeValue = {
      hipStreamMemOpWriteValue32, Sum.get(), {3}, 0, nullptr};
  Batch[1].waitValue = {hipStreamMemOpWaitValue32, nullptr, {3}, 0, nullptr};
  EXPECT_ERROR(hipErrorInvalidValue, hipStreamBatchMemOp(Stream, 2, Batch, 0));
  expectEqual("refused batch", Sum.read(), {8});
  Batch[1].waitValue.address = Sum.get();
  HIP_OK(hipStreamBatchMemOp(Stream, 2, Batch, 0));
  expectEqual("batch", Sum.read(), {3});
}

static void countCall(void *Calls) {
  ++*static_cast<std::atomic<int> *>(Calls);
}

/// The object outlives its graphs while a launch of them is held up.
static void checkGraph(hipStream_t Stream, uint64_t *Flag) {
  DeviceArray<unsigned> Sum(1);
  hipGraph_t Graph = nullptr, Outer = nullptr;
  HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
  HIP_OK(hipStreamWriteValue32(Stream, Sum.get(), 10, 0));
  HIP_OK(hipStreamWaitValue64(Stream, Flag, 1, hipStreamWaitValueEq));
  add<<<1, 1, 0, Stream>>>(Sum.get(), 2);
  HIP_OK(hipStreamEndCapture(Stream, &Graph));

  hipGraphNode_t Nodes[3], Child = nullptr, Twin = nullptr;
  size_t Count = 3;
  hipBatchMemOpNodeParams Write{};
  HIP_OK(hipGraphGetNodes(Graph, Nodes, &Count));
  HIP_OK(hipGraphBatchMemOpNodeGetParams(Nodes[0], &Write));
  hipStreamBatchMemOpParams Changed = *Write.paramArray;
  EXPECT(Write.count == 1 && Changed.writeValue.value == 10);
  Changed.writeValue.value = 20;
  Write.paramArray = &Changed;
  HIP_OK(hipGraphBatchMemOpNodeSetParams(Nodes[0], &Write));

  hipKernelNodeParams Kernel;
  hipKernelNodeAttrValue Value{};
  Value.priority = -1;
  HIP_OK(hipGraphKernelNodeSetAttribute(
      Nodes[2], hipKernelNodeAttributePriority, &Value));
  HIP_OK(hipGraphKernelNodeGetParams(Nodes[2], &Kernel));
  HIP_OK(hipGraphAddKernelNode(&Twin, Graph, &Nodes[2], 1, &Kernel));
  HIP_OK(hipGraphKernelNodeCopyAttributes(Nodes[2], Twin));
  Value = {};
  HIP_OK(hipGraphKernelNodeGetAttribute(Twin, hipKernelNodeAttributePriority,
                                        &Value));
  EXPECT(Value.priority == -1);
  EXPECT_ERROR(hipErrorInvalidValue,
               hipGraphKernelNodeCopyAttributes(Twin, Nodes[0]));

  std::atomic<int> Destroyed = 0;
  hipUserObject_t Object = nullptr;
  HIP_OK(hipUserObjectCreate(&Object, &Destroyed, countCall, 1,
                             hipUserObjectNoDestructorSync));
  HIP_OK(hipUserObjectRetain(Object, 2));
  HIP_OK(hipGraphRetainUserObject(Graph, Object, 2, hipGraphUserObjectMove));
  HIP_OK(hipGraphReleaseUserObject(Graph, Object));
  HIP_OK(hipUserObjectRelease(Object));

  hipGraphExec_t Exec = nullptr;
  HIP_OK(hipGraphCreate(&Outer, 0));
  HIP_OK(hipGraphAddChildGraphNode(&Child, Outer, nullptr, 0, Graph));
  HIP_OK(hipGraphInstantiateWithFlags(&Exec, Outer, 0));
  HIP_OK(hipGraphDestroy(Graph));
  HIP_OK(hipGraphDestroy(Outer));
  set(Flag, 0);
  HIP_OK(hipGraphLaunch(Exec, Stream));
  HIP_OK(hipGraphExecDestroy(Exec));
  EXPECT(Destroyed == 0);
  set(Flag, 1);
  HIP_OK(hipStreamSynchronize(Stream));
  EXPECT(Destroyed == 1);
  expectEqual("graph", Sum.read(), {24});
}

static void checkGraphMemory(hipStream_t Stream) {
  auto Read = [](hipGraphMemAttributeType Which) {
    uint64_t Bytes = 1;
    HIP_OK(hipDeviceGetGraphMemAttribute(0, Which, &Bytes));
    return Bytes;
  };
  void *Memory = nullptr;
  hipGraph_t Graph = nullptr;
  hipGraphExec_t Exec = nullptr;
  HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
  HIP_OK(hipMallocAsync(&Memory, 1000, Stream));
  HIP_OK(hipStreamEndCapture(Stream, &Graph));
  HIP_OK(hipGraphInstantiateWithFlags(&Exec, Graph, 0));
  EXPECT(Read(hipGraphMemAttrUsedMemCurrent) == 0);
  HIP_OK(hipGraphLaunch(Exec, Stream));
  EXPECT(Read(hipGraphMemAttrUsedMemCurrent) == 1000);
  HIP_OK(hipFree(Memory));
  EXPECT(Read(hipGraphMemAttrReservedMemCurrent) == 1000);
  HIP_OK(hipGraphExecDestroy(Exec));
  HIP_OK(hipGraphDestroy(Graph));
  HIP_OK(hipDeviceGraphMemTrim(0));
  EXPECT(Read(hipGraphMemAttrReservedMemCurrent) == 0);
  EXPECT(Read(hipGraphMemAttrUsedMemHigh) == 1000);
  uint64_t Zero = 0;
  HIP_OK(hipDeviceSetGraphMemAttribute(0, hipGraphMemAttrUsedMemHigh, &Zero));
  EXPECT(Read(hipGraphMemAttrUsedMemHigh) == 0);
}

static void checkOtherLaunches() {
  DeviceArray<unsigned> Sum(1);
  unsigned *Pointer = Sum.get();
  const unsigned Amount = 7;
  void *Found = nullptr;
  HIP_OK(hipGetProcAddress("hipLaunchByPtr", &Found, HIP_VERSION, 0));
  HIP_OK(hipConfigureCall(1, 1));
  HIP_OK(hipSetupArgument(&Amount, sizeof Amount, 8));
  HIP_OK(hipSetupArgument(static_cast<void *>(&Pointer), sizeof Pointer, 0));
  HIP_OK(reinterpret_cast<decltype(&hipLaunchByPtr)>(Found)(
      reinterpret_cast<void *>(add)));
  expectEqual("three steps", Sum.read(), {7});
  dim3 Grid, Block;
  size_t Shared = 0;
  hipStream_t Queue = nullptr;
  HIP_OK(hipConfigureCall(dim3(1, 2), dim3(3, 4, 5), 6, hipStreamPerThread));
  HIP_OK(__hipPopCallConfiguration(&Grid, &Block, &Shared, &Queue));
  EXPECT(Grid.y == 2 && Block.z == 5 && Shared == 6);
  EXPECT(Queue == hipStreamPerThread);
  EXPECT_ERROR(hipErrorMissingConfiguration,
               hipLaunchByPtr(reinterpret_cast<void *>(add)));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipGetProcAddress("hipLaunch", &Found, HIP_VERSION, 0));

  const std::vector<uint32_t> All(32, UINT32_MAX);
  std::vector<uint32_t> Told(32);
  hipStream_t Stream = nullptr;
  int Multiprocessors = 0;
  HIP_OK(hipDeviceGetAttribute(&Multiprocessors,
                               hipDeviceAttributeMultiprocessorCount, 0));
  HIP_OK(hipExtStreamCreateWithCUMask(&Stream, All.size(), All.data()));
  HIP_OK(hipExtStreamGetCUMask(Stream, Told.size(), Told.data()));
  for (uint32_t Bits : Told)
    Multiprocessors -= __builtin_popcount(Bits);
  EXPECT(Multiprocessors == 0);
  HIP_OK(hipStreamDestroy(Stream));
}

int main() {
  hipStream_t Stream = nullptr;
  uint64_t *Flag = nullptr;
  int HasValues = 0;
  HIP_OK(hipStreamCreate(&Stream));
  HIP_OK(hipHostMalloc(&Flag, 16));
  HIP_OK(hipDeviceGetAttribute(&HasValues,
                               hipDeviceAttributeCanUseStreamWaitValue, 0));
  if (HasValues) {
    checkWaits(Stream, Flag);
    checkGraph(Stream, Flag);
  } else {
    std::puts("This device has no stream values, and must refuse them.");
    EXPECT_ERROR(hipErrorNotSupported,
                 hipStreamWriteValue32(Stream, Flag, 1, 0));
  }
  checkGraphMemory(Stream);
  checkOtherLaunches();
  return finish();
}
