// The types of NVIDIA's driver API that the backend uses, in its binary layout.
// test/lit/cuda/header.test compares them with cuda.h.
#pragma once

#include "contract/DeviceInfo.h"

namespace hipshot::cuda {

#define CUDA_CONSTANT(Name, Value) inline constexpr int Name = Value;
#include "backends/cuda/Constants.def"

using Result = int;
using ArrayHandle = struct OpaqueArray *;
using ContextHandle = struct OpaqueContext *;
using EventHandle = struct OpaqueEvent *;
using ExecutableHandle = struct OpaqueExecutable *;
using FunctionHandle = struct OpaqueFunction *;
using GraphHandle = struct OpaqueGraph *;
using MemoryHandle = unsigned long long;
using ModuleHandle = struct OpaqueModule *;
using NodeHandle = struct OpaqueNode *;
using StreamHandle = struct OpaqueStream *;

/// CUlaunchAttributeValue
struct AttributeValue {
  alignas(8) int Words[16];
};

/// CUlaunchAttribute
struct LaunchAttribute {
  int Id;
  AttributeValue Value;
};

/// CUlaunchConfig
struct LaunchConfig {
  Dim3 Grid, Block;
  unsigned SharedBytes;
  StreamHandle Stream;
  const LaunchAttribute *Attributes;
  unsigned AttributeCount;
};

/// CUDA_KERNEL_NODE_PARAMS_v2
struct KernelNode {
  FunctionHandle Function;
  Dim3 Grid, Block;
  unsigned SharedBytes;
  void **Arguments;
  const void *const *Extra;
  void *LibraryKernel = nullptr;
  ContextHandle Context = nullptr;
};

/// CUDA_MEMCPY3D
struct CopyNode {
  struct Side {
    size_t X = 0, Y = 0, Z = 0, Level = 0;
    int MemoryType = CU_MEMORYTYPE_UNIFIED;
    const void *Host = nullptr, *Address = nullptr;
    const void *Array = nullptr, *Reserved = nullptr;
    size_t Pitch = 0, Height = 0;
  };

  Side From, To;
  size_t Width, Height, Depth;
};

/// CUDA_MEMSET_NODE_PARAMS
struct FillNode {
  void *To;
  size_t Pitch;
  unsigned Value, ElementSize;
  size_t Elements, Height;
};

/// CUDA_HOST_NODE_PARAMS
struct HostNode {
  void (*Function)(void *);
  void *Data;
};

/// CUDA_ARRAY3D_DESCRIPTOR
struct ArrayDescription {
  size_t Width, Height, Depth;
  int Format;
  unsigned Channels, Flags;
};

/// CUDA_RESOURCE_DESC, whose union's members all begin alike.
struct ResourceDescription {
  int Type = 0;
  /// An address or an array.
  const void *Memory = nullptr;
  int Format = 0;
  unsigned Channels = 0;
  /// The width of linear memory is in bytes.
  size_t Width = 0, Height = 0, Pitch = 0;
  int Reserved[22] = {};
  unsigned Flags = 0;
};

/// CUDA_TEXTURE_DESC
struct TextureDescription {
  int AddressModes[3] = {}, FilterMode = 0;
  unsigned Flags = 0;
  int ForMipmaps[5] = {};
  float BorderColor[4] = {};
  int Reserved[12] = {};
};

/// CUmemAllocationProp
struct MemoryProperties {
  int Type = CU_MEM_ALLOCATION_TYPE_PINNED, HandleTypes = 0;
  int LocationType = CU_MEM_LOCATION_TYPE_DEVICE, Device = 0;
  void *Reserved[2] = {};
};

/// CUmemAccessDesc
struct MemoryAccess {
  int LocationType = CU_MEM_LOCATION_TYPE_DEVICE, Device = 0, Flags = 0;
};

/// CUgraphEdgeData
struct Edge {
  unsigned char FromPort = 0, ToPort = 0, Type = 0, Reserved[5] = {};
};

} // namespace hipshot::cuda
