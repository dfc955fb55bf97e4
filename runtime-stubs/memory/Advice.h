// The hints that a program has given about the pages of managed memory. They
// are kept only to be read back. Thread-safe.
#pragma once

#include "memory/Allocations.h"

namespace hipshot {

struct Hint {
  enum Topic {
    ReadMostly,
    PreferredLocation,
    AccessedBy,
    LastPrefetch,
    CoarseGrain
  } About;
  /// For AccessedBy, which device.
  int Device = 0;

  auto operator<=>(const Hint &) const = default;
};

/// Some bytes of an allocation.
struct HintedBytes {
  const Allocation &Block;
  size_t Offset, Size;
};

/// Applies to each page that the bytes touch. No value takes the hint back.
void setHint(Hint Which, const HintedBytes &Where, std::optional<int> Value);
/// The value that all of their pages have, if there is one.
std::optional<int> commonHint(Hint Which, const HintedBytes &Where);
void forgetHints(const Allocation &Block);

} // namespace hipshot
