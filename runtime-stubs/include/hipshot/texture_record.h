// What a texture or surface object points to on a device that samples in
// software. The runtime writes it and compiled kernels read it, so fields are
// only ever added, at the end and under a new version (docs/formats.md).
#pragma once

namespace __hipshot {

/// Set in the handle of an NVIDIA texture of linear memory. The hardware reads
/// only a handle's low half.
constexpr unsigned long long LinearHandleBit = 1ull << 62;

constexpr unsigned TextureRecordVersion = 1;

/// How a channel's bits become what a fetch returns.
enum class Decoding : unsigned {
  /// Also for float.
  AsUnsigned,
  AsSigned,
  AsHalf,
  /// To a float from 0 to 1.
  AsFraction,
  /// To a float from -1 to 1.
  AsSignedFraction,
  /// As a fraction, and all channels but the fourth from sRGB to linear.
  AsSrgb,
};

struct TextureRecord {
  unsigned RecordVersion;
  Decoding Decodes;
  char *FirstTexel;
  /// In bytes.
  unsigned long long RowPitch, SlicePitch;
  /// In texels, and at least 1. The last counts slices, layers or faces.
  int Extents[3];
  /// Each is a hipTextureAddressMode.
  unsigned AddressModes[3];
  unsigned ChannelCount, ChannelBytes;
  unsigned IsFiltered, IsNormalized;
  /// The bits that a fetch of the border returns.
  unsigned BorderWords[4];
  /// A mipmap has a record for each level, in a row, and the first says how to
  /// choose among them.
  unsigned BlendsLevels;
  float LevelBias, LeastLevel, MostLevel;
};

} // namespace __hipshot
