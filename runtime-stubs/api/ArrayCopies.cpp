// Copies of rows to and from arrays. hipMemcpy3D and the driver's forms are
// with the other copies.
#include "api/ArrayHandles.h"
#include "api/Describe.h"
#include "memory/Memory.h"

using namespace hipshot;

Status hipshot::locateInArray(const Array &Whole, hipPos Corner, hipExtent Box,
                              char *&Result) {
  const ArrayShape &Shape = Whole.Shape;
  auto Fits = [](size_t Start, size_t Length, size_t Room) {
    return Length <= Room && Start <= Room - Length;
  };
  if (!Fits(Corner.x, Box.width, Shape.rowBytes()) ||
      !Fits(Corner.y, Box.height, Shape.rows()) ||
      !Fits(Corner.z, Box.depth, Shape.slices()))
    return {Error::InvalidValue,
            "a copy reaches outside its array; check the position and size"};
  if ((Corner.x | Box.width) % Shape.Format.bytes() != 0)
    return {Error::InvalidValue, "a copy takes part of an array's element; "
                                 "give its offset and width in bytes"};
  Result = Whole.Block.Base + Corner.x + Corner.y * Shape.rowBytes() +
           Corner.z * Shape.sliceBytes();
  return {};
}

namespace {

/// One side of a copy: a place in an array, or else linear memory.
struct RowSide {
  std::optional<hipArray_const_t> Handle;
  size_t X = 0, Y = 0;
  char *Address = nullptr;
  size_t Pitch = 0;

  /// Sets Address and Pitch for an array.
  Status resolve(size_t Width, size_t Height) {
    if (!Handle)
      return checkPitch(Width, Pitch);
    Array *Whole = nullptr;
    HIPSHOT_TRY(findArray(*Handle, Whole));
    Pitch = Whole->Shape.rowBytes();
    return locateInArray(*Whole, {X, Y, 0}, {Width, Height, 1}, Address);
  }
};

} // namespace

static RowSide inArray(hipArray_const_t Handle, size_t X, size_t Y = 0) {
  return {Handle, X, Y};
}

static RowSide inMemory(const void *Address, size_t Pitch) {
  return {.Handle = std::nullopt,
          .Address = static_cast<char *>(const_cast<void *>(Address)),
          .Pitch = Pitch};
}

static Status describeRows(Device &On, RowSide To, RowSide From, size_t Width,
                           size_t Height, hipMemcpyKind Kind, Copy &Result) {
  HIPSHOT_TRY(To.resolve(Width, Height));
  HIPSHOT_TRY(From.resolve(Width, Height));
  Result = {To.Address, From.Address, Width, Height, 1, To.Pitch, From.Pitch};
  return checkCopy(On, Result, Kind);
}

static hipError_t copyArrayRows(RowSide To, RowSide From, size_t Width,
                                size_t Height, hipMemcpyKind Kind,
                                hipStream_t Handle = nullptr,
                                Completion Mode = Completion::Blocking) {
  return withStream(Handle, [&](Stream &On) {
    Copy Work;
    HIPSHOT_TRY(describeRows(On.device(), To, From, Width, Height, Kind, Work));
    return runCopy(On, Work, Mode);
  });
}

static hipError_t copyFirstRow(RowSide To, RowSide From, size_t Bytes,
                               hipStream_t Handle = nullptr,
                               Completion Mode = Completion::Blocking) {
  // Unlike the other copies, these call a null array a wrong value.
  if (To.Handle == nullptr || From.Handle == nullptr)
    return finish(Error::InvalidValue);
  return copyArrayRows(To, From, Bytes, 1, hipMemcpyDefault, Handle, Mode);
}

/// Copies the rest of a row, whole rows and the start of one, or nothing.
static hipError_t copyAcrossRows(RowSide Place, RowSide Memory, size_t Bytes,
                                 hipMemcpyKind Kind, bool ToArray) {
  return withStream(nullptr, [&](Stream &On) -> Status {
    HIPSHOT_TRY(require(Place.Handle != nullptr));
    HIPSHOT_TRY(Place.resolve(0, 1));
    std::vector<Copy> Parts;
    while (Bytes != 0) {
      const size_t Width = std::min(Bytes, Place.Pitch - Place.X);
      const size_t Height = Width == Place.Pitch ? Bytes / Width : 1;
      Memory.Pitch = Width;
      Copy &Part = Parts.emplace_back();
      HIPSHOT_TRY(describeRows(On.device(), ToArray ? Place : Memory,
                               ToArray ? Memory : Place, Width, Height, Kind,
                               Part));
      if (bool Pageable = false; Width != 0)
        HIPSHOT_TRY(checkBounds(Part, Pageable));
      Place.X = 0;
      Place.Y += Height;
      Memory.Address += Width * Height;
      Bytes -= Width * Height;
    }
    for (const Copy &Part : Parts)
      HIPSHOT_TRY(runCopy(On, Part, Completion::Blocking));
    return {};
  });
}

hipError_t hipMemcpy2DToArray(hipArray_t To, size_t X, size_t Y,
                              const void *From, size_t Pitch, size_t Width,
                              size_t Height, hipMemcpyKind Kind) {
  return copyArrayRows(inArray(To, X, Y), inMemory(From, Pitch), Width, Height,
                       Kind);
}

hipError_t hipMemcpy2DToArrayAsync(hipArray_t To, size_t X, size_t Y,
                                   const void *From, size_t Pitch, size_t Width,
                                   size_t Height, hipMemcpyKind Kind,
                                   hipStream_t Handle) {
  return copyArrayRows(inArray(To, X, Y), inMemory(From, Pitch), Width, Height,
                       Kind, Handle, Completion::Asynchronous);
}

hipError_t hipMemcpy2DFromArray(void *To, size_t Pitch, hipArray_const_t From,
                                size_t X, size_t Y, size_t Width, size_t Height,
                                hipMemcpyKind Kind) {
  return copyArrayRows(inMemory(To, Pitch), inArray(From, X, Y), Width, Height,
                       Kind);
}

hipError_t hipMemcpy2DFromArrayAsync(void *To, size_t Pitch,
                                     hipArray_const_t From, size_t X, size_t Y,
                                     size_t Width, size_t Height,
                                     hipMemcpyKind Kind, hipStream_t Handle) {
  return copyArrayRows(inMemory(To, Pitch), inArray(From, X, Y), Width, Height,
                       Kind, Handle, Completion::Asynchronous);
}

hipError_t hipMemcpy2DArrayToArray(hipArray_t To, size_t ToX, size_t ToY,
                                   hipArray_const_t From, size_t FromX,
                                   size_t FromY, size_t Width, size_t Height,
                                   hipMemcpyKind Kind) {
  return copyArrayRows(inArray(To, ToX, ToY), inArray(From, FromX, FromY),
                       Width, Height, Kind);
}

hipError_t hipMemcpyToArray(hipArray_t To, size_t X, size_t Y, const void *From,
                            size_t Bytes, hipMemcpyKind Kind) {
  return copyAcrossRows(inArray(To, X, Y), inMemory(From, 0), Bytes, Kind,
                        /*ToArray=*/true);
}

hipError_t hipMemcpyFromArray(void *To, hipArray_const_t From, size_t X,
                              size_t Y, size_t Bytes, hipMemcpyKind Kind) {
  return copyAcrossRows(inArray(From, X, Y), inMemory(To, 0), Bytes, Kind,
                        /*ToArray=*/false);
}

hipError_t hipMemcpyHtoA(hipArray_t To, size_t Offset, const void *From,
                         size_t Bytes) {
  return copyFirstRow(inArray(To, Offset), inMemory(From, Bytes), Bytes);
}

hipError_t hipMemcpyHtoAAsync(hipArray_t To, size_t Offset, const void *From,
                              size_t Bytes, hipStream_t Handle) {
  return copyFirstRow(inArray(To, Offset), inMemory(From, Bytes), Bytes, Handle,
                      Completion::Asynchronous);
}

hipError_t hipMemcpyAtoH(void *To, hipArray_t From, size_t Offset,
                         size_t Bytes) {
  return copyFirstRow(inMemory(To, Bytes), inArray(From, Offset), Bytes);
}

hipError_t hipMemcpyAtoHAsync(void *To, hipArray_t From, size_t Offset,
                              size_t Bytes, hipStream_t Handle) {
  return copyFirstRow(inMemory(To, Bytes), inArray(From, Offset), Bytes, Handle,
                      Completion::Asynchronous);
}

hipError_t hipMemcpyDtoA(hipArray_t To, size_t Offset, hipDeviceptr_t From,
                         size_t Bytes) {
  return hipMemcpyHtoA(To, Offset, From, Bytes);
}

hipError_t hipMemcpyAtoD(hipDeviceptr_t To, hipArray_t From, size_t Offset,
                         size_t Bytes) {
  return hipMemcpyAtoH(To, From, Offset, Bytes);
}

hipError_t hipMemcpyAtoA(hipArray_t To, size_t ToOffset, hipArray_t From,
                         size_t FromOffset, size_t Bytes) {
  return copyFirstRow(inArray(To, ToOffset), inArray(From, FromOffset), Bytes);
}
