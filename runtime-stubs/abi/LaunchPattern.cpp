#include "abi/LaunchPattern.h"

#include <algorithm>
#include <cstring>

namespace hipshot {

ArgumentBits exactBits(uint32_t Offset, uint32_t Size, uint64_t Value) {
  uint64_t Mask = UINT64_MAX >> (64 - 8 * Size);
  return {Offset, Size, Mask, Value & Mask};
}

void LaunchPattern::set(const ArgumentBits &Bits) {
  std::memcpy(&Bytes[Bits.Offset], &Bits.Value, Bits.Size);
  std::memcpy(&Known[Bits.Offset], &Bits.Mask, Bits.Size);
}

std::optional<uint64_t> LaunchPattern::get(uint32_t Offset, uint32_t Size,
                                           uint64_t Mask) const {
  uint64_t Value = 0, Holds = 0;
  std::memcpy(&Value, &Bytes[Offset], Size);
  std::memcpy(&Holds, &Known[Offset], Size);
  if ((Holds & Mask) != Mask)
    return std::nullopt;
  return Value & Mask;
}

bool LaunchPattern::allowsShape(Extents OtherGrid, Extents OtherBlock) const {
  auto Allows = [](uint32_t Own, uint32_t Given) {
    return Own == 0 || Own == Given;
  };
  return std::ranges::equal(Grid, OtherGrid, Allows) &&
         std::ranges::equal(Block, OtherBlock, Allows);
}

static void keepEqual(Extents &Own, Extents Other) {
  for (size_t Axis = 0; Axis != Own.size(); ++Axis)
    if (Own[Axis] != Other[Axis])
      Own[Axis] = 0;
}

void LaunchPattern::intersect(Extents OtherGrid, Extents OtherBlock,
                              const void *Arguments) {
  keepEqual(Grid, OtherGrid);
  keepEqual(Block, OtherBlock);
  for (size_t At = 0; At != Bytes.size(); ++At) {
    Known[At] &= ~(Bytes[At] ^ static_cast<const char *>(Arguments)[At]);
    Bytes[At] &= Known[At];
  }
}

void LaunchPattern::intersect(const LaunchPattern &Other) {
  if (Other.Bytes.size() != Bytes.size()) {
    *this = LaunchPattern(Bytes.size());
    return;
  }
  for (size_t At = 0; At != Bytes.size(); ++At)
    Known[At] &= Other.Known[At];
  intersect(Other.Grid, Other.Block, Other.Bytes.data());
}

static bool addExtents(Extents &Own, Extents Other) {
  for (size_t Axis = 0; Axis != Own.size(); ++Axis) {
    if (Own[Axis] != 0 && Other[Axis] != 0 && Own[Axis] != Other[Axis])
      return false;
    Own[Axis] |= Other[Axis];
  }
  return true;
}

std::optional<LaunchPattern>
LaunchPattern::combinedWith(const LaunchPattern &Other) const {
  LaunchPattern Both = *this;
  if (Other.Bytes.size() != Bytes.size() ||
      !addExtents(Both.Grid, Other.Grid) ||
      !addExtents(Both.Block, Other.Block))
    return std::nullopt;
  for (size_t At = 0; At != Bytes.size(); ++At) {
    if ((Bytes[At] ^ Other.Bytes[At]) & Known[At] & Other.Known[At])
      return std::nullopt;
    Both.Bytes[At] |= Other.Bytes[At];
    Both.Known[At] |= Other.Known[At];
  }
  return Both;
}

} // namespace hipshot
