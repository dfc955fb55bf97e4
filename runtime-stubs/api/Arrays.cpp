// Making, describing and freeing arrays.
#include "api/ArrayHandles.h"

using namespace hipshot;

Status hipshot::findArray(hipArray_const_t Handle, Array *&Result) {
  if (Array::find(const_cast<hipArray_t>(Handle), Result).ok())
    return {};
  return {Error::InvalidHandle, "an array was used that is freed or was never "
                                "made; check the array argument"};
}

Status hipshot::toFormat(const hipChannelFormatDesc &Given,
                         TexelFormat &Result) {
  const auto [X, Y, Z, W, Kind] = Given;
  const bool HasBits =
      X == 16 || X == 32 || (X == 8 && Kind != hipChannelFormatKindFloat);
  const bool AreAlike = (Y == 0 || Y == X) && (Z == 0 || Z == Y) && W == Z;
  if (!HasBits || !AreAlike || unsigned(Kind) > hipChannelFormatKindFloat)
    return {Error::InvalidValue,
            "a channel format is invalid; use 1, 2 or 4 equal channels of 8, "
            "16 or 32 bits"};
  Result = {TexelFormat::Number(Kind), unsigned(X / 8),
            unsigned((X + Y + Z + W) / X)};
  return {};
}

static hipChannelFormatDesc channelsOf(const TexelFormat &Format) {
  auto Bits = [&](unsigned Channel) {
    return Channel < Format.Channels ? int(Format.ChannelBytes * 8) : 0;
  };
  return {Bits(0), Bits(1), Bits(2), Bits(3),
          hipChannelFormatKind(Format.Kind)};
}

hipChannelFormatDesc hipshot::toChannels(hipArray_Format Code,
                                         unsigned Channels) {
  for (auto Kind :
       {TexelFormat::Signed, TexelFormat::Unsigned, TexelFormat::Float})
    for (unsigned Bytes : {1, 2, 4})
      if (TexelFormat Format{Kind, Bytes, Channels};
          Format.code() == int(Code) && Channels <= 4)
        return channelsOf(Format);
  return {0, 0, 0, 0, hipChannelFormatKindNone};
}

hipChannelFormatDesc hipCreateChannelDesc(int X, int Y, int Z, int W,
                                          hipChannelFormatKind Kind) {
  return {X, Y, Z, W, Kind};
}

hipError_t hipMalloc3DArray(hipArray_t *Result,
                            const hipChannelFormatDesc *Channels,
                            hipExtent Extent, unsigned Flags) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Result && Channels));
    ArrayShape Shape{{}, Extent.width, Extent.height, Extent.depth, Flags};
    HIPSHOT_TRY(toFormat(*Channels, Shape.Format));
    Array *Made = nullptr;
    HIPSHOT_TRY(Array::create(On, Shape, Made));
    return store(Result, Made->handle());
  });
}

hipError_t hipMallocArray(hipArray_t *Result,
                          const hipChannelFormatDesc *Channels, size_t Width,
                          size_t Height, unsigned Flags) {
  return hipMalloc3DArray(Result, Channels, {Width, Height, 0}, Flags);
}

hipError_t hipArray3DCreate(hipArray_t *Result,
                            const HIP_ARRAY3D_DESCRIPTOR *Given) {
  if (!Given)
    return finish(Error::InvalidValue);
  hipChannelFormatDesc Channels = toChannels(Given->Format, Given->NumChannels);
  return hipMalloc3DArray(Result, &Channels,
                          {Given->Width, Given->Height, Given->Depth},
                          Given->Flags);
}

hipError_t hipArrayCreate(hipArray_t *Result,
                          const HIP_ARRAY_DESCRIPTOR *Given) {
  if (!Given)
    return finish(Error::InvalidValue);
  hipChannelFormatDesc Channels = toChannels(Given->Format, Given->NumChannels);
  return hipMallocArray(Result, &Channels, Given->Width, Given->Height);
}

// The codes are those of AMD's runtime.
hipError_t hipFreeArray(hipArray_t Handle) {
  return withCurrentDevice([&](Device &) -> Status {
    HIPSHOT_TRY(require(Handle));
    Array *Doomed = nullptr;
    if (!Array::find(Handle, Doomed).ok())
      return toError(hipErrorContextIsDestroyed);
    return Doomed->IsLevel ? Status() : Array::destroy(*Doomed);
  });
}

hipError_t hipArrayDestroy(hipArray_t Handle) { return hipFreeArray(Handle); }

hipError_t hipGetChannelDesc(hipChannelFormatDesc *Result,
                             hipArray_const_t Handle) {
  return withFound(findArray, Handle, [&](Array &Found) {
    return store(Result, channelsOf(Found.Shape.Format));
  });
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc *Channels, hipExtent *Extent,
                           unsigned *Flags, hipArray_t Handle) {
  return withFound(findArray, Handle, [&](Array &Found) {
    const ArrayShape &Shape = Found.Shape;
    if (Channels)
      *Channels = channelsOf(Shape.Format);
    if (Extent)
      *Extent = {Shape.Width, Shape.Height, Shape.Depth};
    if (Flags)
      *Flags = Shape.Flags;
    return require(Channels || Extent || Flags);
  });
}

hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR *Result,
                                   hipArray_t Handle) {
  return withFound(findArray, Handle, [&](Array &Found) {
    const auto &[Format, Width, Height, Depth, Flags] = Found.Shape;
    return store(Result, HIP_ARRAY3D_DESCRIPTOR{Width, Height, Depth,
                                                hipArray_Format(Format.code()),
                                                Format.Channels, Flags});
  });
}

hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR *Result,
                                 hipArray_t Handle) {
  return withFound(findArray, Handle, [&](Array &Found) {
    const ArrayShape &Shape = Found.Shape;
    return store(Result,
                 HIP_ARRAY_DESCRIPTOR{Shape.Width, Shape.Height,
                                      hipArray_Format(Shape.Format.code()),
                                      Shape.Format.Channels});
  });
}
