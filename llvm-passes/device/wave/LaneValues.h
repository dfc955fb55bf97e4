// Which values may differ between the lanes that compute them together.
#pragma once

#include "llvm/ADT/DenseSet.h"

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace hipshot::wave {

enum class Loads {
  /// Lanes read one value from one address, as they do if there is no race.
  Agree,
  /// Only a kernel's arguments and constants are trusted.
  MayRace,
};

/// The values that may differ, and the branches. F is in LCSSA form.
llvm::DenseSet<const llvm::Value *> findDivergent(llvm::Function &F,
                                                  Loads Trust);

} // namespace hipshot::wave
