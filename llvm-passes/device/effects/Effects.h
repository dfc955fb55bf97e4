// What a kernel, with its callees, may do to memory that others can see.
#pragma once

#include "device/effects/TraceAnalysis.h"

namespace hipshot {

struct MemoryUse {
  bool Read = false;
  /// The first write, if there is one.
  llvm::Instruction *Write = nullptr;
  /// The first atomic access, if there is one.
  llvm::Instruction *Atomic = nullptr;
};

/// Why no memory can be shown to stay unchanged while the kernel runs.
struct Obstacle {
  llvm::Instruction *At;
  llvm::StringRef Reason;
};

struct KernelEffects {
  /// One for each pointer of the kernel's layout.
  std::vector<MemoryUse> Pointers;
  llvm::MapVector<llvm::GlobalVariable *, MemoryUse> Variables;
  bool UnknownReads = false;
  bool UnknownWrites = false;
  bool Observable = false;
  bool Signals = false;
  /// The first one found.
  std::optional<Obstacle> Obstructed;
};

KernelEffects findEffects(const PointerTrace &Trace,
                          llvm::FunctionAnalysisManager &Analyses);

/// A branch with which the kernel may wait for an atomic to change, or null.
llvm::Instruction *findWait(const PointerTrace &Trace,
                            llvm::FunctionAnalysisManager &Analyses);

} // namespace hipshot
