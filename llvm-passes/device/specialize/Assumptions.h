// Chooses what a variant assumes, out of all that is expected of its launches.
#pragma once

#include "device/specialize/Expected.h"

#include "llvm/IR/PassManager.h"

namespace hipshot {

struct Assumptions {
  LaunchFacts Guard;
  /// Such as "block 256x1x1, radius = 4".
  std::string Description;
  /// Its constants alone would not be worth a variant.
  bool OnlyAligned = false;

  LaunchPattern toPattern(size_t BlockSize) const;
  /// Whether every launch that Other admits, these admit too.
  bool covers(const LaunchFacts &Other) const;
};

/// Nothing if a variant would gain too little. Where a profile says that the
/// kernel runs, less is enough.
std::optional<Assumptions>
chooseAssumptions(llvm::Function &Kernel, const LaunchPattern &Pattern,
                  bool IsProfiled, llvm::ArrayRef<ArgumentName> Names,
                  llvm::FunctionAnalysisManager &Analyses);

} // namespace hipshot
