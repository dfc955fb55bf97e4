// The texture primitives of textures.h, in software.
#pragma once

#include <hipshot/texture_record.h>

namespace __hipshot {
namespace target {

template <class Object>
__HIPSHOT_DEVICE const TextureRecord &recordOf(Object *Handle) {
  return *reinterpret_cast<const TextureRecord *>(Handle);
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE unsigned widenHalf(unsigned Bits) {
  unsigned Magnitude = Bits & 0x7fff;
  unsigned Bias = Magnitude >= 0x7c00 ? 0x70000000 : 0x38000000;
  return (Bits & 0x8000) << 16 |
         (Magnitude < 0x400 ? bitCast<unsigned>(Magnitude / 16777216.0f)
                            : (Magnitude << 13) + Bias);
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE unsigned
decodeChannel(const TextureRecord &Record, const char *Address,
              unsigned Index) {
  if (Record.ChannelBytes == 4)
    return reinterpret_cast<const unsigned *>(Address)[Index];
  bool IsByte = Record.ChannelBytes == 1;
  unsigned Bits =
      IsByte ? reinterpret_cast<const unsigned char *>(Address)[Index]
             : reinterpret_cast<const unsigned short *>(Address)[Index];
  int Sign = IsByte ? 0x80 : 0x8000, Number = (int(Bits) ^ Sign) - Sign;
  float Value = Bits / float(2 * Sign - 1);
  switch (Record.Decodes) {
  case Decoding::AsUnsigned:
    return Bits;
  case Decoding::AsSigned:
    return Number;
  case Decoding::AsHalf:
    return widenHalf(Bits);
  case Decoding::AsSignedFraction:
    Value = Number == -Sign ? -1.0f : Number / float(Sign - 1);
    break;
  case Decoding::AsSrgb:
    if (Index != 3)
      Value = Value <= 0.04045f ? Value / 12.92f
                                : ::powf((Value + 0.055f) / 1.055f, 2.4f);
    break;
  case Decoding::AsFraction:
    break;
  }
  return bitCast<unsigned>(Value);
}

/// The first Count channels of a texel. A negative index names the border.
template <unsigned Count>
__HIPSHOT_DEVICE TexelWords loadTexel(const TextureRecord &Record, int x, int y,
                                      int z) {
  TexelWords Result = {};
  bool IsBorder = (x | y | z) < 0;
  unsigned long long Offset =
      z * Record.SlicePitch + y * Record.RowPitch +
      1ull * x * Record.ChannelCount * Record.ChannelBytes;
  for (unsigned Index = 0; Index != Count; ++Index)
    if (Index < Record.ChannelCount)
      Result.Word[Index] =
          IsBorder ? Record.BorderWords[Index]
                   : decodeChannel(Record, Record.FirstTexel + Offset, Index);
  return Result;
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE int clampIndex(int Index, int Size) {
  return Index < 0 ? 0 : Index < Size ? Index : Size - 1;
}

/// Index is at most one texel outside the first period.
__HIPSHOT_YIELDING __HIPSHOT_DEVICE int applyMode(unsigned Mode, int Index,
                                                  int Size) {
  if (Mode == hipAddressModeBorder)
    return Index < Size ? Index : -1;
  if (Mode == hipAddressModeWrap)
    Index += Index < 0 ? Size : Index < Size ? 0 : -Size;
  else if (Mode == hipAddressModeMirror && Index >= Size)
    Index = 2 * Size - 1 - Index;
  return clampIndex(Index, Size);
}

/// Two neighbouring texels along one axis, and the second's weight in 256ths.
struct Straddle {
  int Lower, Upper, UpperWeight;
};

__HIPSHOT_YIELDING __HIPSHOT_DEVICE Straddle
straddle(const TextureRecord &Record, int Axis, float x, bool Filters) {
  int Size = Record.Extents[Axis];
  unsigned Mode = Record.AddressModes[Axis];
  if (Mode == hipAddressModeWrap)
    x -= __builtin_floorf(x);
  else if (Mode == hipAddressModeMirror)
    x -= 2 * __builtin_floorf(x / 2);
  if (Record.IsNormalized)
    x *= Size;
  x = x != x ? 0 : x < -2 ? -2 : x > 2.0f * Size + 2 ? 2.0f * Size + 2 : x;

  // NVIDIA's samplers keep eight bits of the fraction.
  float Whole = __builtin_floorf(x);
  int Offset = Filters ? int((x - Whole) * 256 + 0.5f) - 128 : 0;
  int Index = int(Whole) + (Offset >> 8);
  return {applyMode(Mode, Index, Size), applyMode(Mode, Index + 1, Size),
          Offset & 255};
}

/// The first Rank axes have coordinates, and any other is at Index.
template <int Rank, class Element, unsigned Count>
__HIPSHOT_DEVICE TexelWords sampleAxes(const TextureRecord &Record, float x,
                                       float y, float z, int Index) {
  bool Filters = __is_same(Element, float) && Record.IsFiltered;
  Straddle AlongX = straddle(Record, 0, x, Filters), AlongY = {},
           AlongZ = {clampIndex(Index, Record.Extents[2]), 0, 0};
  if (Rank > 1)
    AlongY = straddle(Record, 1, y, Filters);
  if (Rank > 2)
    AlongZ = straddle(Record, 2, z, Filters);

  float Sum[4] = {};
  for (int Corner = 0; Corner != 1 << Rank; ++Corner) {
    int Share = (Corner & 1 ? AlongX.UpperWeight : 256 - AlongX.UpperWeight) *
                (Corner & 2 ? AlongY.UpperWeight : 256 - AlongY.UpperWeight) *
                (Corner & 4 ? AlongZ.UpperWeight : 256 - AlongZ.UpperWeight);
    if (Share == 0)
      continue;
    TexelWords Value =
        loadTexel<Count>(Record, Corner & 1 ? AlongX.Upper : AlongX.Lower,
                         Corner & 2 ? AlongY.Upper : AlongY.Lower,
                         Corner & 4 ? AlongZ.Upper : AlongZ.Lower);
    if (!Filters)
      return Value;
    for (unsigned Number = 0; Number != Count; ++Number)
      Sum[Number] += Share / 16777216.0f * bitCast<float>(Value.Word[Number]);
  }
  return bitCast<TexelWords>(Sum);
}

/// Turns a direction into coordinates on the face that it returns.
__HIPSHOT_YIELDING __HIPSHOT_DEVICE int projectOnCube(float &x, float &y,
                                                      float z) {
  float SizeX = __builtin_fabsf(x), SizeY = __builtin_fabsf(y),
        Max = __builtin_fabsf(z);
  int Index = 4 + (z < 0);
  float Across = z < 0 ? -x : x, Down = -y;
  if (SizeX > SizeY && SizeX > Max) {
    Index = x < 0;
    Max = SizeX;
    Across = x < 0 ? z : -z;
  } else if (SizeY > Max) {
    Index = 2 + (y < 0);
    Max = SizeY;
    Across = x;
    Down = y < 0 ? -z : z;
  }
  x = (Across / Max + 1) / 2;
  y = (Down / Max + 1) / 2;
  return Index;
}

template <Geometry Kind, class Element, unsigned Count>
__HIPSHOT_DEVICE TexelWords fetchTexel(hipTextureObject_t Handle, float x,
                                       float y, float z, int Index) {
  const TextureRecord &Record = recordOf(Handle);
  if (Kind == Geometry::Indexed)
    return unsigned(Index) < unsigned(Record.Extents[0])
               ? loadTexel<Count>(Record, Index, 0, 0)
               : TexelWords{};
  if (Kind == Geometry::OneCube || Kind == Geometry::Cubes)
    Index =
        6 * clampIndex(Index, Record.Extents[2] / 6) + projectOnCube(x, y, z);
  constexpr int Rank = Kind == Geometry::OneLine || Kind == Geometry::Lines ? 1
                       : Kind == Geometry::OneVolume                        ? 3
                                                                            : 2;
  return sampleAxes<Rank, Element, Count>(Record, x, y, z, Index);
}

template <Geometry Kind, class Element, unsigned Count>
__HIPSHOT_DEVICE TexelWords fetchAtLevel(hipTextureObject_t Handle, float x,
                                         float y, float z, int Index,
                                         float Level) {
  const TextureRecord &Record = recordOf(Handle);
  Level = __builtin_fminf(
      __builtin_fmaxf(Level + Record.LevelBias, Record.LeastLevel),
      Record.MostLevel);
  bool Blends = __is_same(Element, float) && Record.BlendsLevels;
  int Lower = int(Blends ? Level : Level + 0.5f);
  float Share = Blends ? Level - Lower : 0, Sum[4] = {};
  for (int Upper = 0; Upper != 2; ++Upper) {
    TexelWords Value = fetchTexel<Kind, Element, Count>(
        (hipTextureObject_t)(&Record + Lower + Upper), x, y, z, Index);
    if (Share == 0)
      return Value;
    for (unsigned Number = 0; Number != Count; ++Number)
      Sum[Number] +=
          (Upper ? Share : 1 - Share) * bitCast<float>(Value.Word[Number]);
  }
  return bitCast<TexelWords>(Sum);
}

/// The level at which the longer of two steps from x, y, z is one texel.
template <Geometry Kind, class Slope>
__HIPSHOT_DEVICE float levelOfSteps(hipTextureObject_t Handle, float x, float y,
                                    float z, const Slope &Across,
                                    const Slope &Down) {
  const TextureRecord &Record = recordOf(Handle);
  constexpr int Rank = sizeof(Slope) == 16 ? 3 : sizeof(Slope) / 4;
  float Max =
      __builtin_fmaxf(__builtin_fmaxf(__builtin_fabsf(x), __builtin_fabsf(y)),
                      __builtin_fabsf(z));
  float Sum[2] = {};
  for (int Axis = 0; Axis != Rank; ++Axis) {
    float Scale = Kind == Geometry::OneCube || Kind == Geometry::Cubes
                      ? Record.Extents[0] / (2 * Max)
                  : Record.IsNormalized ? Record.Extents[Axis]
                                        : 1;
    for (int Index = 0; Index != 2; ++Index) {
      float Value = Scale * reinterpret_cast<const float *>(
                                Index ? &Down : &Across)[Axis];
      Sum[Index] += Value * Value;
    }
  }
  return ::log2f(__builtin_fmaxf(Sum[0], Sum[1])) / 2;
}

template <class Element>
__HIPSHOT_DEVICE TexelWords gatherChannel(hipTextureObject_t Handle, float x,
                                          float y, int Index) {
  const TextureRecord &Record = recordOf(Handle);
  Straddle AlongX = straddle(Record, 0, x, true),
           AlongY = straddle(Record, 1, y, true);
  TexelWords Result;
  for (int Corner = 0; Corner != 4; ++Corner)
    Result.Word[Corner] =
        loadTexel<4>(Record,
                     Corner == 1 || Corner == 2 ? AlongX.Upper : AlongX.Lower,
                     Corner < 2 ? AlongY.Upper : AlongY.Lower, 0)
            .Word[Index & 3];
  return Result;
}

/// Null if the access is to be left out. x is in bytes.
template <class Type>
__HIPSHOT_DEVICE Type *surfaceAddress(hipSurfaceObject_t Handle, int x, int y,
                                      int z, int Mode) {
  const TextureRecord &Record = recordOf(Handle);
  int Index = x < 0 ? -1 : x / int(sizeof(Type));
  int InsideX = clampIndex(Index, Record.RowPitch / sizeof(Type)),
      InsideY = clampIndex(y, Record.Extents[1]),
      InsideZ = clampIndex(z, Record.Extents[2]);
  bool Fits = Record.RowPitch >= sizeof(Type);
  if (!Fits || (Mode != hipBoundaryModeClamp &&
                (InsideX != Index || InsideY != y || InsideZ != z))) {
    if (Mode == hipBoundaryModeTrap)
      trap();
    return nullptr;
  }
  return reinterpret_cast<Type *>(Record.FirstTexel +
                                  InsideZ * Record.SlicePitch +
                                  InsideY * Record.RowPitch) +
         InsideX;
}

template <Geometry, class Type>
__HIPSHOT_DEVICE void readSurface(Type *Value, hipSurfaceObject_t Handle, int x,
                                  int y, int z, int Mode) {
  if (const Type *Address = surfaceAddress<Type>(Handle, x, y, z, Mode))
    *Value = *Address;
  else
    __builtin_memset(static_cast<void *>(Value), 0, sizeof(Type));
}

template <Geometry, class Type>
__HIPSHOT_DEVICE void writeSurface(const Type &Value, hipSurfaceObject_t Handle,
                                   int x, int y, int z, int Mode) {
  if (Type *Address = surfaceAddress<Type>(Handle, x, y, z, Mode))
    *Address = Value;
}

} // namespace target
} // namespace __hipshot
