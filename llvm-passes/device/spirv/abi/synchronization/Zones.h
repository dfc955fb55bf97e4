// A zone is a part of a kernel that all threads enter and leave together, and
// in which some may skip a point or repeat it. Predication takes every thread
// through all of it, with only the active ones running the code in between.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"

namespace hipshot::spirv {

struct Zone {
  llvm::BasicBlock *Entry, *Exit;
  /// Those between the two.
  llvm::SmallSetVector<llvm::BasicBlock *, 8> Blocks;
};

/// Zones that hold every point which only some threads may reach. There are
/// none if there is no such point, or if a state machine is needed.
llvm::SmallVector<Zone, 0> findZones(llvm::Function &Kernel);

void predicateZones(llvm::Function &Kernel, llvm::MutableArrayRef<Zone> Zones);

} // namespace hipshot::spirv
