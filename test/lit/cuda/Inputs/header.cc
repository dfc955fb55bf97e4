// Compiles only if the backend's declarations agree with cuda.h.
#include "backends/cuda/Types.h"

#include <type_traits>

#define __CUDA_API_VERSION_INTERNAL
#include CUDA_H

namespace ours = hipshot::cuda;

#define CUDA_CONSTANT(Name, Value) static_assert((Name) == (Value));
#include "backends/cuda/Constants.def"

/// Whether our type may stand for theirs in a call.
template <class Ours, class Theirs>
constexpr bool Matches = [] {
  if constexpr (std::is_same_v<Ours, Theirs>)
    return true;
  else if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>)
    return Matches<std::remove_cv_t<std::remove_pointer_t<Ours>>,
                   std::remove_cv_t<std::remove_pointer_t<Theirs>>>;
  else if constexpr (std::is_same_v<Theirs, CUdeviceptr>)
    return std::is_pointer_v<Ours>;
  else
    return std::is_same_v<Ours, int> && std::is_enum_v<Theirs>;
}();

#define STANDS_FOR(Ours, Theirs)                                               \
  template <> constexpr bool Matches<Ours, Theirs> = true;

STANDS_FOR(ours::ArrayHandle, CUarray)
STANDS_FOR(ours::ContextHandle, CUcontext)
STANDS_FOR(ours::EventHandle, CUevent)
STANDS_FOR(ours::ExecutableHandle, CUgraphExec)
STANDS_FOR(ours::FunctionHandle, CUfunction)
STANDS_FOR(ours::GraphHandle, CUgraph)
STANDS_FOR(ours::ModuleHandle, CUmodule)
STANDS_FOR(ours::NodeHandle, CUgraphNode)
STANDS_FOR(ours::StreamHandle, CUstream)
STANDS_FOR(void, CUuuid)
STANDS_FOR(hipshot::SharedHandle, CUipcMemHandle)
STANDS_FOR(hipshot::SharedHandle, CUipcEventHandle)
static_assert(sizeof(hipshot::SharedHandle) == CU_IPC_HANDLE_SIZE);
STANDS_FOR(void, CUDA_RESOURCE_VIEW_DESC)

#define STRUCT(Ours, Theirs)                                                   \
  STANDS_FOR(ours::Ours, Theirs)                                               \
  static_assert(sizeof(ours::Ours) == sizeof(Theirs));                         \
  static_assert(alignof(ours::Ours) == alignof(Theirs));
#define FIELD(Ours, OurField, Theirs, TheirField)                              \
  static_assert(offsetof(ours::Ours, OurField) ==                              \
                offsetof(Theirs, TheirField));                                 \
  static_assert(sizeof(ours::Ours{}.OurField) == sizeof(Theirs{}.TheirField));

STRUCT(AttributeValue, CUlaunchAttributeValue)
STRUCT(LaunchAttribute, CUlaunchAttribute)
FIELD(LaunchAttribute, Id, CUlaunchAttribute, id)
FIELD(LaunchAttribute, Value, CUlaunchAttribute, value)

#define SHAPE(Ours, Theirs)                                                    \
  FIELD(Ours, Grid.X, Theirs, gridDimX)                                        \
  FIELD(Ours, Grid.Y, Theirs, gridDimY)                                        \
  FIELD(Ours, Grid.Z, Theirs, gridDimZ)                                        \
  FIELD(Ours, Block.X, Theirs, blockDimX)                                      \
  FIELD(Ours, Block.Y, Theirs, blockDimY)                                      \
  FIELD(Ours, Block.Z, Theirs, blockDimZ)                                      \
  FIELD(Ours, SharedBytes, Theirs, sharedMemBytes)

STRUCT(LaunchConfig, CUlaunchConfig)
SHAPE(LaunchConfig, CUlaunchConfig)
FIELD(LaunchConfig, Stream, CUlaunchConfig, hStream)
FIELD(LaunchConfig, Attributes, CUlaunchConfig, attrs)
FIELD(LaunchConfig, AttributeCount, CUlaunchConfig, numAttrs)

STRUCT(KernelNode, CUDA_KERNEL_NODE_PARAMS_v2)
SHAPE(KernelNode, CUDA_KERNEL_NODE_PARAMS_v2)
FIELD(KernelNode, Function, CUDA_KERNEL_NODE_PARAMS_v2, func)
FIELD(KernelNode, Arguments, CUDA_KERNEL_NODE_PARAMS_v2, kernelParams)
FIELD(KernelNode, Extra, CUDA_KERNEL_NODE_PARAMS_v2, extra)
FIELD(KernelNode, LibraryKernel, CUDA_KERNEL_NODE_PARAMS_v2, kern)
FIELD(KernelNode, Context, CUDA_KERNEL_NODE_PARAMS_v2, ctx)

#define SIDE(Ours, Theirs)                                                     \
  FIELD(CopyNode, Ours.X, CUDA_MEMCPY3D, Theirs##XInBytes)                     \
  FIELD(CopyNode, Ours.Y, CUDA_MEMCPY3D, Theirs##Y)                            \
  FIELD(CopyNode, Ours.Z, CUDA_MEMCPY3D, Theirs##Z)                            \
  FIELD(CopyNode, Ours.Level, CUDA_MEMCPY3D, Theirs##LOD)                      \
  FIELD(CopyNode, Ours.MemoryType, CUDA_MEMCPY3D, Theirs##MemoryType)          \
  FIELD(CopyNode, Ours.Host, CUDA_MEMCPY3D, Theirs##Host)                      \
  FIELD(CopyNode, Ours.Address, CUDA_MEMCPY3D, Theirs##Device)                 \
  FIELD(CopyNode, Ours.Array, CUDA_MEMCPY3D, Theirs##Array)                    \
  FIELD(CopyNode, Ours.Pitch, CUDA_MEMCPY3D, Theirs##Pitch)                    \
  FIELD(CopyNode, Ours.Height, CUDA_MEMCPY3D, Theirs##Height)

STRUCT(CopyNode, CUDA_MEMCPY3D)
SIDE(From, src)
SIDE(To, dst)
FIELD(CopyNode, Width, CUDA_MEMCPY3D, WidthInBytes)
FIELD(CopyNode, Height, CUDA_MEMCPY3D, Height)
FIELD(CopyNode, Depth, CUDA_MEMCPY3D, Depth)

STRUCT(FillNode, CUDA_MEMSET_NODE_PARAMS)
FIELD(FillNode, To, CUDA_MEMSET_NODE_PARAMS, dst)
FIELD(FillNode, Pitch, CUDA_MEMSET_NODE_PARAMS, pitch)
FIELD(FillNode, Value, CUDA_MEMSET_NODE_PARAMS, value)
FIELD(FillNode, ElementSize, CUDA_MEMSET_NODE_PARAMS, elementSize)
FIELD(FillNode, Elements, CUDA_MEMSET_NODE_PARAMS, width)
FIELD(FillNode, Height, CUDA_MEMSET_NODE_PARAMS, height)

STRUCT(HostNode, CUDA_HOST_NODE_PARAMS)
FIELD(HostNode, Function, CUDA_HOST_NODE_PARAMS, fn)
FIELD(HostNode, Data, CUDA_HOST_NODE_PARAMS, userData)

STRUCT(ArrayDescription, CUDA_ARRAY3D_DESCRIPTOR)
FIELD(ArrayDescription, Width, CUDA_ARRAY3D_DESCRIPTOR, Width)
FIELD(ArrayDescription, Height, CUDA_ARRAY3D_DESCRIPTOR, Height)
FIELD(ArrayDescription, Depth, CUDA_ARRAY3D_DESCRIPTOR, Depth)
FIELD(ArrayDescription, Format, CUDA_ARRAY3D_DESCRIPTOR, Format)
FIELD(ArrayDescription, Channels, CUDA_ARRAY3D_DESCRIPTOR, NumChannels)
FIELD(ArrayDescription, Flags, CUDA_ARRAY3D_DESCRIPTOR, Flags)

STRUCT(ResourceDescription, CUDA_RESOURCE_DESC)
FIELD(ResourceDescription, Type, CUDA_RESOURCE_DESC, resType)
FIELD(ResourceDescription, Memory, CUDA_RESOURCE_DESC, res.array.hArray)
FIELD(ResourceDescription, Memory, CUDA_RESOURCE_DESC, res.pitch2D.devPtr)
FIELD(ResourceDescription, Format, CUDA_RESOURCE_DESC, res.pitch2D.format)
FIELD(ResourceDescription, Channels, CUDA_RESOURCE_DESC,
      res.pitch2D.numChannels)
FIELD(ResourceDescription, Width, CUDA_RESOURCE_DESC, res.pitch2D.width)
FIELD(ResourceDescription, Width, CUDA_RESOURCE_DESC, res.linear.sizeInBytes)
FIELD(ResourceDescription, Height, CUDA_RESOURCE_DESC, res.pitch2D.height)
FIELD(ResourceDescription, Pitch, CUDA_RESOURCE_DESC, res.pitch2D.pitchInBytes)
FIELD(ResourceDescription, Flags, CUDA_RESOURCE_DESC, flags)

STRUCT(TextureDescription, CUDA_TEXTURE_DESC)
FIELD(TextureDescription, AddressModes, CUDA_TEXTURE_DESC, addressMode)
FIELD(TextureDescription, FilterMode, CUDA_TEXTURE_DESC, filterMode)
FIELD(TextureDescription, Flags, CUDA_TEXTURE_DESC, flags)
FIELD(TextureDescription, BorderColor, CUDA_TEXTURE_DESC, borderColor)

STRUCT(MemoryProperties, CUmemAllocationProp)
FIELD(MemoryProperties, Type, CUmemAllocationProp, type)
FIELD(MemoryProperties, HandleTypes, CUmemAllocationProp, requestedHandleTypes)
FIELD(MemoryProperties, LocationType, CUmemAllocationProp, location.type)
FIELD(MemoryProperties, Device, CUmemAllocationProp, location.id)

STRUCT(MemoryAccess, CUmemAccessDesc)
FIELD(MemoryAccess, LocationType, CUmemAccessDesc, location.type)
FIELD(MemoryAccess, Device, CUmemAccessDesc, location.id)
FIELD(MemoryAccess, Flags, CUmemAccessDesc, flags)

STRUCT(Edge, CUgraphEdgeData)
FIELD(Edge, FromPort, CUgraphEdgeData, from_port)
FIELD(Edge, ToPort, CUgraphEdgeData, to_port)
FIELD(Edge, Type, CUgraphEdgeData, type)

template <class... Ours, class... Theirs>
constexpr bool Matches<ours::Result(Ours...), CUresult(Theirs...)> =
    (Matches<Ours, Theirs> && ...);

using namespace ours;
using hipshot::SharedHandle;
#define CUDA_SYMBOL(Name, ...)                                                 \
  static_assert(Matches<Result(__VA_ARGS__), decltype(::Name)>, #Name);
#include EXPORTED_SYMBOLS
