// The calls that programs ported from CUDA's driver API make.
// LEVELS: 3
#include "../graphs/graphs.h"

#include <fstream>
#include <numeric>
#include <sstream>
#include <unistd.h>

static void contexts() {
  unsigned Flags = 1;
  int Active = 1, Version = 0;
  HIP_OK(hipDevicePrimaryCtxGetState(0, &Flags, &Active));
  EXPECT(Flags == 0 && !Active);
  HIP_OK(hipDevicePrimaryCtxSetFlags(0, hipDeviceScheduleYield));
  EXPECT_ERROR(hipErrorInvalidValue, hipDevicePrimaryCtxSetFlags(0, ~0U));
  HIP_OK(hipCtxGetFlags(&Flags));
  EXPECT(Flags == hipDeviceScheduleYield);

  void *Memory = nullptr;
  hipCtx_t Current = nullptr, Owner = nullptr;
  size_t Bytes = 0;
  HIP_OK(hipExtHostAlloc(&Memory, 24, hipHostMallocDefault));
  HIP_OK(hipDevicePrimaryCtxGetState(0, &Flags, &Active));
  HIP_OK(hipCtxGetCurrent(&Current));
  HIP_OK(hipCtxGetApiVersion(Current, &Version));
  hipPointer_attribute Which[] = {HIP_POINTER_ATTRIBUTE_CONTEXT,
                                  HIP_POINTER_ATTRIBUTE_RANGE_SIZE};
  void *Answers[] = {&Owner, &Bytes};
  HIP_OK(hipDrvPointerGetAttributes(2, Which, Answers, Memory));
  EXPECT(Active && Version == HIP_VERSION && Owner == Current && Bytes == 24);
  EXPECT_ERROR(hipErrorInvalidDevice, hipCtxEnablePeerAccess(Current, 0));
  EXPECT_ERROR(hipErrorInvalidContext,
               hipCtxDisablePeerAccess(strayHandle<hipCtx_t>()));

  HIP_OK(hipDevicePrimaryCtxReset(0));
  EXPECT_ERROR(hipErrorInvalidValue, hipHostFree(Memory));
}

/// Two words of each of two rows of two slices, out of a cube of three.
static HIP_MEMCPY3D corner(const Values &Cube, unsigned *To) {
  HIP_MEMCPY3D Box{};
  Box.srcMemoryType = hipMemoryTypeHost;
  Box.srcHost = Cube.data();
  Box.srcXInBytes = 4;
  Box.srcY = Box.srcZ = 1;
  Box.srcPitch = 12;
  Box.srcHeight = 3;
  Box.dstMemoryType = hipMemoryTypeDevice;
  Box.dstDevice = To;
  Box.WidthInBytes = 8;
  Box.Height = Box.Depth = 2;
  return Box;
}

static void copies() {
  Values Cube(27), Row(2);
  std::iota(Cube.begin(), Cube.end(), 0);
  DeviceArray<unsigned> Out(8);
  HIP_MEMCPY3D Box = corner(Cube, Out.get());
  HIP_OK(hipDrvMemcpy3D(&Box));
  expectEqual("box", Out.read(), {13, 14, 16, 17, 22, 23, 25, 26});

  hip_Memcpy2D Column{};
  Column.srcMemoryType = hipMemoryTypeUnified;
  Column.srcDevice = Out.get();
  Column.srcXInBytes = Column.WidthInBytes = 4;
  Column.srcY = Column.Height = 2;
  Column.srcPitch = 8;
  Column.dstMemoryType = hipMemoryTypeHost;
  Column.dstHost = Row.data();
  HIP_OK(hipMemcpyParam2D(&Column));
  expectEqual("column", Row, {23, 26});
  Column.srcY = 3;
  EXPECT_ERROR(hipErrorInvalidValue, hipMemcpyParam2DAsync(&Column));
  Column.srcMemoryType = hipMemoryTypeArray;
  EXPECT_ERROR(hipErrorInvalidValue, hipDrvMemcpy2DUnaligned(&Column));
  EXPECT_ERROR(hipErrorInvalidValue, hipDrvMemcpy3DAsync(nullptr, nullptr));

  hipGraph_t Graph = createGraph();
  hipGraphNode_t Copy, Fill;
  HIP_MEMSET_NODE_PARAMS Pattern{Out.get(), 16, 7, 4, 1, 2};
  HIP_OK(hipDrvGraphAddMemcpyNode(&Copy, Graph, nullptr, 0, &Box, nullptr));
  HIP_OK(hipDrvGraphAddMemsetNode(&Fill, Graph, &Copy, 1, &Pattern, nullptr));
  hipGraphExec_t Exec = instantiate(Graph);
  HIP_MEMCPY3D Again{};
  HIP_OK(hipDrvGraphMemcpyNodeGetParams(Copy, &Again));
  EXPECT(Again.srcHost == Cube.data() && Again.dstDevice == Out.get());
  Again.srcZ = 0;
  Pattern.value = 9;
  HIP_OK(hipDrvGraphExecMemcpyNodeSetParams(Exec, Copy, &Again, nullptr));
  HIP_OK(hipDrvGraphExecMemsetNodeSetParams(Exec, Fill, &Pattern, nullptr));
  HIP_OK(hipGraphLaunch(Exec, nullptr));
  expectEqual("nodes", Out.read(), {9, 5, 7, 8, 9, 14, 16, 17});
  HIP_OK(hipGraphExecDestroy(Exec));
  HIP_OK(hipGraphDestroy(Graph));
}

static std::string dotOf(hipGraph_t Graph) {
  char Path[] = "/tmp/hipshot-dot-XXXXXX";
  close(mkstemp(Path));
  HIP_OK(hipGraphDebugDotPrint(Graph, Path, hipGraphDebugDotFlagsVerbose));
  std::ostringstream Text;
  Text << std::ifstream(Path).rdbuf();
  unlink(Path);
  return Text.str();
}

static void nodesOfAnyType() {
  DeviceArray<unsigned> Value(1);
  const AppendParams One(Value.get(), 1), Two(Value.get(), 2);
  hipGraph_t Graph = createGraph(), Child = createGraph();
  addAppend(Child, {}, Value.get(), 3);
  hipGraphNode_t First, Nested, Memory;
  hipGraphNodeParams Any{};
  Any.type = hipGraphNodeTypeKernel;
  Any.kernel = *static_cast<const hipKernelNodeParams *>(One);
  HIP_OK(hipGraphAddNode(&First, Graph, nullptr, 0, &Any));
  Any.type = hipGraphNodeTypeGraph;
  Any.graph.graph = Child;
  HIP_OK(hipGraphAddNode(&Nested, Graph, &First, 1, &Any));

  const hipMemAccessDesc Own{{hipMemLocationTypeDevice, 0},
                             hipMemAccessFlagsProtReadWrite};
  Any.type = hipGraphNodeTypeMemAlloc;
  Any.alloc = {{}, &Own, 1, 64, nullptr};
  Any.alloc.poolProps.location = Own.location;
  HIP_OK(hipGraphAddNode(&Memory, Graph, nullptr, 0, &Any));
  EXPECT_ERROR(hipErrorNotSupported, hipGraphNodeSetParams(Memory, &Any));
  HIP_OK(hipDrvGraphAddMemFreeNode(&Memory, Graph, &Memory, 1, Any.alloc.dptr));

  hipGraphExec_t Exec;
  hipGraphInstantiateParams How{First, hipGraphInstantiateFlagUpload,
                                hipGraphInstantiateError, nullptr};
  HIP_OK(hipGraphInstantiateWithParams(&Exec, Graph, &How));
  EXPECT(!How.errNode_out && How.result_out == hipGraphInstantiateSuccess);
  EXPECT(digitsOf(Exec, Value) == 13);
  Any.type = hipGraphNodeTypeKernel;
  Any.kernel = *static_cast<const hipKernelNodeParams *>(Two);
  HIP_OK(hipGraphExecNodeSetParams(Exec, First, &Any));
  EXPECT(digitsOf(Exec, Value) == 23);
  HIP_OK(hipGraphNodeSetParams(First, &Any));
  EXPECT(digitsOf(Graph, Value) == 23);
  EXPECT_ERROR(hipErrorInvalidValue, hipGraphNodeSetParams(Nested, &Any));

  const std::string Dot = dotOf(Graph);
  for (const char *Part : {"digraph {", " -> ", "\"allocate: 64 bytes at ",
                           "\"append(unsigned int*, unsigned int): grid 1x1x1"})
    EXPECT(Dot.find(Part) != std::string::npos);
  EXPECT(Dot.find("subgraph") != Dot.rfind("subgraph"));
  EXPECT_ERROR(hipErrorOperatingSystem,
               hipGraphDebugDotPrint(Graph, "/dev/full", 0));
  HIP_OK(hipGraphExecDestroy(Exec));
  HIP_OK(hipGraphDestroy(Graph));
  HIP_OK(hipGraphDestroy(Child));
}

static void questions() {
  const void *Kernel = reinterpret_cast<const void *>(append);
  EXPECT(std::string(hipKernelNameRefByPtr(Kernel, nullptr)) == "_Z6appendPjj");
  EXPECT(!hipKernelNameRef(strayHandle<hipFunction_t>()));
  int Grid = 0, Block = 0;
  auto FitsOnlySmallBlocks = [](int Threads) {
    return Threads > 64 ? size_t{1} << 30 : 0;
  };
  HIP_OK(hipOccupancyMaxPotentialBlockSizeVariableSMem(&Grid, &Block, append,
                                                       FitsOnlySmallBlocks));
  EXPECT(Grid > 0 && Block == 64);
  EXPECT_ERROR(hipErrorInvalidValue, hipOccupancyMaxPotentialBlockSizeWithFlags(
                                         &Grid, &Block, append, 0, 0, 2));

  hipModule_t Module;
  EXPECT_ERROR(hipErrorInvalidValue, hipModuleLoad(&Module, ""));
  hipStream_t Blocking;
  HIP_OK(hipStreamCreate(&Blocking));
  HIP_OK(hipGraphDestroy(capture(Blocking, [] {
    hipStreamCaptureStatus State;
    EXPECT_ERROR(hipErrorStreamCaptureImplicit,
                 hipStreamIsCapturing(nullptr, &State));
  })));
  HIP_OK(hipStreamDestroy(Blocking));
}

int main() {
  contexts();
  copies();
  nodesOfAnyType();
  questions();
  return finish();
}
