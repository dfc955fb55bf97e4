// Arrays, textures and surfaces, for a backend whose device has samplers.
#pragma once

#include "support/Status.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace hipshot {

struct TexelFormat {
  /// Numbered as HIP and CUDA number them.
  enum Number { Signed, Unsigned, Float } Kind = Unsigned;
  /// Each is 1, 2 or 4.
  unsigned ChannelBytes = 1, Channels = 1;

  size_t bytes() const { return size_t{ChannelBytes} * Channels; }
  /// The format's number in HIP's and CUDA's driver APIs.
  int code() const {
    if (Kind == Float)
      return ChannelBytes * 8;
    return (Kind == Signed ? 8 : 1) + ChannelBytes / 2;
  }
};

struct ArrayShape {
  /// HIP's and CUDA's flags.
  enum : unsigned { Layered = 1, Surface = 2, Cubemap = 4, Gather = 8 };

  TexelFormat Format;
  /// In texels, and 0 for a dimension that it lacks. Depth also counts layers
  /// and faces.
  size_t Width = 0, Height = 0, Depth = 0;
  unsigned Flags = 0;

  size_t rowBytes() const { return Width * Format.bytes(); }
  size_t rows() const { return std::max<size_t>(Height, 1); }
  size_t slices() const { return std::max<size_t>(Depth, 1); }
  size_t sliceBytes() const { return rowBytes() * rows(); }
  size_t bytes() const { return sliceBytes() * slices(); }
};

/// The memory that a texture or surface shows.
struct TextureSource {
  enum { Array, Linear, Pitched } Kind = Array;
  char *Base = nullptr;
  ArrayShape Shape;
  /// The distance between rows, in bytes.
  size_t Pitch = 0;
};

struct Sampling {
  /// Numbered as HIP and CUDA number them.
  enum AddressMode { Wrap, Clamp, Mirror, Border };

  /// Only normalised coordinates wrap or mirror.
  std::array<AddressMode, 3> Modes = {Clamp, Clamp, Clamp};
  bool Filters = false, NormalizedCoordinates = false;
  /// Only for integers of 8 or 16 bits, and sRGB only for unsigned bytes that
  /// give fractions.
  bool GivesFractions = false, Srgb = false;
  std::array<float, 4> BorderColor = {};
  /// These choose among a mipmap's levels.
  bool BlendsLevels = false;
  float LevelBias = 0, LeastLevel = 0, MostLevel = 0;
};

/// What a kernel is given to reach a texture or surface. Never null.
using ObjectHandle = void *;

/// Any thread may call any method. No queued work uses what is destroyed.
class BackendSamplers {
public:
  /// To the core, an array is Shape.bytes() addresses from Base, with no gaps
  /// between its rows or slices. It gives them only to createTexture,
  /// createSurface and BackendDevice::release, and in copies of whole texels
  /// that keep the array's pitches.
  virtual Status createArray(const ArrayShape &Shape, void *&Base) = 0;
  virtual Status createTexture(const TextureSource &Source,
                               const Sampling &Reading,
                               ObjectHandle &Result) = 0;
  virtual Status createSurface(const TextureSource &Source,
                               ObjectHandle &Result) = 0;
  virtual Status destroyTexture(ObjectHandle Texture) = 0;
  virtual Status destroySurface(ObjectHandle Surface) = 0;

protected:
  ~BackendSamplers() = default;
};

} // namespace hipshot
