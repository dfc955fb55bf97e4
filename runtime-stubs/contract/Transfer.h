// The kernel that a backend may provide for small fills and copies. As launches
// of it, they are gathered and chained with the program's own.
#pragma once

#include <cstdint>

namespace hipshot {

/// Where the backend Chains, it begins with the dependent-launch wait. Its
/// loads are coherent.
inline constexpr const char *TransferKernelName = "hipshot_transfer";

/// Each of a one-dimensional grid's first Count threads moves one unit.
struct TransferArguments {
  /// Both are aligned to a unit. From is null for a fill.
  void *To = nullptr;
  const void *From = nullptr;
  uint64_t Count = 0;
  /// 1, 4 or 16.
  uint32_t UnitBytes = 1;
  /// A fill repeats these four bytes, from To on.
  uint32_t Pattern = 0;
};

} // namespace hipshot
