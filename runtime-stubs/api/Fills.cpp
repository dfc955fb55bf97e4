#include "api/Describe.h"
#include "memory/Memory.h"
#include "streams/Blocking.h"

using namespace hipshot;

Status hipshot::checkFill(Device &On, const Fill &Work) {
  if (!Work.To || (!findAllocation(Work.To) && !mayHoldForeignMemory(On)))
    return {Error::InvalidValue,
            "a fill was given memory that the device does not have; check that "
            "the pointer comes from hipMalloc and was not freed"};
  if (Work.Height > 1 && Work.Width > Work.Pitch)
    return {Error::InvalidValue,
            "a fill is wider than its pitch; give both in bytes"};
  return {};
}

/// Runs Work on Slices slices, which lie SlicePitch bytes apart.
static hipError_t fill(Fill Work, hipStream_t Handle, Completion Mode,
                       size_t Slices = 1, size_t SlicePitch = 0) {
  return withStream(Handle, [&](Stream &On) -> Status {
    if (!Work.Width || !Work.Height || !Slices)
      return {};
    HIPSHOT_TRY(checkFill(On.device(), Work));
    std::optional<Allocation> Block = findAllocation(Work.To);
    const void *Start = Work.To;
    for (size_t Slice = 0; Slice < Slices; ++Slice) {
      if (Block && Slice && Slice * SlicePitch >= Block->Size)
        return {
            Error::InvalidValue,
            "a 3D fill runs past the end of its allocation; check its depth"};
      HIPSHOT_TRY(On.fill(Work));
      Work.To = static_cast<char *>(Work.To) + SlicePitch;
    }
    return Mode == Completion::Blocking ? finishBlockingFill(On, Start)
                                        : Status();
  });
}

template <class Element>
static hipError_t fillElements(void *To, Element Value, size_t Count,
                               hipStream_t Handle, Completion Mode) {
  if (Count > SIZE_MAX / sizeof Value)
    return finish(Error::InvalidValue);
  return fill({To, Value, sizeof Value, Count * sizeof Value}, Handle, Mode);
}

static hipError_t fillBox(hipPitchedPtr Volume, int Value, hipExtent Box,
                          hipStream_t Handle, Completion Mode) {
  if (Box.width > Volume.pitch || (Box.depth > 1 && Box.height > Volume.ysize))
    return finish({Error::InvalidValue, "a fill is larger than its pitch or "
                                        "its slices; give widths in bytes"});
  Fill Work{Volume.ptr, uint8_t(Value), 1, Box.width, Box.height, Volume.pitch};
  // The rows of whole slices are evenly spaced.
  if (Box.height == Volume.ysize &&
      !__builtin_mul_overflow(Box.height, Box.depth, &Work.Height))
    return fill(Work, Handle, Mode);
  Work.Height = Box.height;
  return fill(Work, Handle, Mode, Box.depth, Volume.pitch * Volume.ysize);
}

hipError_t hipMemset(void *To, int Value, size_t Bytes) {
  return hipMemsetD8(To, Value, Bytes);
}

hipError_t hipMemsetAsync(void *To, int Value, size_t Bytes,
                          hipStream_t Handle) {
  return hipMemsetD8Async(To, Value, Bytes, Handle);
}

hipError_t hipMemsetD8(hipDeviceptr_t To, uint8_t Value, size_t Count) {
  return fillElements(To, Value, Count, nullptr, Completion::Blocking);
}

hipError_t hipMemsetD8Async(hipDeviceptr_t To, uint8_t Value, size_t Count,
                            hipStream_t Handle) {
  return fillElements(To, Value, Count, Handle, Completion::Asynchronous);
}

hipError_t hipMemsetD16(hipDeviceptr_t To, uint16_t Value, size_t Count) {
  return fillElements(To, Value, Count, nullptr, Completion::Blocking);
}

hipError_t hipMemsetD16Async(hipDeviceptr_t To, uint16_t Value, size_t Count,
                             hipStream_t Handle) {
  return fillElements(To, Value, Count, Handle, Completion::Asynchronous);
}

hipError_t hipMemsetD32(hipDeviceptr_t To, int Value, size_t Count) {
  return fillElements(To, uint32_t(Value), Count, nullptr,
                      Completion::Blocking);
}

hipError_t hipMemsetD32Async(hipDeviceptr_t To, int Value, size_t Count,
                             hipStream_t Handle) {
  return fillElements(To, uint32_t(Value), Count, Handle,
                      Completion::Asynchronous);
}

hipError_t hipMemset2D(void *To, size_t Pitch, int Value, size_t Width,
                       size_t Height) {
  return hipMemset3D({To, Pitch, Width, Height}, Value, {Width, Height, 1});
}

hipError_t hipMemset2DAsync(void *To, size_t Pitch, int Value, size_t Width,
                            size_t Height, hipStream_t Handle) {
  return hipMemset3DAsync({To, Pitch, Width, Height}, Value, {Width, Height, 1},
                          Handle);
}

hipError_t hipMemset3D(hipPitchedPtr Volume, int Value, hipExtent Box) {
  return fillBox(Volume, Value, Box, nullptr, Completion::Blocking);
}

hipError_t hipMemset3DAsync(hipPitchedPtr Volume, int Value, hipExtent Box,
                            hipStream_t Handle) {
  return fillBox(Volume, Value, Box, Handle, Completion::Asynchronous);
}
