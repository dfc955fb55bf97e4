// Bad input that AMD's tests try, in an ordinary program and in one built as if
// for AMD.
//
// LEVELS: 0
#include "expect-error.h"

#include <hipshot/stand_in.h>

#include <atomic>
#include <functional>
#include <thread>

__device__ int Variable;

__global__ void nothing() {}

static bool AsAmd = false;

/// Gives Own, or Amd's in a program that was built as if for AMD.
#define EXPECT_EITHER(Own, Amd, ...)                                           \
  EXPECT_ERROR(AsAmd ? (Amd) : (Own), __VA_ARGS__)

static void checkCodes() {
  size_t Limit = 0;
  EXPECT_EITHER(hipErrorInvalidValue, hipErrorUnsupportedLimit,
                hipDeviceGetLimit(&Limit, hipLimit_t(3)));
  EXPECT_EITHER(hipErrorInvalidValue, hipErrorUnsupportedLimit,
                hipDeviceSetLimit(hipLimit_t(3), 1024));
  const auto Stray = strayHandle<hipStream_t>();
  EXPECT_EITHER(hipErrorInvalidHandle, hipErrorContextIsDestroyed,
                hipStreamQuery(Stray));
  EXPECT_EITHER(hipErrorInvalidHandle, hipErrorContextIsDestroyed,
                hipStreamDestroy(Stray));
  hipEvent_t Marker = nullptr;
  void *Memory = nullptr;
  HIP_OK(hipEventCreate(&Marker));
  EXPECT_EITHER(hipErrorContextIsDestroyed, hipErrorInvalidHandle,
                hipStreamWaitEvent(Stray, Marker, 0));
  EXPECT_EITHER(hipErrorContextIsDestroyed, hipErrorInvalidHandle,
                hipMallocAsync(&Memory, 4, Stray));
  HIP_OK(hipEventDestroy(Marker));
  EXPECT_EITHER(hipErrorInvalidHandle, hipErrorContextIsDestroyed,
                hipEventDestroy(strayHandle<hipEvent_t>()));
  EXPECT_EITHER(hipErrorInvalidHandle, hipErrorNotFound,
                hipModuleUnload(strayHandle<hipModule_t>()));

  int Grid = 0, Block = 0;
  EXPECT_ERROR(
      hipErrorInvalidValue,
      hipOccupancyMaxPotentialBlockSizeVariableSMem(
          &Grid, &Block, decltype (&nothing)(), [](int) { return 0; }));

  DeviceArray<int> Plain(4);
  EXPECT_EITHER(hipSuccess, hipErrorInvalidValue,
                hipMemAdvise(Plain.get(), 4, hipMemAdviseSetReadMostly, 0));
}

static void checkPoolsDevice() {
  hipMemPool_t Pool = nullptr;
  HIP_OK(hipDeviceGetDefaultMemPool(&Pool, 0));
  hipMemPoolProps Wanted{};
  Wanted.allocType = hipMemAllocationTypePinned;
  Wanted.location = {hipMemLocationTypeDevice, -1};
  EXPECT_EITHER(hipErrorInvalidDevice, hipErrorInvalidValue,
                hipDeviceSetMemPool(-1, Pool));
  EXPECT_EITHER(hipErrorInvalidDevice, hipErrorInvalidValue,
                hipDeviceGetMemPool(&Pool, -1));
  EXPECT_EITHER(hipErrorInvalidDevice, hipErrorInvalidValue,
                hipMemPoolCreate(&Pool, &Wanted));
}

static void checkTrimOfBusyBlock() {
  static std::atomic<bool> Released;
  Released = !AsAmd;
  hipStream_t Busy = nullptr;
  hipMemPool_t Pool = nullptr;
  void *Block = nullptr;
  HIP_OK(hipStreamCreate(&Busy));
  HIP_OK(hipDeviceGetDefaultMemPool(&Pool, 0));
  HIP_OK(hipMallocAsync(&Block, 4096, Busy));
  HIP_OK(hipLaunchHostFunc(
      Busy,
      [](void *) {
        while (!Released)
          std::this_thread::yield();
      },
      nullptr));
  HIP_OK(hipFreeAsync(Block, Busy));
  HIP_OK(hipMemPoolTrimTo(Pool, 0));
  uint64_t Reserved = 0;
  HIP_OK(hipMemPoolGetAttribute(Pool, hipMemPoolAttrReservedMemCurrent,
                                &Reserved));
  EXPECT(Reserved == (AsAmd ? 4096 : 0));
  Released = true;
  HIP_OK(hipStreamDestroy(Busy));
}

static void checkCoherency() {
  auto ModeOf = [](const void *Memory) {
    int Mode = -1;
    HIP_OK(hipMemRangeGetAttribute(
        &Mode, sizeof Mode, hipMemRangeAttributeCoherencyMode, Memory, 4));
    return Mode;
  };
  DeviceArray<int> Plain(1);
  EXPECT(ModeOf(Plain.get()) == hipMemRangeCoherencyModeCoarseGrain);
  for (bool Coherent : {false, true}) {
    void *Pinned = nullptr;
    HIP_OK(hipHostMalloc(&Pinned, 4,
                         Coherent ? hipHostMallocCoherent
                                  : hipHostMallocNonCoherent));
    EXPECT((ModeOf(Pinned) == hipMemRangeCoherencyModeFineGrain) == Coherent);
    HIP_OK(hipHostFree(Pinned));
  }
}

static void checkPointers() {
  DeviceArray<int> Plain(4);
  void *Host = &Host;
  uint64_t Size = UINT64_MAX;
  hipPointer_attribute Which[] = {HIP_POINTER_ATTRIBUTE_HOST_POINTER,
                                  HIP_POINTER_ATTRIBUTE_RANGE_SIZE};
  void *Results[] = {static_cast<void *>(&Host), &Size};
  HIP_OK(hipDrvPointerGetAttributes(2, Which, Results, Plain.get()));
  EXPECT(!Host && Size == (AsAmd ? 0xFFFFFFFF00000010 : 16));

  std::vector<char> Bytes(64);
  HIP_OK(hipHostRegister(Bytes.data(), 64, 0));
  EXPECT_EITHER(hipErrorHostMemoryAlreadyRegistered, hipSuccess,
                hipHostRegister(Bytes.data(), 64, 0));
  EXPECT_ERROR(hipErrorHostMemoryAlreadyRegistered,
               hipHostRegister(Bytes.data(), 32, 0));
  HIP_OK(hipHostUnregister(Bytes.data()));
}

/// The corner would pass for the host's memory, or for another allocation.
static void checkCornerOutside() {
  DeviceArray<int> From(64), To(64), Neighbour(64);
  hip_Memcpy2D Copy{};
  Copy.srcMemoryType = Copy.dstMemoryType = hipMemoryTypeDevice;
  Copy.srcDevice = From.get();
  Copy.dstDevice = To.get();
  Copy.srcPitch = Copy.dstPitch = 32;
  Copy.WidthInBytes = 4;
  Copy.Height = 1;
  for (size_t *Row : {&Copy.srcY, &Copy.dstY}) {
    for (size_t Outside : {8, 16, 1 << 30}) {
      *Row = Outside;
      EXPECT_ERROR(hipErrorInvalidValue, hipDrvMemcpy2DUnaligned(&Copy));
    }
    *Row = 7;
    HIP_OK(hipDrvMemcpy2DUnaligned(&Copy));
  }
}

static void checkSymbolNodes(hipGraph_t Graph) {
  hipGraphNode_t In = nullptr, Out = nullptr, Empty = nullptr;
  int Given = 41 + AsAmd, Got = 0;
  const auto Add =
      std::bind(hipGraphAddMemcpyNodeToSymbol, &In, Graph, nullptr, 0,
                std::placeholders::_1, &Given, 4, 0, hipMemcpyHostToDevice);
  HIP_OK(Add(&Variable));
  HIP_OK(hipGraphAddMemcpyNodeFromSymbol(&Out, Graph, &In, 1, &Got, Variable, 4,
                                         0, hipMemcpyDeviceToHost));
  HIP_OK(hipGraphMemcpyNodeSetParamsFromSymbol(Out, &Got, &Variable, 4, 0,
                                               hipMemcpyDeviceToHost));
  EXPECT_EITHER(hipSuccess, hipErrorInvalidValue,
                hipGraphAddMemcpyNodeToSymbol(&Empty, Graph, nullptr, 0,
                                              Variable, &Given, 0, 0,
                                              hipMemcpyHostToDevice));
  hipGraphExec_t Exec = nullptr;
  HIP_OK(hipGraphInstantiateWithFlags(&Exec, Graph, 0));
  HIP_OK(hipGraphLaunch(Exec, nullptr));
  HIP_OK(hipGraphExecDestroy(Exec));
  HIP_OK(hipDeviceSynchronize());
  EXPECT(Got == Given);
}

static void checkChangedCopy(hipGraph_t Graph) {
  DeviceArray<int> Plain(1);
  int Host = 0;
  hipGraphNode_t Node = nullptr;
  hipGraphExec_t Exec = nullptr;
  HIP_OK(hipGraphAddMemcpyNode1D(&Node, Graph, nullptr, 0, Plain.get(), &Host,
                                 4, hipMemcpyHostToDevice));
  HIP_OK(hipGraphInstantiateWithFlags(&Exec, Graph, 0));
  HIP_OK(hipGraphExecMemcpyNodeSetParams1D(Exec, Node, Plain.get(), &Host, 2,
                                           hipMemcpyHostToDevice));
  EXPECT_EITHER(hipSuccess, hipErrorInvalidValue,
                hipGraphExecMemcpyNodeSetParams1D(
                    Exec, Node, &Host, Plain.get(), 4, hipMemcpyDeviceToHost));
  EXPECT_EITHER(hipSuccess, hipErrorInvalidValue,
                hipGraphMemcpyNodeSetParams1D(Node, Plain.get(), &Host, 0,
                                              hipMemcpyHostToDevice));
  EXPECT_EITHER(hipSuccess, hipErrorInvalidValue,
                hipGraphMemcpyNodeSetParams1D(Node, Plain.get(), Plain.get(), 4,
                                              hipMemcpyDefault));
  HIP_OK(hipGraphExecDestroy(Exec));
}

static void checkChangedFill(hipGraph_t Graph) {
  DeviceArray<int> Plain(8);
  hipMemsetParams Rows{Plain.get(), 4, 2, 16, 1, 1};
  hipGraphNode_t Node = nullptr;
  hipGraphExec_t Exec = nullptr;
  HIP_OK(hipGraphAddMemsetNode(&Node, Graph, nullptr, 0, &Rows));
  HIP_OK(hipGraphInstantiateWithFlags(&Exec, Graph, 0));
  ++Rows.value;
  HIP_OK(hipGraphExecMemsetNodeSetParams(Exec, Node, &Rows));
  ++Rows.width;
  EXPECT_EITHER(hipSuccess, hipErrorInvalidValue,
                hipGraphExecMemsetNodeSetParams(Exec, Node, &Rows));
  HIP_OK(hipGraphExecDestroy(Exec));
}

static void checkMemoryNodes(hipGraph_t Graph) {
  const hipMemAccessDesc Access{{hipMemLocationTypeDevice, 0},
                                hipMemAccessFlagsProtReadWrite};
  hipMemAllocNodeParams Given{}, Told{};
  Given.poolProps.location = {hipMemLocationTypeDevice, 0};
  Given.bytesize = 100;
  hipGraphNode_t Node = nullptr;
  EXPECT_EITHER(hipSuccess, hipErrorInvalidValue,
                hipGraphAddMemAllocNode(&Node, Graph, nullptr, 0, &Given));
  Given.poolProps.allocType = hipMemAllocationTypePinned;
  Given.poolProps.location.id = 99;
  EXPECT_EITHER(hipErrorInvalidDevice, hipErrorInvalidValue,
                hipGraphAddMemAllocNode(&Node, Graph, nullptr, 0, &Given));
  Given.poolProps.location.id = 0;
  Given.accessDescs = &Access;
  Given.accessDescCount = 1;
  HIP_OK(hipGraphAddMemAllocNode(&Node, Graph, nullptr, 0, &Given));
  HIP_OK(hipGraphMemAllocNodeGetParams(Node, &Told));
  EXPECT(Told.dptr == Given.dptr && Told.bytesize == 100);
  EXPECT(Told.accessDescCount == 1 && Told.accessDescs == &Access);

  hipGraphExec_t First = nullptr, Second = nullptr;
  HIP_OK(hipGraphInstantiateWithFlags(&First, Graph, 0));
  EXPECT_EITHER(hipSuccess, hipErrorNotSupported,
                hipGraphInstantiateWithFlags(&Second, Graph, 0));
  HIP_OK(hipGraphExecDestroy(First));
  if (!Second)
    HIP_OK(hipGraphInstantiateWithFlags(&Second, Graph, 0));
  HIP_OK(hipGraphExecDestroy(Second));
}

static void checkAll() {
  checkCodes();
  checkPoolsDevice();
  checkTrimOfBusyBlock();
  checkCoherency();
  checkPointers();
  checkCornerOutside();
  for (auto *Check : {checkSymbolNodes, checkChangedCopy, checkChangedFill,
                      checkMemoryNodes}) {
    hipGraph_t Graph = nullptr;
    HIP_OK(hipGraphCreate(&Graph, 0));
    Check(Graph);
    HIP_OK(hipGraphDestroy(Graph));
  }
}

int main() {
  checkAll();
  // What a file built with HIPSHOT_OFFLOAD_ARCH does when it is loaded.
  hipshotUseStandIn();
  AsAmd = true;
  checkAll();
  return finish();
}
