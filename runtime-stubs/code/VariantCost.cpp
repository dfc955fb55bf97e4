#include "code/VariantCost.h"

namespace hipshot {

/// For a variant that takes any block.
static constexpr uint64_t UsualBlockThreads = 256;

ExcessCost findExcessCost(const EntryPoint &Variant,
                          const EntryPoint &Fallback) {
  const FunctionInfo &Own = Variant.info(), &Other = Fallback.info();
  if (Own.LocalBytes > Other.LocalBytes)
    return {"the specialised variant needs more stack"};
  if (Own.Registers <= Other.Registers)
    return {};
  uint64_t Threads = Variant.fixedBlockThreads();
  if (Threads == 0)
    Threads = std::min<uint64_t>(UsualBlockThreads, Own.MaxBlockThreads);
  int OwnBlocks = 0, OtherBlocks = 0;
  if (Threads <= uint64_t(Own.MaxBlockThreads) &&
      Variant.function().occupancy(int(Threads), 0, OwnBlocks).ok() &&
      Fallback.function().occupancy(int(Threads), 0, OtherBlocks).ok() &&
      4 * OwnBlocks < 3 * OtherBlocks)
    return {"the specialised variant needs so many registers that fewer blocks "
            "would run at once",
            Variant.fixedBlockThreads() ? OwnBlocks : 0};
  return {};
}

} // namespace hipshot
