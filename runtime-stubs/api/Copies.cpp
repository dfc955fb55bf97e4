#include "api/ArrayHandles.h"
#include "api/Describe.h"
#include "memory/Freed.h"
#include "memory/Memory.h"
#include "streams/Blocking.h"
#include "streams/Staging.h"

using namespace hipshot;

static bool isEmpty(const Copy &Work) {
  return !Work.Width || !Work.Height || !Work.Depth;
}

/// An address that was freed may since have become the program's own memory. It
/// has not if the direction calls it the device's, and is right about the other
/// side.
static bool usesFreedMemory(const Copy &Work, hipMemcpyKind Kind) {
  const bool Within =
      Kind == hipMemcpyDeviceToDevice || Kind == hipMemcpyDeviceToDeviceNoCU;
  auto IsFreed = [&](const void *Side, const void *Other,
                     hipMemcpyKind WithHost) {
    if (!wasFreed(Side))
      return false;
    std::optional<Allocation> Block = findAllocation(Other);
    return Within || (Kind == WithHost && (!Block || Block->HostBase)) ||
           !isReadable(Side);
  };
  return IsFreed(Work.To, Work.From, hipMemcpyHostToDevice) ||
         IsFreed(Work.From, Work.To, hipMemcpyDeviceToHost);
}

Status hipshot::checkCopy(Device &On, const Copy &Work, hipMemcpyKind Kind) {
  if (isEmpty(Work))
    return {};
  if (!Work.To || !Work.From)
    return {
        Error::InvalidValue,
        "a copy was given a null pointer; check that its memory was allocated"};
  if (Kind > hipMemcpyDefault && Kind != hipMemcpyDeviceToDeviceNoCU)
    return {toError(hipErrorInvalidMemcpyDirection),
            "a copy has an unknown direction; pass a hipMemcpyKind"};
  // Otherwise the addresses alone decide the direction, as on AMD's runtime.
  bool NamesDevice = Kind != hipMemcpyHostToHost && Kind != hipMemcpyDefault;
  if (NamesDevice && !findAllocation(Work.To) && !findAllocation(Work.From) &&
      !mayHoldForeignMemory(On))
    return {Error::InvalidValue,
            "neither side of a copy is device memory; check that the pointer "
            "comes from hipMalloc and was not freed"};
  if (usesFreedMemory(Work, Kind) && !mayHoldForeignMemory(On))
    return {Error::InvalidValue, "a copy was given memory that has been freed; "
                                 "free it after its last use"};
  return {};
}

/// Such a corner would pass for the host's memory, or for another allocation.
static bool leavesAllocation(const void *Start, const void *Corner) {
  const std::optional<Allocation> From = findAllocation(Start);
  if (!From || From->Kind == MemoryKind::Registered)
    return false;
  const std::optional<Allocation> To = findAllocation(Corner);
  return !To || (From->Kind == MemoryKind::Mapped ? To->Kind != From->Kind
                                                  : To->Base != From->Base);
}

/// Finds the corner of the box that a 3D copy moves.
static Status locate(const hipPitchedPtr &Volume, hipPos Corner, hipExtent Box,
                     char *&Result) {
  if (Volume.pitch < Volume.xsize)
    return {toError(hipErrorInvalidPitchValue),
            "a 3D copy has a pitch below its xsize; give both in bytes"};
  bool RowsFit =
      Box.width <= Volume.pitch && Corner.x <= Volume.pitch - Box.width;
  bool OneSlice = Box.depth <= 1 && Corner.z == 0;
  bool SlicesFit = OneSlice || (Box.height <= Volume.ysize &&
                                Corner.y <= Volume.ysize - Box.height);
  if (!Volume.ptr || !RowsFit || !SlicesFit)
    return {Error::InvalidValue,
            "a 3D copy reaches outside its volume; check the pointer, position "
            "and extent, whose x is in bytes"};
  Result = static_cast<char *>(Volume.ptr) + Corner.x +
           (Corner.y + Corner.z * Volume.ysize) * Volume.pitch;
  if (Result != Volume.ptr && Box.width && Box.height && Box.depth &&
      leavesAllocation(Volume.ptr, Result))
    return {
        Error::InvalidValue,
        "a 3D copy starts past the end of an allocation; check its position"};
  return {};
}

static size_t inBytes(size_t Elements, const Array *Of) {
  return Of ? product(Elements, Of->Shape.Format.bytes()) : Elements;
}

/// Makes Volume describe the side, from the box's corner on.
static Status locateSide(const Array *Whole, hipPitchedPtr &Volume,
                         hipPos Corner, hipExtent Box) {
  char *First = nullptr;
  if (Whole) {
    HIPSHOT_TRY(require(!Volume.ptr));
    Corner.x = inBytes(Corner.x, Whole);
    HIPSHOT_TRY(locateInArray(*Whole, Corner, Box, First));
    Volume = {nullptr, Whole->Shape.rowBytes(), 0, Whole->Shape.rows()};
  } else {
    HIPSHOT_TRY(locate(Volume, Corner, Box, First));
  }
  Volume.ptr = First;
  return {};
}

Status hipshot::describeCopy(Device &On, const hipMemcpy3DParms *Parameters,
                             Copy &Result) {
  HIPSHOT_TRY(require(Parameters));
  auto [FromHandle, FromCorner, Source, ToHandle, ToCorner, Target, Box, Kind] =
      *Parameters;
  Array *From = nullptr, *To = nullptr;
  HIPSHOT_TRY(require((!FromHandle || findArray(FromHandle, From).ok()) &&
                      (!ToHandle || findArray(ToHandle, To).ok())));
  if (From && To && inBytes(1, From) != inBytes(1, To))
    return {Error::InvalidValue, "a 3D copy joins arrays whose elements differ "
                                 "in size; copy through linear memory"};
  Box.width = inBytes(Box.width, From ? From : To);
  HIPSHOT_TRY(locateSide(From, Source, FromCorner, Box));
  HIPSHOT_TRY(locateSide(To, Target, ToCorner, Box));
  Result = {Target.ptr,
            Source.ptr,
            Box.width,
            Box.height,
            Box.depth,
            Target.pitch,
            Source.pitch,
            Target.pitch * Target.ysize,
            Source.pitch * Source.ysize};
  return checkCopy(On, Result, Kind);
}

Status hipshot::checkPitch(size_t Width, size_t Pitch) {
  if (Width <= Pitch)
    return {};
  return {toError(hipErrorInvalidPitchValue),
          "a 2D copy is wider than its pitch; give both in bytes"};
}

Status hipshot::runCopy(Stream &On, const Copy &Work, Completion Mode) {
  if (isEmpty(Work))
    return {};
  return Mode == Completion::Blocking
             ? copyBlocking(On, Work)
             : copyOrStage(On, Work, /*WillWait=*/false);
}

static hipError_t copy(const Copy &Work, hipMemcpyKind Kind, hipStream_t Handle,
                       Completion Mode) {
  return withStream(Handle, [&](Stream &On) {
    HIPSHOT_TRY(checkCopy(On.device(), Work, Kind));
    return runCopy(On, Work, Mode);
  });
}

static hipError_t copyRows(void *To, size_t ToPitch, const void *From,
                           size_t FromPitch, size_t Width, size_t Height,
                           hipMemcpyKind Kind, hipStream_t Handle,
                           Completion Mode) {
  if (Status Fits = checkPitch(Width, std::min(ToPitch, FromPitch)); !Fits.ok())
    return finish(Fits);
  return copy({To, From, Width, Height, 1, ToPitch, FromPitch}, Kind, Handle,
              Mode);
}

static hipError_t copyBox(const hipMemcpy3DParms *Parameters,
                          hipStream_t Handle, Completion Mode) {
  return withStream(Handle, [&](Stream &On) {
    Copy Work;
    HIPSHOT_TRY(describeCopy(On.device(), Parameters, Work));
    return runCopy(On, Work, Mode);
  });
}

hipError_t hipMemcpy(void *To, const void *From, size_t Bytes,
                     hipMemcpyKind Kind) {
  return copy({To, From, Bytes}, Kind, nullptr, Completion::Blocking);
}

hipError_t hipMemcpyAsync(void *To, const void *From, size_t Bytes,
                          hipMemcpyKind Kind, hipStream_t Handle) {
  return copy({To, From, Bytes}, Kind, Handle, Completion::Asynchronous);
}

hipError_t hipMemcpyWithStream(void *To, const void *From, size_t Bytes,
                               hipMemcpyKind Kind, hipStream_t Handle) {
  return copy({To, From, Bytes}, Kind, Handle, Completion::Blocking);
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t To, const void *From, size_t Bytes) {
  return hipMemcpy(To, From, Bytes, hipMemcpyHostToDevice);
}

hipError_t hipMemcpyDtoH(void *To, hipDeviceptr_t From, size_t Bytes) {
  return hipMemcpy(To, From, Bytes, hipMemcpyDeviceToHost);
}

hipError_t hipMemcpyDtoD(hipDeviceptr_t To, hipDeviceptr_t From, size_t Bytes) {
  return hipMemcpy(To, From, Bytes, hipMemcpyDeviceToDevice);
}

hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t To, const void *From, size_t Bytes,
                              hipStream_t Handle) {
  return hipMemcpyAsync(To, From, Bytes, hipMemcpyHostToDevice, Handle);
}

hipError_t hipMemcpyDtoHAsync(void *To, hipDeviceptr_t From, size_t Bytes,
                              hipStream_t Handle) {
  return hipMemcpyAsync(To, From, Bytes, hipMemcpyDeviceToHost, Handle);
}

hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t To, hipDeviceptr_t From,
                              size_t Bytes, hipStream_t Handle) {
  return hipMemcpyAsync(To, From, Bytes, hipMemcpyDeviceToDevice, Handle);
}

// The copy is ordered with the work of both devices.
hipError_t hipMemcpyPeer(void *To, int ToDevice, const void *From,
                         int FromDevice, size_t Bytes) {
  return withStream(nullptr, [&](Stream &On) {
    for (int Index : {ToDevice, FromDevice}) {
      Device *Peer = nullptr;
      HIPSHOT_TRY(findDevice(Index, Peer));
      HIPSHOT_TRY(Peer->synchronize());
    }
    Copy Work{To, From, Bytes};
    HIPSHOT_TRY(checkCopy(On.device(), Work, hipMemcpyDeviceToDevice));
    HIPSHOT_TRY(runCopy(On, Work, Completion::Asynchronous));
    return On.synchronize();
  });
}

hipError_t hipMemcpyPeerAsync(void *To, int ToDevice, const void *From,
                              int FromDevice, size_t Bytes,
                              hipStream_t Handle) {
  for (int Index : {ToDevice, FromDevice}) {
    Device *Peer = nullptr;
    if (Status Found = findDevice(Index, Peer); !Found.ok())
      return finish(Found);
  }
  return hipMemcpyAsync(To, From, Bytes, hipMemcpyDeviceToDevice, Handle);
}

hipError_t hipMemcpy2D(void *To, size_t ToPitch, const void *From,
                       size_t FromPitch, size_t Width, size_t Height,
                       hipMemcpyKind Kind) {
  return copyRows(To, ToPitch, From, FromPitch, Width, Height, Kind, nullptr,
                  Completion::Blocking);
}

hipError_t hipMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                            size_t FromPitch, size_t Width, size_t Height,
                            hipMemcpyKind Kind, hipStream_t Handle) {
  return copyRows(To, ToPitch, From, FromPitch, Width, Height, Kind, Handle,
                  Completion::Asynchronous);
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms *Parameters) {
  return copyBox(Parameters, nullptr, Completion::Blocking);
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *Parameters,
                            hipStream_t Handle) {
  return copyBox(Parameters, Handle, Completion::Asynchronous);
}
