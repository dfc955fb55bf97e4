// Modules, launches and graphs of the test double.
#include "Fake.h"

#include "../../doubles/ElfContents.h"
#include "abi/Bundle.h"

#include <functional>
#include <list>
#include <map>
#include <string>

using namespace fake;
using hipshot::ElfFile;

struct ihipModuleSymbol_t {
  std::string Name;
};

struct ihipModule_t {
  std::string Image;
  std::map<std::string, ihipModuleSymbol_t> Functions = {};
  std::map<std::string, std::string> Variables = {};
};

struct hipGraphNode {
  std::function<hipError_t(hipStream_t)> Run;
};

/// An executable graph is its source graph, whose nodes run as they were added.
struct ihipGraph {
  std::list<hipGraphNode> Nodes;
};

hipError_t hipModuleLoadData(hipModule_t *Module, const void *Image) {
  // A code object's size is only known from its own headers.
  constexpr size_t Largest = 1 << 22;
  std::string_view Bytes =
      hipshot::trimContainer({static_cast<const char *>(Image), Largest});
  std::optional<ElfFile> File = ElfFile::read(Bytes);
  if (!File || File->machine() != EM_AMDGPU)
    return fail(hipErrorInvalidImage);
  *Module = new ihipModule_t{std::string(Bytes)};
  return record("load code object");
}

hipError_t hipModuleUnload(hipModule_t Module) {
  delete Module;
  return record("unload code object");
}

hipError_t hipModuleGetFunction(hipFunction_t *Function, hipModule_t Module,
                                const char *Name) {
  if (!ElfFile::read(Module->Image)->findSymbol(std::string(Name) + ".kd"))
    return fail(hipErrorNotFound);
  *Function = &(Module->Functions[Name] = {Name});
  return hipSuccess;
}

hipError_t hipModuleGetGlobal(void **Ptr, size_t *Bytes, hipModule_t Module,
                              const char *Name) {
  auto Initial = hipshot::initialValue(Module->Image, Name);
  if (!Initial)
    return fail(hipErrorNotFound);
  std::string &Value =
      Module->Variables.try_emplace(Name, *Initial).first->second;
  *Ptr = Value.data();
  *Bytes = Value.size();
  return hipSuccess;
}

hipError_t hipFuncGetAttribute(int *Value, hipFunction_attribute Which,
                               hipFunction_t) {
  std::map<int, int> Values = {
      {HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024},
      {HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES, -1},
      {HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 160 << 10}};
  *Value = Values[Which];
  return hipSuccess;
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                              hipFunction_t,
                                                              int Threads,
                                                              size_t) {
  *Blocks = 2048 / Threads;
  return hipSuccess;
}

/// AMD's runtime accepts only this order.
static std::optional<std::string> readBuffer(void **Extra) {
  if (!Extra || Extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER || !Extra[1] ||
      Extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE ||
      Extra[4] != HIP_LAUNCH_PARAM_END)
    return std::nullopt;
  return std::string(static_cast<char *>(Extra[1]),
                     *static_cast<size_t *>(Extra[3]));
}

hipError_t hipModuleLaunchKernel(hipFunction_t Function, unsigned GridX,
                                 unsigned GridY, unsigned GridZ,
                                 unsigned BlockX, unsigned BlockY,
                                 unsigned BlockZ, unsigned SharedBytes,
                                 hipStream_t Stream, void **Arguments,
                                 void **Extra) {
  std::optional<std::string> Buffer = readBuffer(Extra);
  if (Arguments || !Buffer)
    return fail(hipErrorInvalidValue);
  if (uint64_t{GridX} * BlockX > UINT32_MAX)
    return fail(hipErrorInvalidConfiguration);
  std::string Hex;
  for (unsigned char Byte : *Buffer)
    Hex += {"0123456789abcdef"[Byte / 16], "0123456789abcdef"[Byte % 16]};
  return record(
      "launch %s grid %ux%ux%u block %ux%ux%u shared %u on stream %d [%s]",
      Function->Name.c_str(), GridX, GridY, GridZ, BlockX, BlockY, BlockZ,
      SharedBytes, numberOf(Stream), Hex.c_str());
}

/// Shows the first byte of the first three arguments, which the kernel must
/// have.
hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t Function,
                                            unsigned GridX, unsigned, unsigned,
                                            unsigned, unsigned, unsigned,
                                            unsigned, hipStream_t Stream,
                                            void **Arguments) {
  auto Byte = [&](int Index) { return *static_cast<char *>(Arguments[Index]); };
  return record("launch %s cooperatively, grid %u on stream %d [%d %d %d]",
                Function->Name.c_str(), GridX, numberOf(Stream), Byte(0),
                Byte(1), Byte(2));
}

static hipGraphNode toNode(const hipKernelNodeParams &Kernel) {
  return {[Kernel, Buffer = readBuffer(Kernel.extra).value()](
              hipStream_t Stream) mutable {
    size_t Size = Buffer.size();
    void *Extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, Buffer.data(),
                     HIP_LAUNCH_PARAM_BUFFER_SIZE, &Size, HIP_LAUNCH_PARAM_END};
    dim3 Grid = Kernel.gridDim, Block = Kernel.blockDim;
    return hipModuleLaunchKernel(static_cast<hipFunction_t>(Kernel.func),
                                 Grid.x, Grid.y, Grid.z, Block.x, Block.y,
                                 Block.z, Kernel.sharedMemBytes, Stream,
                                 nullptr, Extra);
  }};
}

static hipError_t add(hipGraphNode_t *Result, hipGraph_t Graph,
                      const char *Kind, size_t Count, hipGraphNode Node) {
  *Result = &Graph->Nodes.emplace_back(std::move(Node));
  return record("add %s node after %zu", Kind, Count);
}

hipError_t hipGraphCreate(hipGraph_t *Graph, unsigned) {
  *Graph = new ihipGraph;
  return hipSuccess;
}

hipError_t hipGraphDestroy(hipGraph_t Graph) {
  delete Graph;
  return hipSuccess;
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t *Node, hipGraph_t Graph,
                                const hipGraphNode_t *, size_t Count) {
  return add(Node, Graph, "empty", Count,
             {[](hipStream_t) { return hipSuccess; }});
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t *Node, hipGraph_t Graph,
                                 const hipGraphNode_t *, size_t Count,
                                 const hipKernelNodeParams *Kernel) {
  return add(Node, Graph, "kernel", Count, toNode(*Kernel));
}

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t *Node, hipGraph_t Graph,
                                 const hipGraphNode_t *, size_t Count,
                                 const hipMemcpy3DParms *Box) {
  return add(Node, Graph, "copy", Count, {[Box = *Box](hipStream_t Stream) {
               return hipMemcpy3DAsync(&Box, Stream);
             }});
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t *Node, hipGraph_t Graph,
                                   const hipGraphNode_t *, size_t Count,
                                   void *To, const void *From, size_t Bytes,
                                   hipMemcpyKind Kind) {
  return add(Node, Graph, "copy", Count,
             {std::bind_front(hipMemcpyAsync, To, From, Bytes, Kind)});
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t *Node, hipGraph_t Graph,
                                 const hipGraphNode_t *, size_t Count,
                                 const hipMemsetParams *Fill) {
  auto Run = [Fill = *Fill](hipStream_t Stream) {
    for (size_t Y = 0; Y < Fill.height; ++Y)
      for (size_t X = 0; X < Fill.width; ++X)
        memcpy(static_cast<char *>(Fill.dst) + Y * Fill.pitch +
                   X * Fill.elementSize,
               &Fill.value, Fill.elementSize);
    return record("fill %zux%zu of size %u on stream %d", Fill.width,
                  Fill.height, Fill.elementSize, numberOf(Stream));
  };
  return add(Node, Graph, "fill", Count, {Run});
}

hipError_t hipGraphAddHostNode(hipGraphNode_t *Node, hipGraph_t Graph,
                               const hipGraphNode_t *, size_t Count,
                               const hipHostNodeParams *Call) {
  return add(Node, Graph, "host", Count, {[Call = *Call](hipStream_t Stream) {
               return hipLaunchHostFunc(Stream, Call.fn, Call.userData);
             }});
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *Executable,
                                        hipGraph_t Graph, unsigned long long) {
  *Executable = reinterpret_cast<hipGraphExec_t>(Graph);
  return record("instantiate graph");
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t, hipGraphNode_t Node,
                                           const hipKernelNodeParams *Kernel) {
  *Node = toNode(*Kernel);
  return record("update kernel node");
}

hipError_t hipGraphExecDestroy(hipGraphExec_t) {
  return record("destroy graph");
}

hipError_t hipGraphLaunch(hipGraphExec_t Executable, hipStream_t Stream) {
  record("launch graph on stream %d", numberOf(Stream));
  for (hipGraphNode &Node : reinterpret_cast<hipGraph_t>(Executable)->Nodes)
    if (hipError_t Code = Node.Run(Stream))
      return Code;
  return hipSuccess;
}
