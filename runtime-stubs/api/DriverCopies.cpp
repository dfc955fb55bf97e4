// The driver API's forms of copies and fills, turned into the usual ones.
#include "api/ArrayHandles.h"

using namespace hipshot;

/// What the usual form counts x in: an array's elements, or bytes. It is 0 for
/// an array that does not exist.
static size_t unitOf(hipArray_t Handle) {
  Array *Found = nullptr;
  if (!Handle)
    return 1;
  return findArray(Handle, Found).ok() ? Found->Shape.Format.bytes() : 0;
}

static bool isValidSide(hipMemoryType Type, hipArray_t Handle, size_t X,
                        size_t Width) {
  if (Type != hipMemoryTypeArray)
    return Type == hipMemoryTypeHost || Type == hipMemoryTypeDevice ||
           Type == hipMemoryTypeUnified;
  const size_t Unit = unitOf(Handle);
  return Handle && Unit != 0 && (X | Width) % Unit == 0;
}

static hipMemcpyKind kindOf(hipMemoryType From, hipMemoryType To) {
  if (From == hipMemoryTypeUnified || To == hipMemoryTypeUnified)
    return hipMemcpyDefault;
  if (From == hipMemoryTypeHost)
    return To == From ? hipMemcpyHostToHost : hipMemcpyHostToDevice;
  return To == hipMemoryTypeHost ? hipMemcpyDeviceToHost
                                 : hipMemcpyDeviceToDevice;
}

/// A whole API call: runs Body on the usual form of Given.
template <class Function>
static hipError_t withBox(const HIP_MEMCPY3D *Given, Function Body) {
  if (!Given ||
      !isValidSide(Given->srcMemoryType, Given->srcArray, Given->srcXInBytes,
                   Given->WidthInBytes) ||
      !isValidSide(Given->dstMemoryType, Given->dstArray, Given->dstXInBytes,
                   Given->WidthInBytes))
    return finish(Error::InvalidValue);

  // A pitch or a height of 0 means that the rows or slices lie end to end.
  auto Volume = [&](const void *Base, size_t Pitch, size_t Height,
                    hipPos Corner) {
    return hipPitchedPtr{const_cast<void *>(Base),
                         Pitch ? Pitch : Corner.x + Given->WidthInBytes, 0,
                         Height ? Height : Corner.y + Given->Height};
  };
  hipMemcpy3DParms Box{};
  Box.srcPos = {Given->srcXInBytes, Given->srcY, Given->srcZ};
  if (Given->srcMemoryType == hipMemoryTypeArray)
    Box.srcArray = Given->srcArray;
  else
    Box.srcPtr =
        Volume(Given->srcMemoryType == hipMemoryTypeHost ? Given->srcHost
                                                         : Given->srcDevice,
               Given->srcPitch, Given->srcHeight, Box.srcPos);
  Box.dstPos = {Given->dstXInBytes, Given->dstY, Given->dstZ};
  if (Given->dstMemoryType == hipMemoryTypeArray)
    Box.dstArray = Given->dstArray;
  else
    Box.dstPtr =
        Volume(Given->dstMemoryType == hipMemoryTypeHost ? Given->dstHost
                                                         : Given->dstDevice,
               Given->dstPitch, Given->dstHeight, Box.dstPos);
  const size_t FromUnit = unitOf(Box.srcArray), ToUnit = unitOf(Box.dstArray);
  if (!FromUnit || !ToUnit)
    return finish(Error::InvalidValue);
  Box.srcPos.x /= FromUnit;
  Box.dstPos.x /= ToUnit;
  Box.extent = {Given->WidthInBytes / std::max(FromUnit, ToUnit), Given->Height,
                Given->Depth};
  Box.kind = kindOf(Given->srcMemoryType, Given->dstMemoryType);
  return Body(&Box);
}

template <class Function>
static hipError_t withBox(const hip_Memcpy2D *Given, Function Body) {
  if (!Given)
    return finish(Error::InvalidValue);
  HIP_MEMCPY3D Slice{};
  Slice.srcXInBytes = Given->srcXInBytes;
  Slice.srcY = Given->srcY;
  Slice.srcMemoryType = Given->srcMemoryType;
  Slice.srcHost = Given->srcHost;
  Slice.srcDevice = Given->srcDevice;
  Slice.srcArray = Given->srcArray;
  Slice.srcPitch = Given->srcPitch;
  Slice.dstXInBytes = Given->dstXInBytes;
  Slice.dstY = Given->dstY;
  Slice.dstMemoryType = Given->dstMemoryType;
  Slice.dstHost = Given->dstHost;
  Slice.dstDevice = Given->dstDevice;
  Slice.dstArray = Given->dstArray;
  Slice.dstPitch = Given->dstPitch;
  Slice.WidthInBytes = Given->WidthInBytes;
  Slice.Height = Given->Height;
  Slice.Depth = 1;
  return withBox(&Slice, Body);
}

template <class Function>
static hipError_t withFill(const HIP_MEMSET_NODE_PARAMS *Given, Function Body) {
  if (!Given)
    return finish(Error::InvalidValue);
  const hipMemsetParams Usual{Given->dst,   Given->elementSize, Given->height,
                              Given->pitch, Given->value,       Given->width};
  return Body(&Usual);
}

hipError_t hipMemcpyParam2D(const hip_Memcpy2D *Given) {
  return withBox(Given, hipMemcpy3D);
}

hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D *Given,
                                 hipStream_t Handle) {
  return withBox(Given,
                 [&](auto *Box) { return hipMemcpy3DAsync(Box, Handle); });
}

hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D *Given) {
  return hipMemcpyParam2D(Given);
}

hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D *Given) {
  return withBox(Given, hipMemcpy3D);
}

hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D *Given, hipStream_t Handle) {
  return withBox(Given,
                 [&](auto *Box) { return hipMemcpy3DAsync(Box, Handle); });
}

hipError_t hipDrvGraphAddMemcpyNode(hipGraphNode_t *Node, hipGraph_t Owner,
                                    const hipGraphNode_t *After, size_t Count,
                                    const HIP_MEMCPY3D *Given, hipCtx_t) {
  return withBox(Given, [&](auto *Box) {
    return hipGraphAddMemcpyNode(Node, Owner, After, Count, Box);
  });
}

hipError_t hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t Node,
                                          const HIP_MEMCPY3D *Given) {
  return withBox(
      Given, [&](auto *Box) { return hipGraphMemcpyNodeSetParams(Node, Box); });
}

hipError_t hipDrvGraphExecMemcpyNodeSetParams(hipGraphExec_t Exec,
                                              hipGraphNode_t Node,
                                              const HIP_MEMCPY3D *Given,
                                              hipCtx_t) {
  return withBox(Given, [&](auto *Box) {
    return hipGraphExecMemcpyNodeSetParams(Exec, Node, Box);
  });
}

hipError_t hipDrvGraphMemcpyNodeGetParams(hipGraphNode_t Node,
                                          HIP_MEMCPY3D *Result) {
  hipMemcpy3DParms Box{};
  if (hipError_t Code = hipGraphMemcpyNodeGetParams(Node, &Box))
    return Code;
  auto TypeOf = [&](hipArray_t Handle, hipMemcpyKind WithDevice) {
    if (Handle)
      return hipMemoryTypeArray;
    if (Box.kind == hipMemcpyDefault)
      return hipMemoryTypeUnified;
    return Box.kind == hipMemcpyHostToHost || Box.kind == WithDevice
               ? hipMemoryTypeHost
               : hipMemoryTypeDevice;
  };
  const hipMemoryType From = TypeOf(Box.srcArray, hipMemcpyHostToDevice),
                      To = TypeOf(Box.dstArray, hipMemcpyDeviceToHost);
  const size_t FromUnit = unitOf(Box.srcArray), ToUnit = unitOf(Box.dstArray);
  void *Source = Box.srcPtr.ptr, *Target = Box.dstPtr.ptr;
  const bool FromHost = From == hipMemoryTypeHost,
             ToHost = To == hipMemoryTypeHost;
  return finish(
      store(Result, HIP_MEMCPY3D{Box.srcPos.x * FromUnit,
                                 Box.srcPos.y,
                                 Box.srcPos.z,
                                 0,
                                 From,
                                 FromHost ? Source : nullptr,
                                 FromHost ? nullptr : Source,
                                 Box.srcArray,
                                 Box.srcPtr.pitch,
                                 Box.srcPtr.ysize,
                                 Box.dstPos.x * ToUnit,
                                 Box.dstPos.y,
                                 Box.dstPos.z,
                                 0,
                                 To,
                                 ToHost ? Target : nullptr,
                                 ToHost ? nullptr : Target,
                                 Box.dstArray,
                                 Box.dstPtr.pitch,
                                 Box.dstPtr.ysize,
                                 Box.extent.width * std::max(FromUnit, ToUnit),
                                 Box.extent.height,
                                 Box.extent.depth}));
}

hipError_t hipDrvGraphAddMemsetNode(hipGraphNode_t *Node, hipGraph_t Owner,
                                    const hipGraphNode_t *After, size_t Count,
                                    const HIP_MEMSET_NODE_PARAMS *Given,
                                    hipCtx_t) {
  return withFill(Given, [&](auto *Usual) {
    return hipGraphAddMemsetNode(Node, Owner, After, Count, Usual);
  });
}

hipError_t
hipDrvGraphExecMemsetNodeSetParams(hipGraphExec_t Exec, hipGraphNode_t Node,
                                   const HIP_MEMSET_NODE_PARAMS *Given,
                                   hipCtx_t) {
  return withFill(Given, [&](auto *Usual) {
    return hipGraphExecMemsetNodeSetParams(Exec, Node, Usual);
  });
}

hipError_t hipDrvGraphAddMemFreeNode(hipGraphNode_t *Node, hipGraph_t Owner,
                                     const hipGraphNode_t *After, size_t Count,
                                     hipDeviceptr_t Base) {
  return hipGraphAddMemFreeNode(Node, Owner, After, Count, Base);
}
