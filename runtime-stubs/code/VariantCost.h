// Only the driver knows what an entry point finally costs in registers and
// stack. So the last word on a specialised variant is had when it is loaded.
#pragma once

#include "code/EntryPoint.h"

namespace hipshot {

struct ExcessCost {
  /// In words for the user. Empty if there is none.
  std::string_view Cause;
  /// A grid with no more blocks than this for each multiprocessor is spared it.
  int HarmlessBlocks = 0;
};

/// Why Variant may be slower than Fallback, which would run in its place.
ExcessCost findExcessCost(const EntryPoint &Variant,
                          const EntryPoint &Fallback);

} // namespace hipshot
