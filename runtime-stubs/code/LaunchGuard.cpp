#include "code/LaunchGuard.h"

#include "abi/LaunchPattern.h"

#include <algorithm>
#include <cstring>

namespace hipshot {

static bool hasExtents(const Extents &Assumed, Dim3 Size) {
  auto Has = [](uint32_t Wanted, uint32_t Given) {
    return Wanted == 0 || Wanted == Given;
  };
  return Has(Assumed[0], Size.X) && Has(Assumed[1], Size.Y) &&
         Has(Assumed[2], Size.Z);
}

template <class Number> static uint64_t readNumber(const char *Bytes) {
  Number Value;
  std::memcpy(&Value, Bytes, sizeof Value);
  return Value;
}

static bool hasBits(const ArgumentBits &Bits, const void *Arguments) {
  const char *Bytes = static_cast<const char *>(Arguments) + Bits.Offset;
  uint64_t Value = Bits.Size == 8   ? readNumber<uint64_t>(Bytes)
                   : Bits.Size == 4 ? readNumber<uint32_t>(Bytes)
                   : Bits.Size == 2 ? readNumber<uint16_t>(Bytes)
                                    : readNumber<uint8_t>(Bytes);
  return (Value & Bits.Mask) == Bits.Value;
}

static auto findMiss(const LaunchFacts &Assumed, const void *Arguments) {
  return std::ranges::find_if(Assumed.Arguments, [&](const ArgumentBits &Bits) {
    return !hasBits(Bits, Arguments);
  });
}

bool meets(const LaunchFacts &Assumed, const LaunchShape &Shape,
           const void *Arguments) {
  return hasExtents(Assumed.Block, Shape.Block) &&
         hasExtents(Assumed.Grid, Shape.Grid) &&
         findMiss(Assumed, Arguments) == Assumed.Arguments.end();
}

std::string explainMiss(const LaunchFacts &Assumed, const LaunchShape &Shape,
                        const void *Arguments) {
  if (!hasExtents(Assumed.Block, Shape.Block))
    return "the block has another shape";
  if (!hasExtents(Assumed.Grid, Shape.Grid))
    return "the grid has another shape";
  auto Miss = findMiss(Assumed, Arguments);
  if (Miss == Assumed.Arguments.end())
    return {};
  std::string Place =
      " at byte " + std::to_string(Miss->Offset) + " of the arguments ";
  return *Miss == alignedPointerBits(Miss->Offset)
             ? "the pointer" + Place + "is not aligned to 16 bytes"
             : "the value" + Place + "is another";
}

} // namespace hipshot
