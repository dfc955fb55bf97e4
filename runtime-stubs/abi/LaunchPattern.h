// What several launches of one kernel have in common. The plugin reads one off
// each launch site, and a profile holds one for each kernel.
#pragma once

#include "abi/ImageFacts.h"

namespace hipshot {

/// The one alignment of a pointer that is worth knowing: the widest access's.
inline constexpr uint32_t VectorAlignment = 16;

struct LaunchPattern {
  LaunchPattern() = default;
  /// Knows nothing of a launch with this many bytes of arguments.
  explicit LaunchPattern(size_t Size) : Bytes(Size, 0), Known(Size, 0) {}

  /// The fields must lie in the block, and be of at most eight bytes.
  void set(const ArgumentBits &Bits);
  std::optional<uint64_t> get(uint32_t Offset, uint32_t Size,
                              uint64_t Mask) const;

  bool allowsShape(Extents OtherGrid, Extents OtherBlock) const;

  /// Forgets what Other does not share.
  void intersect(const LaunchPattern &Other);
  /// Likewise for one launch, whose Arguments are as long as Bytes.
  void intersect(Extents OtherGrid, Extents OtherBlock, const void *Arguments);
  /// Adds what Other knows. Nothing if the two contradict each other.
  std::optional<LaunchPattern> combinedWith(const LaunchPattern &Other) const;

  bool operator==(const LaunchPattern &) const = default;

  Extents Grid = {}, Block = {};
  /// The argument block, and which of its bits hold. The others are 0.
  std::string Bytes, Known;
};

ArgumentBits exactBits(uint32_t Offset, uint32_t Size, uint64_t Value);
inline ArgumentBits alignedPointerBits(uint32_t Offset) {
  return {Offset, sizeof(void *), VectorAlignment - 1, 0};
}

} // namespace hipshot
