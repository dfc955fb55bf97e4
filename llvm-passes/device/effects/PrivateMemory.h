// The pointers that may ever be stored in a thread's own objects, by 8-byte
// cell. Whatever else is stored makes its cells unknown.
#pragma once

#include "device/effects/Origins.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class DataLayout;
} // namespace llvm

namespace hipshot {

class PrivateMemory {
public:
  static constexpr int64_t CellSize = 8;

  explicit PrivateMemory(const llvm::DataLayout &DL) : DL(DL) {}

  /// The origins of a pointer loaded from Address, in any kind of memory.
  Origins load(const Origins &Address);

  void storePointer(const Origins &Address, const Origins &Stored);
  void storeBytes(const Origins &Address, int64_t Size);
  void copy(Origins Target, Origins Source, int64_t Size);

  /// Whether any cell has gained an origin since the last call.
  bool takeGrew() { return std::exchange(Grew, false); }

private:
  /// Calls Visit for each cell that Size bytes at Address may touch, saying
  /// whether they always fill it exactly.
  void forEachCell(const Origins &Address, int64_t Size,
                   llvm::function_ref<void(Origins &Cell, bool Exactly)> Visit);

  const llvm::DataLayout &DL;
  llvm::DenseMap<const llvm::Value *, std::vector<Origins>> Objects;
  bool Grew = false;
};

} // namespace hipshot
